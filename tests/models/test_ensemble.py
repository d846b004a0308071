import numpy as np
import pytest

from ddi_core import Ensemble, LabelPropagation
from ddi_core.errors import InputError
from ddi_core.evaluation.metrics import calibration_error, measure
from ddi_core.evaluation.splits import ONE_NEW, PAIRS, TWO_NEW, hide_drugs, hide_pairs
from ddi_core.sources import zhang


def test_it_scores_pairs_with_no_one_and_two_new_drugs(families):
    similarities, labels = families
    pairs = hide_pairs(labels, 0.2, 0)
    drugs = hide_drugs(pairs.train, 0.2, 0)
    model = Ensemble().fit(similarities, drugs.train)
    for test in (pairs.tests[PAIRS], drugs.tests[ONE_NEW], drugs.tests[TWO_NEW]):
        assert measure(labels[test], model.scores_[test])["AUROC"] > 0.88
        assert calibration_error(labels[test], model.scores_[test]) < 0.08
    assert sum(model.importances_.values()) == pytest.approx(1)


def test_a_pair_feature_is_used(families):
    upper = np.triu(np.random.default_rng(1).random((90, 90)) < 0.2, 1)
    labels = (upper | upper.T).astype(float)
    train, tests = hide_pairs(labels, 0.2, 0)
    scores = Ensemble().fit(families[0], train, {"inhibition": upper}, tests[PAIRS]).scores_
    assert measure(labels[tests[PAIRS]], scores[tests[PAIRS]])["AUROC"] > 0.99
    with pytest.raises(InputError, match="pair feature 'inhibition' has shape"):
        Ensemble().fit(families[0], train, {"inhibition": upper[:5, :5]})


@pytest.mark.parametrize(("hide", "test", "least"), [(hide_pairs, PAIRS, 0.965), (hide_drugs, ONE_NEW, 0.91)])
def test_it_beats_propagation_on_the_papers_data(files, hide, test, least):
    similarities, labels = zhang.read(files)
    train, tests = hide(labels, 0.15, 0)
    pairs = tests[test]
    ours = Ensemble().fit(similarities, train, wanted=pairs).scores_[pairs]
    theirs = LabelPropagation().fit(similarities, train).scores_[pairs]
    assert measure(labels[pairs], ours)["AUROC"] > least > measure(labels[pairs], theirs)["AUROC"]
    assert calibration_error(labels[pairs], ours) <= 0.02
