"""Why propagation gave a pair its score, and the neighbourhoods that the score came through.

Drugs are positions in the library, and `base` names the evidence that was propagated.
"""

from typing import NamedTuple

import numpy as np

from ddi_core.errors import InputError
from ddi_core.library.bases import GRADED, TWOSIDES, part
from ddi_core.library.store import Store


class Contribution(NamedTuple):
    """`drug`, which is similar to one drug of the pair, is known to interact with the other."""

    drug: int
    similar_to: int
    documented_with: int
    value: float


class Evidence(NamedTuple):
    score: float
    cutoff: float
    contributions: list[Contribution]  # largest first; they sum to the score

    @property
    def above_cutoff(self) -> bool:
        return self.score >= self.cutoff


def bases(library: Store) -> list[str]:
    return [base for base in (GRADED, TWOSIDES) if library.has(part("propagated", base))]


def scores(library: Store, base: str = GRADED) -> np.ndarray:
    """n x n, each pair's own record hidden."""
    return library.array(_part(library, "propagated", base))


def cutoff(library: Store, base: str = GRADED) -> float:
    return library.document("cutoffs")[_part(library, "propagated", base)]


def partners(library: Store, drug: int, base: str = GRADED) -> np.ndarray:
    """The drugs that this one is known to interact with."""
    return np.flatnonzero(library.array(_part(library, "labels", base))[drug] == 1)


def evidence(library: Store, first: int, second: int, base: str = GRADED) -> Evidence:
    """The known pair (k, j) adds P[i, k] / 2 to the score of (i, j). P's diagonal is zero."""
    influence = library.array(_part(library, "influence", base))
    contributions = []
    for drug, other in ((first, second), (second, first)) if first != second else ():
        carriers = partners(library, other, base)
        values = zip(carriers.tolist(), (influence[drug, carriers] / 2).tolist(), strict=True)
        contributions += [Contribution(carrier, drug, other, value) for carrier, value in values if value]
    contributions.sort(key=lambda found: (-found.value, found.drug, found.similar_to))
    return Evidence(float(scores(library, base)[first, second]), cutoff(library, base), contributions)


def neighbours(
    library: Store, drug: int, count: int, source: str | None = None, base: str = GRADED
) -> list[tuple[int, float]]:
    """Up to `count` drugs with their similarity in `source`, or their weight in the learned mixture.

    The nearest comes first. A drug that lacks the source has none.
    """
    row = _likeness(library, drug, source, base)
    nearest = np.argsort(-row, kind="stable")[:count]
    return [(other, float(row[other])) for other in nearest.tolist() if row[other] > 0]


def nearest_neighbour(
    library: Store, first: int, second: int, source: str | None = None, base: str = GRADED
) -> float:
    """The highest similarity between one drug and a known partner of the other; 0 with none."""
    return max(
        float(_likeness(library, drug, source, base)[partners(library, other, base)].max(initial=0))
        for drug, other in ((first, second), (second, first))
    )


def _likeness(library: Store, drug: int, source: str | None, base: str) -> np.ndarray:
    name = f"similarity.{source}" if source else _part(library, "mixture", base)
    if not library.has(name):
        raise InputError(f"This library has no similarity called {source!r}.")
    return np.fmax(library.array(name)[drug].astype(np.float32), 0)


def _part(library: Store, name: str, base: str) -> str:
    if base not in bases(library):
        raise InputError(f"This library has no evidence base {base!r}: it has {', '.join(bases(library))}.")
    return part(name, base)
