"""The score to beat: it knows how many partners each drug has, and no pharmacology."""

import numpy as np


def partner_rates(labels: np.ndarray) -> np.ndarray:
    """Each drug's share of visible pairs that interact.

    It starts from one pair's worth of the overall share, which is all that a new drug gets.
    """
    partners, chances = _counts(labels)
    return (partners / chances).astype(np.float32)


def partner_counts(labels: np.ndarray) -> np.ndarray:
    """The product of the two drugs' partner rates (n x n), each without the pair's own record."""
    partners, chances = _counts(labels)
    rates = (partners[:, None] - (labels == 1)) / (chances[:, None] - ~np.isnan(labels))
    return (rates * rates.T).astype(np.float32)


def _counts(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    partners, chances = (labels == 1).sum(axis=1), (~np.isnan(labels)).sum(axis=1)
    return partners + (partners.sum() + 1) / (chances.sum() + 2), chances + 1
