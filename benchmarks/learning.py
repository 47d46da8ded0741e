"""What learning one author gains, what it costs on other text, and how fast it is."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from itertools import chain
from pathlib import Path

from benchmarks import timed
from ime import Assistant
from ime.core import textfile
from ime.personal.store import Store

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("shared", type=Path, help="the folder with corpus/ and tools/")
parser.add_argument("part", choices=["zh", "hi", "speed"])
parser.add_argument("--samples", default="1500")
options = parser.parse_args()
IME = [sys.executable, "-m", "ime"]
if sys.platform != "linux":
    parser.error("only on Linux can it keep away from your own learned words")


def quality(language, folder):
    texts = sorted((options.shared / "corpus" / language / "dev").glob("*.txt"))
    author = next(path for path in texts if path.stem in ("essay", "story"))
    lines = author.read_text("utf-8").splitlines(keepends=True)
    first, last = folder / "first.txt", folder / "last third.txt"
    first.write_text("".join(lines[: len(lines) * 2 // 3]), "utf-8")
    last.write_text("".join(lines[len(lines) * 2 // 3 :]), "utf-8")
    subprocess.run([*IME, "learn", "--language", language, first], check=True)
    typist = [sys.executable, options.shared / "tools/typist.py", language, last]
    typist += [
        *(path for path in texts if path != author),
        "--only",
        "next",
        "--samples",
        options.samples,
    ]
    for personal in ("--no-personal", "--personal"):
        print(personal, flush=True)
        subprocess.run(
            [*typist, "--", *IME, "suggest", "-l", language, "--stream", personal], check=True
        )


def speed(folder):
    sources = sorted((options.shared / "corpus/zh/train").glob("essay*"))
    text = "\n".join(chain.from_iterable(map(textfile.lines, sources)))
    for size in (10**6, 10**7):
        (folder / "text.txt").write_text(text[:size], "utf-8")
        Store().erase()
        start = time.perf_counter()
        subprocess.run([*IME, "learn", folder / "text.txt"], check=True, capture_output=True)
        seconds, stored = time.perf_counter() - start, Store().database.path.stat().st_size
        print(f"{len(text[:size]):,} characters: {seconds:.1f} s, {stored // 10**6} MB", flush=True)
    news = (options.shared / "corpus/zh/dev/news.txt").read_text("utf-8")
    timed("typing afterwards", Assistant("zh").predict, [news[:at] for at in range(5000, 5600)])


with tempfile.TemporaryDirectory() as scratch:
    os.environ["XDG_DATA_HOME"] = scratch
    speed(Path(scratch)) if options.part == "speed" else quality(options.part, Path(scratch))
