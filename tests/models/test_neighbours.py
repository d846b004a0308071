import numpy as np
import pytest

from ddi_core import NearestNeighbour
from ddi_core.models.neighbours import mean_similarity


def test_a_pair_scores_its_most_similar_known_interaction():
    similarity = np.array([[1, 0.1, 0.8, 0.3], [0.1, 1, 0.2, 0.6], [0.8, 0.2, 1, 0.9], [0.3, 0.6, 0.9, 1]])
    labels = np.zeros((4, 4))
    labels[0, 1] = labels[1, 0] = 1
    scores = NearestNeighbour().fit({"s": similarity}, labels).scores_
    assert scores[np.triu_indices(4, 1)] == pytest.approx([0, 0.2, 0.6, 0.8, 0.3, 0])


def test_a_missing_source_is_left_out_of_the_mean():
    partial = np.array([[0, 0.8, np.nan], [0.8, 0, np.nan], [np.nan] * 3])
    mean = mean_similarity({"whole": 0.4 - 0.4 * np.eye(3), "partial": partial})
    assert mean[0] == pytest.approx([0, 0.6, 0.4])
