"""Closeness of proteins in an interaction network."""

from collections.abc import Sequence
from itertools import count

import numpy as np

ADJACENT = 0.9


def closeness(edges: np.ndarray, genes: Sequence[int]) -> np.ndarray:
    """g x g: 1 for the same gene, 0.9 e^(1 - d) for a shortest path d over the m x 2 `edges`, else 0."""
    from scipy import sparse

    nodes, positions = np.unique(np.concatenate([genes, edges.ravel()]), return_inverse=True)
    wanted, ends = positions[: len(genes)], positions[len(genes) :].reshape(-1, 2)
    graph = sparse.csr_array((np.ones(len(ends), bool), tuple(ends.T)), shape=(len(nodes), len(nodes)))
    graph = (graph + graph.T + sparse.eye_array(len(nodes), dtype=bool)).tocsr()
    neighbours = np.split(graph.indices, graph.indptr[1:-1])

    # A breadth-first search from every gene at once: a node holds a bit for each gene that has reached it.
    reached = np.packbits(np.arange(len(nodes))[:, None] == wanted, axis=1)
    result = np.zeros((len(genes), len(genes)), np.float32)
    for distance in count():
        value = np.float32(ADJACENT * np.exp(1 - distance) if distance else 1)
        result = np.maximum(result, value * np.unpackbits(reached[wanted], axis=1, count=len(genes)))
        before, reached = reached, np.array([np.bitwise_or.reduce(reached[around]) for around in neighbours])
        if np.array_equal(before, reached):
            break
    return result
