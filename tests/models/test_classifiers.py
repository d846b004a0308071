import numpy as np
import pytest
from scipy.special import logit
from sklearn.metrics import roc_auc_score

from ddi_core.models.classifiers import CLASSIFIERS, FEATURES, XGBOOST, fold_of, pair_table, transformed

ENZYME = FEATURES.index("enzyme")


@pytest.fixture(scope="module")
def pairs():
    """Enzyme similarity alone tells, some values are missing, and one source is absent."""
    rng = np.random.default_rng(0)
    table = rng.random((2400, 8), np.float32)
    truth = (table[:, ENZYME] + rng.normal(0, 0.1, 2400) > 0.6).astype(np.float32)
    table[rng.random(table.shape) < 0.05] = table[:, FEATURES.index("ppi")] = np.nan
    return table, truth


@pytest.fixture(scope="module")
def models(pairs):
    table, truth = pairs
    return {label: classifier.fit(table[:2000], truth[:2000]) for label, classifier in CLASSIFIERS.items()}


@pytest.mark.parametrize("label", CLASSIFIERS)
def test_each_classifier_learns_despite_missing_values(label, models, pairs):
    table, truth = pairs
    probabilities = models[label].predict(table[2000:])
    assert roc_auc_score(truth[2000:], probabilities) > 0.93
    assert probabilities.mean() == pytest.approx(truth[2000:].mean(), abs=0.04)


@pytest.mark.parametrize("label", CLASSIFIERS)
def test_a_stored_classifier_scores_the_same(label, models, pairs):
    restored = CLASSIFIERS[label].from_bytes(models[label].to_bytes())
    np.testing.assert_array_equal(restored.predict(pairs[0]), models[label].predict(pairs[0]))


def test_contributions_sum_to_the_log_odds_and_name_the_telling_feature(models, pairs):
    model, table = models[XGBOOST], pairs[0][:20]
    np.testing.assert_allclose(model.contributions(table).sum(axis=1), logit(model.predict(table)), atol=1e-3)
    assert model.importances().argmax() == ENZYME
    assert model.importances().sum() == pytest.approx(1)


def test_the_papers_transforms():
    row = dict(zip(FEATURES, transformed(np.full((1, 8), 0.5))[0], strict=True))
    squared = {"target": 0.25, "enzyme": 0.25, "disease": 0.25}
    assert row == pytest.approx(dict.fromkeys(FEATURES, 0.5) | squared | {"atc": np.log(0.5001)})


def test_an_absent_source_is_missing_and_not_zero():
    table = pair_table({"enzyme": np.array([[0, 0.25], [0.25, 0]])}, np.array([0]), np.array([1]))
    assert table[0, ENZYME] == 0.25
    assert np.isnan(table).sum() == 7


def test_both_orders_of_a_pair_share_a_fold():
    first, second = np.indices((6, 6))
    folds = fold_of(first, second)
    assert (folds == folds.T).all() and folds.mean() == 0.5
