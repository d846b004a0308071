"""What the ensemble knows about a pair, given labels in which that pair is hidden.

A drug is recorded if it has a visible label, and new otherwise. Pairs with no, one and two new
drugs have different features. Those that share a name are ways of asking the same thing.
"""

from collections.abc import Iterator

import numpy as np
from scipy.special import expit

from ddi_core.models.completion import Completion, complete
from ddi_core.models.inputs import Matrices
from ddi_core.models.kernels import (
    cosines,
    derived_kernels,
    inverse,
    learn_kernel,
    leave_one_out_weights,
    source_kernels,
)
from ddi_core.models.normalisation import bistochastic
from ddi_core.models.validation import Pairs, without

# Named features, each with a value for every pair asked about.
Columns = Iterator[tuple[str, np.ndarray]]
RATE, LOW_RANK, PARTNERS, SOURCES = "partner rate", "low-rank completion", "similar partners", "all sources"
PROFILE_RIDGES = (0.3, 3)
SHARPNESS = (4, 16)


class Features:
    """Of n drugs. Pairs are given by the drugs' positions among those n."""

    def __init__(self, similarities: Matrices, pair_features: Matrices, labels: np.ndarray) -> None:
        self.similarities, self.pair_features, self.labels = similarities, pair_features, labels
        self.recorded = np.flatnonzero(~np.isnan(labels).all(axis=1))
        self.has = {name: matrix.max(axis=1) > 0 for name, matrix in similarities.items()}
        self.graphs = {name: bistochastic(matrix) for name, matrix in similarities.items()}

        unrelated = np.eye(len(self.recorded), dtype=np.float32)
        rates, _, filled = complete(labels[np.ix_(self.recorded, self.recorded)], unrelated)
        profiles = _unit(filled - filled.mean(axis=0))
        kernels = source_kernels(similarities)
        kernels += derived_kernels(learn_kernel(kernels, self.recorded, profiles))
        # Who a drug's partners are, and how many it has, follow different sources.
        self.profile_kernel = learn_kernel(kernels, self.recorded, profiles)
        self.rate_kernel = learn_kernel(kernels, self.recorded, np.sqrt(rates)[:, None])
        self.precision = inverse(self.profile_kernel.among(self.recorded))
        self.from_others = leave_one_out_weights(self.precision)
        self._completions: dict[bytes, Completion] = {}

    def none_new(self, pairs: Pairs) -> Columns:
        """The pairs themselves are hidden first."""
        labels = without(self.labels, pairs)[np.ix_(self.recorded, self.recorded)]
        visible = ~np.isnan(labels)
        rates, log_odds, filled = complete(labels, self.precision)
        a, b = _by_rate(np.searchsorted(self.recorded, pairs), rates)

        def each_way(name: str, matrix: np.ndarray) -> Columns:
            yield name, matrix[a, b]
            yield name, matrix[b, a]

        yield from ((RATE, rates[a]), (RATE, rates[b]))
        yield LOW_RANK, log_odds[a, b]
        mean = filled.mean(axis=0)
        centred = filled - mean
        products = centred @ centred.T
        level = products.diagonal().mean() + np.float32(1e-3)
        for ridge in PROFILE_RIDGES:
            covariance = products / level + ridge * np.eye(len(filled), dtype=np.float32) + 1
            estimate = leave_one_out_weights(inverse(covariance)) @ centred + mean
            yield from each_way(PARTNERS, estimate)
            yield PARTNERS, estimate[a, b] + estimate[b, a]
        likeness = cosines(products)
        np.fill_diagonal(likeness, 0)
        nearest = likeness.max(axis=1)
        yield from ((PARTNERS, likeness[a, b]), (PARTNERS, nearest[a]), (PARTNERS, nearest[b]))
        trust = np.where(visible, np.float32(1), np.float32(0.01))
        for sharpness in SHARPNESS:
            weights = _sharpened(likeness, sharpness)
            yield from each_way(PARTNERS, weights @ (filled * trust) / (weights @ trust))
        yield from each_way(SOURCES, self.from_others @ centred + mean)
        yield from each_way(SOURCES, self.from_others @ (filled - expit(log_odds)))
        for name, weights in self._neighbours(self.recorded, self.recorded):
            yield from each_way(name, weights @ filled)
        yield from self._direct((self.recorded[a], self.recorded[b]))

    def one_new(self, pairs: Pairs, new: np.ndarray) -> Columns:
        """Each pair's first drug is among `new` (sorted), whose records are hidden first."""
        rest, (rates, log_odds, filled), new_rates = self._without(new)
        a, b = np.searchsorted(new, pairs[0]), np.searchsorted(rest, pairs[1])
        weights, variance = self.profile_kernel.ridge(new, rest)
        estimate = weights @ filled
        yield from ((SOURCES, estimate[a, b]), (SOURCES, variance[a]))
        yield LOW_RANK, (weights @ log_odds)[a, b]
        yield from ((RATE, new_rates[a]), (RATE, estimate.mean(axis=1)[a]), (RATE, rates[b]))
        yield SOURCES, (weights @ (filled - np.outer(rates, rates) / rates.mean()))[a, b]
        yield SOURCES, (weights @ (filled / np.sqrt(rates)[:, None]))[a, b]
        mean = filled.mean(axis=0)
        likeness = _unit(np.clip(estimate, 0, 1) - mean) @ _unit(filled - mean).T
        yield from ((PARTNERS, likeness[a, b]), (PARTNERS, likeness.max(axis=1)[a]))
        for sharpness in SHARPNESS:
            yield PARTNERS, (_sharpened(likeness, sharpness) @ filled)[a, b]
        for sharpness in (1, 3):
            yield SOURCES, (_sharpened(weights, sharpness) @ filled)[a, b]
        yield from ((SOURCES, weights.max(axis=1)[a]), (SOURCES, weights[a, b]))
        for name, neighbours in self._neighbours(new, rest):
            near = neighbours @ filled
            yield name, near[a, b]
            yield name, near[a, b] / (near.mean(axis=1)[a] + 0.01)
        yield from self._direct(pairs)

    def two_new(self, pairs: Pairs, new: np.ndarray) -> Columns:
        """Both drugs are among `new` (sorted), whose records are hidden first."""
        rest, (rates, log_odds, filled), new_rates = self._without(new)
        a, b = _by_rate(np.searchsorted(new, pairs), new_rates)
        weights, variance = self.profile_kernel.ridge(new, rest)
        yield SOURCES, (weights @ filled @ weights.T)[a, b]
        yield SOURCES, (weights @ (filled - np.outer(rates, rates) / rates.mean()) @ weights.T)[a, b]
        yield SOURCES, variance[a] + variance[b]
        yield LOW_RANK, (weights @ log_odds @ weights.T)[a, b]
        yield from ((RATE, new_rates[a]), (RATE, new_rates[b]), (RATE, new_rates[a] * new_rates[b]))
        for sharpness in (1, 3):
            nearest = _sharpened(weights, sharpness)
            yield SOURCES, (nearest @ filled @ nearest.T)[a, b]
        for name, neighbours in self._neighbours(new, rest):
            yield name, (neighbours @ filled @ neighbours.T)[a, b]
        yield from self._direct((new[a], new[b]))

    def _without(self, new: np.ndarray) -> tuple[np.ndarray, Completion, np.ndarray]:
        """The other recorded drugs, their completed labels, and the root of each new drug's likely rate."""
        rest = np.setdiff1d(self.recorded, new)
        if (key := new.tobytes()) not in self._completions:
            precision = inverse(self.profile_kernel.among(rest))
            self._completions[key] = complete(self.labels[np.ix_(rest, rest)], precision)
        completion = self._completions[key]
        return rest, completion, self.rate_kernel.ridge(new, rest)[0] @ np.sqrt(completion.rates)

    def _neighbours(self, drugs: np.ndarray, among: np.ndarray) -> Columns:
        """Each source's weights (drugs x among), whose rows sum to one or, with no neighbour, are NaN."""
        for name, graph in self.graphs.items():
            weights = graph[drugs][:, among].toarray()
            totals = weights.sum(axis=1, keepdims=True)
            yield name, weights / np.where(totals > 0, totals, np.nan)

    def _direct(self, pairs: Pairs) -> Columns:
        for name, matrix in self.similarities.items():
            yield name, np.where(self.has[name][pairs[0]] & self.has[name][pairs[1]], matrix[pairs], np.nan)
        for name, matrix in self.pair_features.items():
            yield name, matrix[pairs] + matrix[pairs[::-1]]


def _by_rate(pairs: np.ndarray, rates: np.ndarray) -> np.ndarray:
    """Pairs (2 x m) with the drug that has fewer partners first, so the given order does not matter."""
    return np.where(rates[pairs[0]] <= rates[pairs[1]], pairs, pairs[::-1])


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6)


def _sharpened(likeness: np.ndarray, power: int) -> np.ndarray:
    """Rows raised to a power, which favours the nearest, and scaled to sum to one."""
    relative = likeness / np.maximum(likeness.max(axis=1, keepdims=True), 1e-9)
    # The floor keeps the powers clear of subnormal numbers, which are very slow to multiply.
    weights = np.maximum(relative, 1e-8 ** (1 / power)) ** power
    return weights / weights.sum(axis=1, keepdims=True)
