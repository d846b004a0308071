"""Validation pairs, and the cutoff that they choose.

Every model scores a visible pair with that pair's own record hidden, so the visible pairs can
serve as validation pairs and none has to be set aside.
"""

from collections.abc import Iterable

import numpy as np
from sklearn.metrics import precision_recall_curve

# The first and the second drug of each pair; `matrix[pairs]` gives their entries.
Pairs = tuple[np.ndarray, np.ndarray]
VALIDATION_PAIRS = 60_000


def pairs_where(mask: np.ndarray) -> Pairs:
    """Each unordered pair of a symmetric mask once, the lower index first."""
    first, second = np.nonzero(np.triu(mask, 1))
    return first, second


def visible_pairs(labels: np.ndarray) -> Pairs:
    return pairs_where(~np.isnan(labels))


def take(pairs: Pairs, which: np.ndarray | slice) -> Pairs:
    return pairs[0][which], pairs[1][which]


def concatenated(lists: Iterable[Pairs]) -> Pairs:
    first, second = map(np.concatenate, zip(*lists, strict=True))
    return first, second


def without(labels: np.ndarray, pairs: Pairs) -> np.ndarray:
    """A copy of the labels in which `pairs` are hidden."""
    rest = labels.astype(np.float32)
    rest[pairs] = rest[pairs[::-1]] = np.nan
    return rest


def sample(truth: np.ndarray, size: int, seed: int = 0) -> np.ndarray:
    """Sorted positions of about `size` entries, with both classes in their true proportion."""
    if len(truth) <= size:
        return np.arange(len(truth))
    rng = np.random.default_rng(seed)
    classes = (np.flatnonzero(truth == value) for value in (0, 1))
    drawn = [rng.choice(each, -(-len(each) * size // len(truth)), replace=False) for each in classes]
    return np.sort(np.concatenate(drawn))


def validation_pairs(labels: np.ndarray, size: int = VALIDATION_PAIRS) -> Pairs:
    """The visible pairs, or a fixed sample of them where there are more than `size`."""
    pairs = visible_pairs(labels)
    return take(pairs, sample(labels[pairs], size))


def f1_curve(truth: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Rising cutoffs, and for each the F1 = 2PR / (P + R) of the decision `score >= cutoff`."""
    precision, recall, cutoffs = precision_recall_curve(truth, scores)
    return cutoffs, (2 * precision * recall / np.maximum(precision + recall, 1e-12))[:-1]


def best_cutoff(truth: np.ndarray, scores: np.ndarray) -> float:
    """The cutoff with the best F1. It is above 0, so that a pair with no evidence never passes."""
    cutoffs, f1 = f1_curve(truth, scores)
    best = cutoffs[np.argmax(f1 * (cutoffs > 0))]
    return float(best) if best > 0 else 1.0


def validated_cutoff(labels: np.ndarray, scores: np.ndarray) -> float:
    """The best cutoff for n x n scores on the validation pairs of `labels`."""
    pairs = validation_pairs(labels)
    return best_cutoff(labels[pairs], scores[pairs])
