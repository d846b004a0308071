"""What drugs do to enzymes and transporters, and the pairs in which one drug acts on the other's."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

PAIR_FEATURES = {
    "inhibition": "Enzymes and transporters that one inhibits and the other depends on",
    "induction": "Enzymes and transporters that one induces and the other depends on",
}


class Link(NamedTuple):
    """One drug's tie to one protein."""

    protein: str  # the gene symbol, where there is one
    kind: str  # target, enzyme, transporter or carrier
    action: str = ""
    strength: str = ""
    own: bool = False  # from our tables, not DrugBank


def pair_features(links: Sequence[Collection[Link]]) -> dict[str, np.ndarray]:
    """n x n counts of the proteins that one drug inhibits, or induces, and the other is a substrate of.

    Both directions add up. The diagonal is zero, and so is the row of a drug with no roles.
    """
    handlers = [[link for link in ties if link.kind in ("enzyme", "transporter")] for ties in links]
    column = {name: i for i, name in enumerate(sorted({link.protein for ties in handlers for link in ties}))}

    def having(action: str) -> np.ndarray:
        matrix = np.zeros((len(links), len(column)), np.float32)
        for row, ties in zip(matrix, handlers, strict=True):
            row[[column[link.protein] for link in ties if link.action == action]] = 1
        return matrix

    def matches(action: str) -> np.ndarray:
        counts = having(action) @ having("substrate").T
        np.fill_diagonal(counts, 0)
        return counts + counts.T

    return {"inhibition": matches("inhibitor"), "induction": matches("inducer")}
