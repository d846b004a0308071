import numpy as np

from ddi_core.models.validation import best_cutoff, sample


def test_the_cutoff_has_the_best_f1():
    assert best_cutoff(np.array([0, 0, 1, 0, 1, 1]), np.array([0.1, 0.2, 0.3, 0.4, 0.5, 0.6])) == 0.3


def test_a_score_of_zero_never_passes():
    assert best_cutoff(np.array([1, 1, 1, 0]), np.array([0, 0, 0.5, 0])) == 0.5
    assert best_cutoff(np.array([1, 0]), np.zeros(2)) == 1


def test_a_sample_keeps_a_rare_class():
    truth = np.arange(1000) == 7
    assert truth[sample(truth, 10)].tolist().count(True) == 1
