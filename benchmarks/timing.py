"""Timing a feature and its baseline in turn, so that a busy machine slows both alike."""

import time
from collections.abc import Callable
from statistics import median
from typing import Any

Row = dict[str, Any]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(
    feature: str, measure: Callable[[], float], baseline: str, reference: Callable[[], float], runs: int = 7
) -> Row:
    """Medians of `runs` after one warm-up. Both callables return seconds."""
    times = [(measure(), reference()) for _ in range(runs + 1)][1:]
    ours, theirs = (median(column) for column in zip(*times, strict=True))
    return {
        "Feature": feature,
        "ms": round(ours * 1000, 2),
        "Baseline": baseline,
        "Baseline ms": round(theirs * 1000, 2),
        "Ratio": float(f"{ours / theirs:.3g}"),
    }


def timed(work: Callable[[], object]) -> Callable[[], float]:
    return lambda: seconds(work)
