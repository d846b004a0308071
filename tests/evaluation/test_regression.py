from math import log, sqrt

import numpy as np
import pytest
from scipy.special import expit

from ddi_core.evaluation.regression import Regression, box_tidwell


def test_a_two_by_two_table_has_its_closed_form():
    """Of 40 rows with the feature, 30 are positive; of 40 without, 10."""
    fit = Regression.fit(np.repeat([[1.0], [0.0]], 40, axis=0), np.repeat([1, 0, 1, 0], [30, 10, 10, 30]))
    assert fit.coefficients == pytest.approx([log(1 / 3), log(9)])
    assert fit.errors == pytest.approx([sqrt(1 / 10 + 1 / 30), sqrt(2 / 10 + 2 / 30)])
    assert fit.p_values[1] == pytest.approx(2.09e-5, rel=0.01)
    assert fit.nagelkerke == pytest.approx((1 - (0.5 / (0.75**0.75 * 0.25**0.25)) ** 2) / (1 - 0.5**2))
    leverage = 1 / 40
    assert fit.cooks_distances.max() == pytest.approx(3 * leverage / (2 * (1 - leverage) ** 2))


def test_box_tidwell_finds_the_feature_that_bends():
    rng = np.random.default_rng(0)
    table = rng.random((4000, 2))
    straight, bent = box_tidwell(table, rng.random(4000) < expit(2 * table[:, 0] + 5 * table[:, 1] ** 4 - 2))
    assert bent < 1e-6 and straight > 0.05
