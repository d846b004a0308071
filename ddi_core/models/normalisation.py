"""Similarities as graphs that labels can travel on: symmetric, with rows that sum to one."""

import warnings
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import coo_array, csr_array

TOLERANCE = 1e-3  # of a row's sum
TYPICAL_NEIGHBOURS = 20  # only where the search starts
HEADROOM = 0.03
RESCALINGS = 20
# Keeps a drug connected when the only sources that it has were given no weight.
LEAST_WEIGHT = 1e-3


def bistochastic(similarity: np.ndarray) -> csr_array:
    """Bregmanian bi-stochastication in its Euclidean form: W = max(A + u1' + 1u', 0).

    W (n x n) is the symmetric, non-negative matrix with a zero diagonal and unit row sums that is
    nearest to A. It is solved over the drugs that have the source. The others, whose rows of A are
    zero or NaN, get rows of zeros, and A is divided by the share of drugs that remain: a thinly
    covered source then has fewer neighbours, not more distant ones.
    """
    covered = np.flatnonzero((similarity > 0).any(axis=1))
    if len(covered) < 2:
        return csr_array(similarity.shape, dtype=np.float32)
    affinity = np.fmax(similarity[np.ix_(covered, covered)], 0, dtype=np.float32)
    affinity *= len(similarity) / len(covered)
    np.fill_diagonal(affinity, -np.inf)
    first, second, weights = _nearest_bistochastic(affinity)
    return csr_array((weights.astype(np.float32), (covered[first], covered[second])), shape=similarity.shape)


def mix(graphs: Sequence[csr_array], weights: np.ndarray) -> csr_array:
    """W = D (sum of weight x graph) D, with the diagonal D that brings row sums back to one.

    So a drug that lacks a source leans on those that it has. A drug with no source keeps a zero row.
    """
    total = coo_array(sum(g * float(max(w, LEAST_WEIGHT)) for g, w in zip(graphs, weights, strict=True)))
    scale = np.ones(total.shape[0])
    for _ in range(RESCALINGS):
        sums = scale * (total @ scale)
        scale /= np.sqrt(np.where(sums > 0, sums, 1))
    total.data *= scale[total.row] * scale[total.col]
    return total.tocsr()


def _nearest_bistochastic(affinity: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rows, columns and values of W's edges.

    The shift u minimises the convex dual |W|^2 / 4 - sum(u), whose gradient is each row's sum less one.
    """
    drugs = len(affinity)
    ceiling = np.full(drugs, -np.inf)
    first = second = near = np.arange(0)

    def weights(shift: np.ndarray) -> np.ndarray:
        # Few entries are high enough to matter. They are looked for again only when a shift outgrows them.
        nonlocal ceiling, first, second, near
        if (shift > ceiling).any():
            ceiling = shift + HEADROOM
            bound = -ceiling.astype(np.float32)
            first, second = np.nonzero(affinity > bound[:, None] + bound)
            near = affinity[first, second]
        return np.maximum(near + (shift[first] + shift[second]), 0)

    def dual(shift: np.ndarray) -> tuple[float, np.ndarray]:
        edges = weights(shift)
        return (edges**2).sum() / 4 - shift.sum(), np.bincount(first, edges, drugs) - 1

    count = min(drugs - 1, TYPICAL_NEIGHBOURS)
    start = (1 - np.partition(affinity, -count)[:, -count:].sum(axis=1, dtype=float)) / (2 * count)
    result = minimize(dual, start, jac=True, method="L-BFGS-B", options={"gtol": TOLERANCE, "ftol": 0})
    if not result.success:
        warnings.warn("Bi-stochastic normalisation did not converge.", RuntimeWarning, stacklevel=3)
    edges = weights(result.x)
    return first[edges > 0], second[edges > 0], edges[edges > 0]
