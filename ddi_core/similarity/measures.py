"""Similarity between profiles.

A profile matrix is n x t and true where a drug has a term. Each measure gives n x n float32 in [0, 1] with a
zero diagonal. A drug with no terms lacks the source: its row and column are NaN, not "similar to nothing".
"""

from collections.abc import Callable

import numpy as np


def idf(profiles: np.ndarray) -> np.ndarray:
    """ln(N / drugs that have the term), where N counts the drugs that have any."""
    return np.log(max(profiles.any(axis=1).sum(), 1) / np.maximum(profiles.sum(axis=0), 1))


def overlap(first: np.ndarray, second: np.ndarray, weights: np.ndarray | float = 1.0) -> np.ndarray:
    """The shared terms' weight over the union's, for a x t against b x t: a x b, 0 for an empty union."""
    first, second = (profiles * np.sqrt(weights, dtype=np.float32) for profiles in (first, second))
    shared = first @ second.T
    union = np.add.outer(np.square(first).sum(axis=1), np.square(second).sum(axis=1)) - shared
    return np.divide(shared, union, out=np.zeros_like(shared), where=union > 0)


def tanimoto(profiles: np.ndarray) -> np.ndarray:
    """|A and B| / |A or B|, also known as the Jaccard index."""
    return _among_covered(profiles, lambda covered: overlap(covered, covered))


def weighted_tanimoto(profiles: np.ndarray) -> np.ndarray:
    """Tanimoto with each term weighted by its idf, so that sharing a rare term counts for more."""
    return _among_covered(profiles, lambda covered: overlap(covered, covered, idf(covered)))


def resnik(profiles: np.ndarray) -> np.ndarray:
    """The idf of the rarest shared class, over ln N. A profile holds every ancestor of the drug's classes."""

    def measure(covered: np.ndarray) -> np.ndarray:
        content = idf(covered) / np.log(max(len(covered), 2))
        similarity = np.zeros((len(covered), len(covered)), np.float32)
        for term in np.argsort(content):
            members = np.flatnonzero(covered[:, term])
            similarity[np.ix_(members, members)] = content[term]
        return similarity

    return _among_covered(profiles, measure)


def mean_over_pairs(profiles: np.ndarray, between_terms: np.ndarray) -> np.ndarray:
    """The mean of a t x t similarity over two drugs' pairs of terms: M P M', with M's rows summing to 1."""

    def measure(covered: np.ndarray) -> np.ndarray:
        shares = (covered / covered.sum(axis=1, keepdims=True)).astype(np.float32)
        return shares @ between_terms @ shares.T

    return _among_covered(profiles, measure)


def _among_covered(profiles: np.ndarray, measure: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    covered = np.flatnonzero(profiles.any(axis=1))
    block = measure(profiles[covered])
    np.fill_diagonal(block, 0)
    similarity = np.full((len(profiles), len(profiles)), np.nan, np.float32)
    similarity[np.ix_(covered, covered)] = ((block + block.T) / 2).clip(0, 1)  # rounding breaks both
    return similarity
