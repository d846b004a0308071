"""How long work reports on itself, whichever door shows it."""

from collections.abc import Callable

# What is being done, and the share of the whole that is finished, from 0 to 1.
Progress = Callable[[str, float], object]


def silent(step: str, share: float) -> None:
    """Report to nobody."""


def portion(progress: Progress, start: float, end: float) -> Progress:
    """Progress for a stage that takes the whole from `start` to `end`."""
    return lambda step, share: progress(step, start + share * (end - start))
