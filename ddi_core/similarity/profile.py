"""What each drug has, in the terms of one source."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np


class Profile(NamedTuple):
    matrix: np.ndarray  # n x t, true where the drug has the term
    terms: Sequence[str] = ()  # readable names, rarest first; a fingerprint's bits have none
    unjoined: Sequence[str] = ()  # what was lost on the way from the source to the library's drugs
    filled: int = 0  # how many drugs have their terms from our own tables

    @classmethod
    def of(
        cls,
        published: Sequence[Collection[str]],
        own: Sequence[Collection[str]] = (),
        unjoined: Collection[str] = (),
    ) -> "Profile":
        """From each drug's terms. Our `own` stand in for a drug that has none `published`."""
        chosen = [set(terms or (own[drug] if own else ())) for drug, terms in enumerate(published)]
        counts = Counter(term for terms in chosen for term in terms)
        vocabulary = sorted(counts, key=lambda term: (counts[term], term))
        column = {term: position for position, term in enumerate(vocabulary)}
        matrix = np.zeros((len(chosen), len(vocabulary)), bool)
        for row, terms in zip(matrix, chosen, strict=True):
            row[[column[term] for term in terms]] = True
        filled = sum(map(bool, chosen)) - sum(map(bool, published))
        return cls(matrix, vocabulary, sorted(unjoined), filled)

    def terms_of(self, drug: int) -> list[str]:
        return [self.terms[column] for column in np.flatnonzero(self.matrix[drug]).tolist()]
