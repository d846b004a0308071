"""What the shape of the interaction graph says about its hidden pairs."""

from typing import NamedTuple

import numpy as np
from scipy.special import logit

from ddi_core.models.baseline import partner_rates

RANK = 48
PENALTY = 8
STEPS = 30
STEP_SIZE = 0.2
MOMENTUM, MEMORY = 0.8, 0.95


class Completion(NamedTuple):
    """Of m x m labels."""

    rates: np.ndarray  # each drug's share of visible pairs that interact
    log_odds: np.ndarray  # the low-rank estimate of every pair
    filled: np.ndarray  # the labels, with the estimated probability in place of the hidden ones


def complete(labels: np.ndarray, precision: np.ndarray) -> Completion:
    """Logistic matrix factorisation: the log odds of (i, j) are b[i] + b[j] + V[i] S V[j]'.

    S is a diagonal of signs: a negative factor lets two groups interact with each other but not among
    themselves. Adam minimises the log loss on the visible pairs plus the penalty tr(V' precision V),
    which draws the factors of similar drugs together.
    """
    visible, known = (~np.isnan(labels)).astype(np.float32), (labels == 1).astype(np.float32)
    rates = partner_rates(labels)
    signs = np.resize(np.array([1, 1, -1], dtype=np.float32), RANK)
    penalty = precision * (PENALTY / precision.diagonal().mean())
    parameters = np.random.default_rng(0).normal(0, 0.05, (len(labels), 1 + RANK)).astype(np.float32)
    bias, factors = parameters[:, 0], parameters[:, 1:]
    bias[:] = logit(rates) - logit(rates.mean()) / 2

    def log_odds() -> np.ndarray:
        ones = np.ones_like(bias)
        return np.column_stack([factors * signs, bias, ones]) @ np.column_stack([factors, ones, bias]).T

    mean, square = np.zeros_like(parameters), np.zeros_like(parameters)
    for step in range(1, STEPS + 1):
        errors = _sigmoid(log_odds())
        errors -= known
        errors *= visible
        gradient = np.column_stack([errors.sum(axis=1), errors @ factors * signs + penalty @ factors])
        mean += (1 - MOMENTUM) * (gradient - mean)
        square += (1 - MEMORY) * (gradient**2 - square)
        direction = mean / (1 - MOMENTUM**step) / (np.sqrt(square / (1 - MEMORY**step)) + 1e-6)
        parameters -= STEP_SIZE * (1 - 0.8 * step / STEPS) * direction
    return Completion(rates, log_odds(), np.where(visible, known, _sigmoid(log_odds())))


def _sigmoid(values: np.ndarray) -> np.ndarray:
    """In place. Through tanh it is several times quicker than scipy's, and it cannot overflow."""
    values *= 0.5
    np.tanh(values, out=values)
    values += 1
    values *= 0.5
    return values
