import numpy as np
import pytest

from ddi_core import Ensemble, LabelPropagation, NearestNeighbour
from ddi_core.evaluation.metrics import measure
from ddi_core.evaluation.splits import DRUGS, PAIRS, hide_drugs, hide_pairs
from ddi_core.models.baseline import partner_counts
from ddi_core.models.validation import visible_pairs

MODELS = [LabelPropagation, NearestNeighbour, Ensemble]


def flipped(labels, pairs):
    changed = labels.copy()
    changed[pairs] = changed[pairs[::-1]] = 1 - labels[pairs]
    return changed


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(("hide", "test"), [(hide_pairs, PAIRS), (hide_drugs, DRUGS)])
def test_changing_hidden_labels_changes_no_score(families, model, hide, test):
    similarities, labels = families
    split = hide(labels, 0.2, 0)
    other = hide(flipped(labels, split.tests[test]), 0.2, 0)
    first, second = model().fit(similarities, split.train), model().fit(similarities, other.train)
    assert np.array_equal(first.scores_, second.scores_)
    assert first.cutoff_ == second.cutoff_


@pytest.mark.parametrize("model", MODELS)
def test_shuffled_labels_cannot_be_predicted_whether_hidden_or_visible(families, model):
    similarities, labels = families
    pairs, shuffled = visible_pairs(labels), labels.copy()
    shuffled[pairs] = shuffled[pairs[::-1]] = np.random.default_rng(0).permutation(labels[pairs])
    by_pair = hide_pairs(shuffled, 0.3, 0)
    by_drug = hide_drugs(by_pair.train, 0.2, 0)
    scores = model().fit(similarities, by_drug.train).scores_
    for test in (by_pair.tests[PAIRS], by_drug.tests[DRUGS], visible_pairs(by_drug.train)):
        assert measure(shuffled[test], scores[test])["AUROC"] == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize(
    ("score", "tolerance"),
    [
        (lambda *data: LabelPropagation(0.5, np.inf).fit(*data).scores_, 1e-6),
        (lambda *data: NearestNeighbour().fit(*data).scores_, 0),
        (lambda _, labels: partner_counts(labels), 1e-5),
        # Its kernel weights and calibration are shared by all pairs, so they move a little.
        (lambda *data: Ensemble().fit(*data).scores_, 0.05),
    ],
)
def test_a_visible_pair_cannot_vouch_for_itself(families, score, tolerance):
    similarities, labels = families
    pair = (0, 2)
    before, after = score(similarities, labels), score(similarities, flipped(labels, pair))
    assert after[pair] == pytest.approx(before[pair], abs=tolerance)
    assert not np.array_equal(before, after)
