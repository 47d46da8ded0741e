"""The first answer of `ime suggest`, and the speed and memory of its stream."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import resident, timed

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("language", choices=["zh", "hi"])
parser.add_argument("text", type=Path)
options = parser.parse_args()
TEXT = options.text.read_text("utf-8")
SUGGEST = [sys.executable, "-P", "-m", "ime", "suggest", "-l", options.language, "--no-personal"]


def first_answer(cache):
    start, environment = time.perf_counter(), os.environ | {"XDG_CACHE_HOME": cache}
    with subprocess.Popen([*SUGGEST, TEXT[:20]], stdout=subprocess.PIPE, env=environment) as ime:
        assert ime.stdout.readline()
        seconds = time.perf_counter() - start
        ime.stdout.read()
    return seconds


first_ever, later = [], []
for _ in range(5):
    with tempfile.TemporaryDirectory() as cache:
        first_ever.append(first_answer(cache))
        later.append(first_answer(cache))
print(f"first answer: {statistics.median(later):.2f} s")
print(f"first answer, with an empty cache: {statistics.median(first_ever):.2f} s")

with subprocess.Popen([*SUGGEST, "--stream"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as ime:

    def ask(text):
        ime.stdin.write(json.dumps({"text": text}).encode() + b"\n")
        ime.stdin.flush()
        assert "candidates" in json.loads(ime.stdout.readline())

    ask("a")
    timed("typing, through the stream", ask, [TEXT[at - 1000 : at] for at in range(5000, 7000)])
    for at in range(200, len(TEXT), len(TEXT) // 200):
        ask(TEXT[at - 200 : at] + "namaste"[: at % 8])
    print(f"resident: {resident(ime.pid)} MB")
