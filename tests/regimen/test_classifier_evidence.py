import json

import pytest
from scipy.special import expit

from ddi_core.models.classifiers import CLASSIFIERS, XGBOOST
from ddi_core.regimen.classifier_evidence import classifier_evidence, likely_kinds


@pytest.mark.parametrize("names", [("fluoxetine", "sertraline"), ("grapefruit", "insulin glargine")])
def test_any_pair_is_scored_and_the_contributions_add_up(names, library):
    first, second = (library.index[name] for name in names)
    found = classifier_evidence(library, first, second)
    assert list(found.probabilities) == list(CLASSIFIERS)
    log_odds = found.baseline + sum(contribution.log_odds for contribution in found.contributions)
    assert expit(log_odds) == pytest.approx(found.probabilities[XGBOOST], abs=1e-4)
    assert found == classifier_evidence(library, second, first)
    json.dumps(found, allow_nan=False)


def test_the_built_in_library_predicts_no_kind(builtin):
    assert likely_kinds(builtin, 0, 1) == []


def test_the_likeliest_kind_blames_the_inhibitor(full):
    pair = full.index["simvastatin"], full.index["itraconazole"]
    kinds = likely_kinds(full, *pair)
    assert kinds[0].sentence in (
        "The serum concentration of simvastatin can be increased when it is combined with itraconazole.",
        "The metabolism of simvastatin can be decreased when combined with itraconazole.",
    )
    assert kinds == likely_kinds(full, *reversed(pair))


def test_kinds_are_predicted_far_better_than_by_the_most_common_type(full):
    baseline, propagation, *_ = full.document("kinds")["measured"]
    assert baseline["top 1"] < 0.4 and propagation["top 1"] > 0.8 and propagation["top 3"] > 0.95
