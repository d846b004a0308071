"""Label propagation over several similarity graphs with learned weights (Zhang 2015)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
import scipy.linalg
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from sklearn.metrics import average_precision_score

from ddi_core.errors import InputError
from ddi_core.models.inputs import checked_labels, checked_similarities
from ddi_core.models.normalisation import bistochastic, mix
from ddi_core.models.validation import best_cutoff, validation_pairs

MUS = (0.1, 0.3, 0.5, 0.7, 0.9)
DELTAS = (1.0, 0.3, 0.1)
MOST_ALTERNATIONS = 4
SETTLED = 0.01  # the change in every weight below which alternating stops


def influence(graph: csr_array, mu: float) -> np.ndarray:
    """P = (1 - mu)(I - mu W)^-1, n x n. The iteration F <- mu W F + (1 - mu) Y converges to P Y."""
    system = graph.toarray() * np.float32(-mu)
    system[np.diag_indices_from(system)] += 1
    return scipy.linalg.inv(system, overwrite_a=True, check_finite=False) * np.float32(1 - mu)


def propagate(influence: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Each pair's score: the mean of (P Y)[i, j] and (P Y)[j, i], without the pair's own record.

    That record enters only through P's diagonal, so leaving the diagonal out hides it exactly.
    """
    involved = np.flatnonzero(known.any(axis=0))  # only drugs with a partner send or receive anything
    halves = known[involved].take(involved, axis=1) * np.float32(0.5)
    spread = np.zeros_like(influence)
    spread[involved] = halves @ _without_diagonal(influence)[involved]
    return _without_diagonal(spread + spread.T)


def smoothness(graph: csr_array, products: np.ndarray, squares: np.ndarray) -> float:
    """1 - tr(F'(I - W)F) / tr(F'(I - 11'/m)F), over the m drugs that have the source.

    It is 0 when neighbours agree no more than drugs drawn at random, whatever the number of labels
    and the source's coverage. `squares` is the diagonal of F F'. `products` is F F' less each
    record's product with itself, which would favour whichever graph has the fewest neighbours.
    """
    covered = (graph.sum(axis=1) > 0).astype(np.float32)
    by_chance = covered @ products @ covered / covered.sum()
    spread = covered @ squares - by_chance
    return float((graph.multiply(products).sum() - by_chance) / spread) if spread > 0 else 0.0


def simplex_projection(point: np.ndarray) -> np.ndarray:
    """The nearest vector that is non-negative and sums to one."""
    shifts = (np.cumsum(np.sort(point)[::-1]) - 1) / np.arange(1, len(point) + 1)
    return np.maximum(point - shifts.max(), 0)


class _Solution(NamedTuple):
    mu: float
    delta: float
    weights: np.ndarray
    mixture: csr_array
    influence: np.ndarray


class LabelPropagation:
    """Spreads known interactions to similar drugs.

    `mu`, between 0 and 1, is the share of a score that comes from neighbours. `delta`, above 0,
    holds the sources' weights together: infinity keeps them equal. Each is chosen for the best
    average precision on validation pairs unless it is given.

    Fitted: `scores_` (n x n, symmetric, each pair's own record hidden), `cutoff_`, `weights_`
    (by source), `mu_`, `delta_`, `mixture_` (W, sparse) and `influence_` (P, with a zero diagonal).
    """

    def __init__(self, mu: float | None = None, delta: float | None = None) -> None:
        if mu is not None and not 0 < mu < 1:
            raise InputError(f"mu must be between 0 and 1, not {mu}.")
        if delta is not None and not delta > 0:
            raise InputError(f"delta must be above 0, not {delta}.")
        self.mu, self.delta = mu, delta

    def fit(self, similarities: Mapping[str, ArrayLike], labels: ArrayLike) -> Self:
        """`similarities` are n x n, by name; `labels` is n x n of 1, 0 and NaN (hidden)."""
        labels = checked_labels(labels)
        checked = checked_similarities(similarities, len(labels))
        return self.fit_graphs({name: bistochastic(matrix) for name, matrix in checked.items()}, labels)

    def fit_graphs(self, graphs: Mapping[str, csr_array], labels: np.ndarray) -> Self:
        """As `fit`, for those who normalise once and fit many times."""
        used = {name: graph for name, graph in graphs.items() if graph.nnz}
        sources = list(used.values())
        known = (labels == 1).astype(np.float32)
        pairs = validation_pairs(labels)

        def merit(solution: _Solution) -> float:
            return average_precision_score(labels[pairs], propagate(solution.influence, known)[pairs])

        equal = np.full(len(sources), 1 / len(sources))
        mixture = mix(sources, equal)
        mus = [self.mu] if self.mu else MUS
        trials = (_Solution(mu, np.inf, equal, mixture, influence(mixture, mu)) for mu in mus)
        best = next(trials) if self.mu else max(trials, key=merit)
        if len(sources) > 1 and self.delta != np.inf:
            learned = [best]
            # Each delta starts from the one before, whose weights are nearly its own.
            for delta in [self.delta] if self.delta else DELTAS:
                learned.append(_learn_weights(sources, known, learned[-1]._replace(delta=delta)))
            best = learned[-1] if self.delta else max(learned[1:], key=merit)

        self.mu_, self.delta_, self.mixture_ = best.mu, best.delta, best.mixture
        self.weights_ = dict.fromkeys(graphs, 0.0) | dict(zip(used, best.weights.tolist(), strict=True))
        self.influence_ = _without_diagonal(best.influence)
        self.scores_ = propagate(self.influence_, known)
        self.cutoff_ = best_cutoff(labels[pairs], self.scores_[pairs])
        return self


def _learn_weights(graphs: Sequence[csr_array], known: np.ndarray, solution: _Solution) -> _Solution:
    """Alternate F = P Y and weights = the simplex projection of relative smoothness / (2 delta)."""
    involved = np.flatnonzero(known.any(axis=0))
    shared = _without_diagonal(known[involved] @ known[involved].T)
    for _ in range(MOST_ALTERNATIONS):
        reach = solution.influence[involved]
        products = reach.T @ shared @ reach
        squares = products.diagonal() + known[involved].sum(axis=1) @ reach**2
        merits = np.array([smoothness(graph, products, squares) for graph in graphs])
        weights = simplex_projection(merits / (np.abs(merits).sum() or 1) / (2 * solution.delta))
        if np.abs(weights - solution.weights).max() < SETTLED:
            break
        mixture = mix(graphs, weights)
        solution = solution._replace(
            weights=weights, mixture=mixture, influence=influence(mixture, solution.mu)
        )
    return solution


def _without_diagonal(matrix: np.ndarray) -> np.ndarray:
    """A copy with a zero diagonal, and without the tiny negative values that rounding leaves."""
    copy = np.maximum(matrix, 0)
    np.fill_diagonal(copy, 0)
    return copy
