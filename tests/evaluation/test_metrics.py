import numpy as np
import pytest

from ddi_core.evaluation.metrics import CURVE_POINTS, calibration, curves, histogram, measure

TRUTH, SCORES = np.array([0, 1, 0, 1]), np.array([0.12, 0.18, 0.5, 1])


def test_areas():
    assert measure(TRUTH, SCORES) == pytest.approx({"AUROC": 3 / 4, "AUPR": (1 + 2 / 3) / 2})


def test_calibration():
    assert calibration(TRUTH, SCORES) == {
        "predicted": [0.15, 0.5, 1],
        "observed": [0.5, 0, 1],
        "pairs": [2, 1, 1],
        "error": pytest.approx((2 * 0.35 + 0.5) / 4),
    }


def test_thinned_curves_keep_their_shape_and_histograms_every_pair():
    rng = np.random.default_rng(0)
    scores = rng.random(20_000) ** 8
    truth = rng.random(20_000) < scores
    false_rate, true_rate = curves(truth, scores)["roc"].values()
    assert len(false_rate) <= CURVE_POINTS
    area = np.diff(false_rate) @ np.add(true_rate[1:], true_rate[:-1]) / 2
    assert area == pytest.approx(measure(truth, scores)["AUROC"], abs=0.002)
    counts = histogram(truth, scores)
    assert (sum(counts["known"]), sum(counts["unknown"])) == (truth.sum(), (~truth).sum())
