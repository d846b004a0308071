import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import shortest_path

from ddi_core.similarity.network import closeness


def test_closeness_falls_by_e_with_each_step():
    edges = np.array([[10, 20], [20, 10], [30, 20], [30, 30], [30, 40], [50, 60]])
    expected = [1, 0.9, 0.9 / np.e**2, 0, 0]
    np.testing.assert_allclose(closeness(edges, [10, 20, 40, 50, 99])[0], expected, rtol=1e-6)


def test_the_search_agrees_with_dijkstra():
    edges = np.random.default_rng(0).integers(60, size=(70, 2))
    distances = shortest_path(coo_array((np.ones(70), edges.T), (60, 60)), directed=False, unweighted=True)
    expected = np.where(distances == 0, 1, 0.9 * np.exp(1 - distances))
    np.testing.assert_allclose(closeness(edges, range(0, 60, 3)), expected[::3, ::3], rtol=1e-6)
