import numpy as np
import pytest

from ddi_core import Ensemble, LabelPropagation, NearestNeighbour
from ddi_core.errors import InputError

MODELS = [LabelPropagation, NearestNeighbour, Ensemble]
LABELS = np.array([[0, 1, 0], [1, 0, 0], [0, 0, 0.0]])
SIMILAR = np.array([[1, 0.2, 0.5], [0.2, 1, 0.1], [0.5, 0.1, 1]])


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    ("similarities", "labels", "cause"),
    [
        ({"s": SIMILAR}, LABELS[:2], r"square n x n matrix, not of shape \(2, 3\)"),
        ({"s": np.ones((2, 2))}, LABELS, r"'s' has shape \(2, 2\), but the labels have shape \(3, 3\)"),
        ({"s": SIMILAR}, np.triu(LABELS), r"not symmetric: \[0, 1\] is 1 and \[1, 0\] is 0"),
        ({"s": SIMILAR}, np.where(np.eye(3, k=2), np.nan, LABELS), r"not symmetric: \[0, 2\] is nan"),
        ({"s": SIMILAR}, np.eye(3), "no positives"),
        ({"s": SIMILAR}, np.where(LABELS, 1, np.nan), "no negatives"),
        ({"s": SIMILAR}, 2 * LABELS, "must be 1, 0 or NaN, but one is 2"),
        ({"s": SIMILAR}, "labels", "matrix of numbers"),
        ({"s": np.triu(SIMILAR)}, LABELS, "'s' is not symmetric"),
        ({"s": SIMILAR * np.inf}, LABELS, "infinite"),
        ({"s": np.eye(3)}, LABELS, "similarities are empty"),
        ({}, LABELS, "at least one"),
        (SIMILAR, LABELS, "dictionary"),
    ],
)
def test_bad_input_names_its_cause(model, similarities, labels, cause):
    with pytest.raises(InputError, match=cause):
        model().fit(similarities, labels)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("drugs", [3, 4, 7, 20])
def test_small_and_patchy_matrices_get_a_score_for_every_pair(model, drugs):
    rng = np.random.default_rng(drugs)
    labels = np.zeros((drugs, drugs))
    labels[0, 1] = labels[1, 0] = 1
    labels[3::3] = labels[:, 3::3] = np.nan
    patchy = np.corrcoef(rng.random((drugs, 5)))
    patchy[2::2] = patchy[:, 2::2] = np.nan
    similarities = {"patchy": patchy, "percent": np.full((drugs, drugs), 80), "empty": labels * np.nan}
    before = labels.copy()

    fitted = model().fit(similarities, labels)

    assert ((fitted.scores_ >= 0) & (fitted.scores_ <= 1)).all()
    assert np.array_equal(fitted.scores_, fitted.scores_.T)
    assert fitted.cutoff_ > 0
    assert list(fitted.weights_) == list(similarities)
    assert sum(fitted.weights_.values()) == pytest.approx(1)
    assert np.array_equal(labels, before, equal_nan=True)
