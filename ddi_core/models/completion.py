"""What the shape of the interaction graph says about its hidden pairs."""

from typing import NamedTuple

import numpy as np

from ddi_core.models.baseline import partner_rates

RANKS = (8, 40)
PASSES = 4


class Completion(NamedTuple):
    """Of m x m labels."""

    rates: np.ndarray  # each drug's share of visible pairs that interact
    estimates: list[np.ndarray]  # the low-rank estimate of every pair, for each of RANKS
    filled: np.ndarray  # the labels, with the last estimate in place of the hidden ones


def complete(labels: np.ndarray) -> Completion:
    """Alternate a truncated eigendecomposition with filling the hidden pairs from it.

    Eigenvalues are shrunk by the size that noise alone would give them, so sparse labels are not overfitted.
    """
    hidden = np.isnan(labels)
    rates = partner_rates(labels)
    filled = np.where(hidden, np.minimum(np.outer(rates, rates) / rates.mean(), 1), labels)
    rng = np.random.default_rng(0)
    basis = filled[:, :0]
    estimates = []
    for rank in RANKS:
        added = rng.standard_normal((len(labels), rank - basis.shape[1]), dtype=np.float32)
        basis = np.hstack([basis, filled @ added])
        for _ in range(PASSES):
            basis = np.linalg.qr(filled @ basis)[0]
            values, vectors = np.linalg.eigh(basis.T @ filled @ basis)
            basis = basis @ vectors
            noise = np.abs(values).min() if rank == RANKS[-1] else 0
            estimate = (basis * (np.sign(values) * (np.abs(values) - noise / 2))) @ basis.T
            np.copyto(filled, np.clip(estimate, 0, 1), where=hidden)
        estimates.append(estimate)
    return Completion(rates, estimates, filled)
