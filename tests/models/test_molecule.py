import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from ddi_core.evaluation.splits import hide_drugs
from ddi_core.models.molecule import FINGERPRINTS, MoleculeModel, Reference, nearest_weights
from ddi_core.similarity.measures import tanimoto

FAMILY = np.arange(120) % 6


@pytest.fixture(scope="module")
def structures():
    """Six families of like structures. The last drug has no structure."""
    rng = np.random.default_rng(0)
    bits = (rng.random((6, 200)) < 0.2)[FAMILY] ^ (rng.random((120, 200)) < 0.08)
    bits[-1] = False
    return dict.fromkeys(FINGERPRINTS, tanimoto(bits))


def hidden_drug_auroc(structures, interacts):
    labels = np.where(np.eye(120), np.nan, interacts)
    train = hide_drugs(labels, 0.2, seed=0).train
    new = np.flatnonzero(np.isnan(train).all(axis=1)[:-1])
    reference = Reference(structures, train)
    molecules = {key: matrix[new] for key, matrix in structures.items()}
    scores = MoleculeModel.fit(reference).predict(reference, molecules, np.nan_to_num(structures["molecule"]))
    tested = np.isfinite(labels[new] + scores)
    return roc_auc_score(labels[new][tested], scores[tested])


def test_a_molecule_inherits_its_familys_partners(structures):
    assert hidden_drug_auroc(structures, (FAMILY[:, None] + FAMILY) % 3 == 0) > 0.99


def test_random_labels_cannot_be_predicted(structures):
    upper = np.triu(np.random.default_rng(1).random((120, 120)) < 0.3)
    assert hidden_drug_auroc(structures, upper | upper.T) == pytest.approx(0.5, abs=0.04)


def test_the_leave_one_out_identity_matches_leaving_a_drug_out(structures):
    reference = Reference(structures, np.where(np.eye(120), np.nan, (FAMILY[:, None] + FAMILY) % 3 == 0))
    system, departures = reference._system, reference._departures
    expected = np.linalg.solve(system[1:, 1:], system[1:, 0]) @ departures[1:]
    np.testing.assert_allclose(reference.left_out_features()[0, :, 2], expected, atol=1e-4)


def test_nearest_weights():
    weights = nearest_weights(np.array([[0.1, 0.4, 0.2], [0, 0, 0]]), 2)
    np.testing.assert_allclose(weights, [[0, 0.8, 0.2], [0, 0, 0]])
