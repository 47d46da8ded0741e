"""The Chinese attention LSTM behind the stream's protocol, with jieba's words and nothing else."""

import json
import sys
from heapq import nlargest

from ime import Assistant
from ime.languages.chinese.association import Endings, associate

model = Assistant("zh", personal=False).pipeline.model
for line in sys.stdin:
    prefix = model.prefix(json.loads(line)["text"])
    found = associate(model.predictor, prefix, {}, Endings(model.segmenter.dictionary, [""]), 20)
    best = [{"text": word, "replace": 0} for word in nlargest(5, found, found.get)]
    print(json.dumps({"candidates": best}), flush=True)
