"""What the ensemble knows about a pair, given labels in which that pair is hidden.

A drug is recorded if it has a visible label, and new otherwise. Each case has its own features.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ddi_core.models.completion import complete
from ddi_core.models.inputs import Matrices
from ddi_core.models.kernels import learn_kernel, leave_one_out_weights, ridge_weights, source_kernels
from ddi_core.models.normalisation import bistochastic
from ddi_core.models.validation import Pairs

# Named features, each with a value for every pair asked about.
Columns = Iterator[tuple[str, np.ndarray]]
PROFILE_RIDGES = (0.3, 3)
SHARPNESS = (4, 16)


class Features:
    """Of n drugs. Pairs are given by the drugs' positions among those n."""

    def __init__(self, similarities: Matrices, pair_features: Matrices, labels: np.ndarray) -> None:
        self.labels = labels
        self.recorded = np.flatnonzero(~np.isnan(labels).all(axis=1))
        self.similarities, self.pair_features = similarities, pair_features
        self.has = {name: matrix.any(axis=1) for name, matrix in similarities.items()}
        self.graphs = {name: bistochastic(matrix) for name, matrix in similarities.items()}
        self.whole = complete(labels[np.ix_(self.recorded, self.recorded)])
        kernels = source_kernels(similarities)
        profiles = self.whole.filled - self.whole.filled.mean(axis=0)
        profiles /= np.linalg.norm(profiles, axis=1, keepdims=True) + 1e-6
        self.profile_kernel = learn_kernel(kernels, self.recorded, profiles)
        self.rate_kernel = learn_kernel(kernels, self.recorded, np.sqrt(self.whole.rates)[:, None])

    def both_recorded(self, pairs: Pairs) -> Columns:
        """The pairs themselves are hidden first."""
        labels = self.labels.copy()
        labels[pairs] = labels[pairs[::-1]] = np.nan
        rates, estimates, filled = complete(labels[np.ix_(self.recorded, self.recorded)])
        first, second = np.searchsorted(self.recorded, pairs)
        # The drug with fewer partners comes first, so that the order of the drugs does not matter.
        a, b = np.where(rates[first] <= rates[second], [first, second], [second, first])

        def each_way(name: str, matrix: np.ndarray) -> Columns:
            yield name, matrix[a, b]
            yield name, matrix[b, a]

        yield "partner rate", rates[a]
        yield "partner rate", rates[b]
        for estimate in estimates:
            yield "low-rank completion", estimate[a, b]
        mean = filled.mean(axis=0)
        centred = filled - mean
        products = centred @ centred.T
        for ridge in PROFILE_RIDGES:
            penalty = np.float32(ridge * products.diagonal().mean() + 1e-3)
            weights = leave_one_out_weights(products + penalty * np.eye(len(filled), dtype=np.float32))
            estimate = weights @ centred + mean
            yield from each_way("similar partners", estimate)
            yield "similar partners", estimate[a, b] + estimate[b, a]
        likeness = _cosine(products)
        yield "similar partners", likeness[a, b]
        visible = ~np.isnan(labels[np.ix_(self.recorded, self.recorded)])
        trust = np.where(visible, np.float32(1), np.float32(0.01))
        for sharpness in SHARPNESS:
            weights = _sharpened(likeness, sharpness)
            yield from each_way("similar partners", weights @ (filled * trust) / (weights @ trust + 1e-9))
        yield from each_way(
            "similar partners", np.broadcast_to(likeness.max(axis=1)[:, None], likeness.shape)
        )
        estimate = self._among_recorded @ centred + mean
        yield from each_way("all sources", estimate)
        surprise = np.where(visible, filled - estimates[-1], 0)
        yield from each_way("all sources", self._among_recorded @ surprise)
        for name, weights in self._neighbours(self.recorded, self.recorded):
            yield from each_way(name, weights @ filled)
        yield from self._direct((self.recorded[a], self.recorded[b]))

    def one_new(self, pairs: Pairs, new: np.ndarray) -> Columns:
        """Each pair's first drug is among `new` (sorted), whose records are hidden first."""
        rest, rates, filled = self._without(new)
        a, b = np.searchsorted(new, pairs[0]), np.searchsorted(rest, pairs[1])
        weights, variance = ridge_weights(self.profile_kernel, new, rest)
        new_rates = self._expected_rates(new, rest, rates)
        mean = filled.mean(axis=0)
        estimate = weights @ (filled - mean) + mean
        yield "all sources", estimate[a, b]
        yield "all sources", variance[a]
        yield "partner rate", new_rates[a]
        yield "partner rate", estimate.mean(axis=1)[a]
        yield "partner rate", rates[b]
        expected = np.outer(rates, rates) / rates.mean()
        yield "all sources", (weights @ (filled - expected))[a, b]
        shape = filled / np.sqrt(rates)[:, None]
        yield "all sources", (weights @ (shape - shape.mean(axis=0)) + shape.mean(axis=0))[a, b]
        guess = np.clip(estimate, 0, 1) - mean
        centred = filled - mean
        likeness = np.maximum(_unit(guess) @ _unit(centred).T, 0)
        yield "similar partners", likeness[a, b]
        yield "similar partners", likeness.max(axis=1)[a]
        for sharpness in SHARPNESS:
            yield "similar partners", (_sharpened(likeness, sharpness) @ filled)[a, b]
        for sharpness in (1, 3):
            yield "all sources", (_sharpened(np.maximum(weights, 0), sharpness) @ filled)[a, b]
        yield "all sources", weights.max(axis=1)[a]
        yield "all sources", weights[a, b]
        for name, neighbours in self._neighbours(new, rest):
            near = neighbours @ filled
            yield name, near[a, b]
            yield name, (near / (near.mean(axis=1, keepdims=True) + 0.01))[a, b]
        yield from self._direct(pairs)

    def two_new(self, pairs: Pairs, new: np.ndarray) -> Columns:
        """Both drugs are among `new` (sorted), whose records are hidden first."""
        rest, rates, filled = self._without(new)
        new_rates = self._expected_rates(new, rest, rates)
        first, second = np.searchsorted(new, pairs)
        a, b = np.where(new_rates[first] <= new_rates[second], [first, second], [second, first])
        weights, variance = ridge_weights(self.profile_kernel, new, rest)
        weights += (1 - weights.sum(axis=1, keepdims=True)) / len(rest)
        yield "partner rate", new_rates[a]
        yield "partner rate", new_rates[b]
        yield "partner rate", new_rates[a] * new_rates[b]
        yield "all sources", variance[a] + variance[b]
        yield "all sources", (weights @ filled @ weights.T)[a, b]
        yield "all sources", (weights @ (filled - np.outer(rates, rates) / rates.mean()) @ weights.T)[a, b]
        for sharpness in (1, 3):
            nearest = _sharpened(np.maximum(weights, 0), sharpness)
            yield "all sources", (nearest @ filled @ nearest.T)[a, b]
        for name, neighbours in self._neighbours(new, rest):
            yield name, (neighbours @ filled @ neighbours.T)[a, b]
        yield from self._direct((new[a], new[b]))

    @cached_property
    def _among_recorded(self) -> np.ndarray:
        return leave_one_out_weights(self.profile_kernel[np.ix_(self.recorded, self.recorded)])

    def _without(self, new: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The other recorded drugs, their partner rates and their completed labels."""
        rest = np.setdiff1d(self.recorded, new)
        completion = complete(self.labels[np.ix_(rest, rest)])
        return rest, completion.rates, completion.filled

    def _expected_rates(self, new: np.ndarray, rest: np.ndarray, rates: np.ndarray) -> np.ndarray:
        roots = np.sqrt(rates)
        return ridge_weights(self.rate_kernel, new, rest)[0] @ (roots - roots.mean()) + roots.mean()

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


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6)


def _cosine(products: np.ndarray) -> np.ndarray:
    """Cosines from inner products, with negative ones and each drug's own set to zero."""
    lengths = np.sqrt(products.diagonal()) + 1e-6
    cosine = np.maximum(products / lengths / lengths[:, None], 0)
    np.fill_diagonal(cosine, 0)
    return cosine


def _sharpened(likeness: np.ndarray, power: int) -> np.ndarray:
    """Rows raised to a power, which favours the nearest, and scaled to sum to one."""
    relative = likeness / (likeness.max(axis=1, keepdims=True) + 1e-9)
    # The floor keeps the powers clear of subnormal numbers, which are very slow to multiply.
    weights = np.maximum(relative, 1e-8 ** (1 / power)) ** power
    return weights / weights.sum(axis=1, keepdims=True)
