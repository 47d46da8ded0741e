"""Measurements. Run each from the top of the checkout, as `python -m benchmarks.NAME`."""

import statistics
import time
from pathlib import Path


def report(name, seconds):
    cuts = statistics.quantiles(seconds, n=20)
    print(f"{name}: p50 {cuts[9] * 1e3:.1f} ms, p95 {cuts[18] * 1e3:.1f} ms", flush=True)


def timed(name, call, arguments):
    seconds = []
    for argument in arguments:
        start = time.perf_counter()
        call(argument)
        seconds.append(time.perf_counter() - start)
    report(name, seconds)


def resident(process="self"):
    """In MB."""
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * 4096 // 10**6
