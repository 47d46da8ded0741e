"""The Chinese attention LSTM behind the stream's protocol, with jieba's words and nothing else."""

import json
import sys
from heapq import nlargest

from ime import Assistant
from ime.languages.chinese.association import associate

model = Assistant("zh", personal=False).model
with model.turn():
    for line in sys.stdin:
        key = model.key(json.loads(line)["text"])
        found = associate(model.predictor, key, {}, lambda w: model.segmenter.counts.get(w, -1), 20)
        best = [{"text": word, "replace": 0} for word in nlargest(5, found, found.get)]
        print(json.dumps({"candidates": best}), flush=True)
