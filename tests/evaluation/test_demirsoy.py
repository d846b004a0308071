import json

import numpy as np
import pytest

from ddi_core.clinical import Drug
from ddi_core.errors import InputError
from ddi_core.evaluation.demirsoy import Outcome, agreement, run_demirsoy, select
from ddi_core.library.similarities import stored_pair_features, stored_similarities
from ddi_core.similarity.registry import DEMIRSOY


def test_agreement_worked_out_on_paper():
    outcome = Outcome(np.repeat([1, 1, 0, 0], [5, 1, 2, 2]), np.repeat([1, 0, 1, 0], [5, 1, 2, 2]))
    expected = {
        "accuracy": 0.7,
        "F1": 10 / 13,
        "kappa": 0.16 / 0.46,
        "sensitivity": 5 / 6,
        "specificity": 0.5,
    }
    assert agreement(outcome) == pytest.approx(expected)


def test_the_pairs_are_the_studied_drugs_against_those_with_every_feature():
    names = {"a": ("DB9", "DB1"), "lacking": ("DB2",), "aspirin": ("DB3",), "unlisted": (), "b": ("DB4",)}
    similarities = {key: np.zeros((5, 5)) for key in DEMIRSOY}
    similarities["ppi"][1] = similarities["ppi"][:, 1] = np.nan
    interacts = np.zeros((4, 4), bool)
    interacts[[1, 3, 0, 3], [3, 1, 3, 0]] = True
    drugs = [Drug(*drug) for drug in names.items()]
    study = select(drugs, similarities, {}, ["DB4", "DB3", "DB2", "DB1"], interacts)
    np.testing.assert_array_equal(study.labels, [[np.nan, 1, np.nan], [1, np.nan, 0], [np.nan, 0, np.nan]])


def test_a_library_without_every_similarity_is_refused():
    with pytest.raises(InputError, match="lacks: atc, target"):
        select([], {"molecule": np.zeros((0, 0))}, {}, [], np.zeros((0, 0)))


def test_the_papers_result_is_repeated_and_the_ensemble_beats_it(full, files):
    tables = run_demirsoy(
        full.drugs, stored_similarities(full), files, 1, pair_features=stored_pair_features(full)
    )
    accuracy = {row["model"]: float(row["accuracy"]) for row in tables[1].rows}
    assert tables[0].rows[0]["here"] == 22
    assert accuracy["XGBoost"] == pytest.approx(0.781, abs=0.03)
    assert accuracy["Ensemble"] > 0.88
    assert tables[-1].rows[0]["feature"] == "enzyme"
    json.dumps(tables, allow_nan=False)
