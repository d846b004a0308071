"""The nearest-neighbour method that Zhang 2015 compares propagation with."""

from collections.abc import Mapping
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ddi_core.models.inputs import Matrices, checked_labels, checked_similarities
from ddi_core.models.validation import validated_cutoff


def mean_similarity(similarities: Matrices) -> np.ndarray:
    """Each pair's mean over the sources that both drugs have (n x n); 0 where they share none."""
    has = np.array([(matrix > 0).any(axis=1) for matrix in similarities.values()], dtype=np.float32)
    return sum(np.fmax(matrix, 0) for matrix in similarities.values()) / np.maximum(has.T @ has, 1)


def nearest_partner(similarity: np.ndarray, known: np.ndarray) -> np.ndarray:
    """The highest similarity between one drug and a known partner of the other (n x n); 0 with none.

    The similarity's diagonal is zero, so a pair's own record adds nothing.
    """
    nearest = np.array([similarity[partners].max(axis=0, initial=0) for partners in known])
    np.fill_diagonal(nearest, 0)
    return np.maximum(nearest, nearest.T)


class NearestNeighbour:
    """Scores a pair by its most similar known interaction. Several sources are averaged.

    Fitted: `scores_` (n x n, symmetric, each pair's own record hidden), `cutoff_` and `weights_`.
    """

    def fit(self, similarities: Mapping[str, ArrayLike], labels: ArrayLike) -> Self:
        """`similarities` are n x n, by name; `labels` is n x n of 1, 0 and NaN (hidden)."""
        labels = checked_labels(labels)
        checked = checked_similarities(similarities, len(labels))
        self.weights_ = dict.fromkeys(checked, 1 / len(checked))
        self.scores_ = nearest_partner(mean_similarity(checked), labels == 1)
        self.cutoff_ = validated_cutoff(labels, self.scores_)
        return self
