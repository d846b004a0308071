"""The score to beat: it knows how many partners each drug has, and no pharmacology."""

import numpy as np


def partner_counts(labels: np.ndarray) -> np.ndarray:
    """The product of the two drugs' shares of visible pairs that interact (n x n).

    The pair's own record is left out. Each share starts from one pair's worth of the overall
    share, which is all that a drug with no visible pairs gets.
    """
    known, visible = (labels == 1).astype(np.float32), (~np.isnan(labels)).astype(np.float32)
    partners = known.sum(axis=1, keepdims=True) - known
    chances = visible.sum(axis=1, keepdims=True) - visible
    share = (partners + known.sum() / visible.sum()) / (chances + 1)
    return share * share.T
