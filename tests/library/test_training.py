import numpy as np
import pytest

from ddi_core.clinical import Verdict
from ddi_core.regimen.verdicts import VERDICTS, Places, judge_grid


def test_every_pair_has_symmetric_scores(library):
    for name, cutoff in library.document("cutoffs").items():
        scores = library.array(name)
        assert scores.shape == (len(library.names),) * 2
        assert scores.min() >= 0 and cutoff < scores.max() <= 1
        assert np.array_equal(scores, scores.T)


def test_the_stored_evaluation_shows_a_calibrated_ensemble_ahead_of_the_rest(library):
    evaluation = library.document("evaluation")
    for case in ("pairs", "one new drug", "two new drugs"):
        auroc = {row["model"]: row["AUROC"] for row in evaluation["models"] if row["hidden"] == case}
        assert len(auroc) == 7
        assert max(auroc, key=auroc.get) == "Ensemble"
        assert evaluation["calibration"][case]["error"] <= 0.02
    assert list(evaluation["bases"]) == ["graded", "twosides"][: 1 + library.is_full]
    for base in evaluation["bases"].values():
        assert base["weights"].keys() == base["worth"].keys() == library.document("similarities").keys()
        assert sum(base["weights"].values()) == pytest.approx(1)


def test_few_pairs_of_common_drugs_are_predicted(library, samples):
    lines = library.reader.read_all((samples / "most-prescribed.txt").read_text().splitlines())
    places = Places.systemic(
        sorted({library.index[taken.drug] for line in lines for taken in line.medicines})
    )
    verdicts = judge_grid(library, places, places).verdict[np.triu_indices(len(places.drug), 1)]
    assert len(verdicts) > 10_000
    assert np.mean(verdicts == VERDICTS.index(Verdict.PREDICTED)) <= 0.03
