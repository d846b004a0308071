"""The evidence that propagation runs on, and the names under which a library stores each run."""

GRADED, TWOSIDES = "graded", "twosides"


def part(name: str, base: str) -> str:
    """The graded records are the default base, and their parts have the plain names."""
    return name if base == GRADED else f"{name}_{base}"
