from types import SimpleNamespace

import numpy as np

from ddi_core.library.classifying import build_classifiers, stored_classifiers
from ddi_core.models.classifiers import fold_of, pair_table


def test_a_pairs_own_label_never_reaches_the_models_that_score_it():
    rng = np.random.default_rng(0)
    enzyme = rng.random((50, 50), np.float32)
    similarities = {"enzyme": (enzyme + enzyme.T) / 2}
    labels = np.where(np.eye(50), np.nan, similarities["enzyme"] > 0.6)
    flipped = np.where(fold_of(*np.indices(labels.shape)) == 1, 1 - labels, labels)
    table = pair_table(similarities, np.arange(49), np.arange(1, 50))

    def scores(labels, fold):
        library = SimpleNamespace(blob=parts[labels].__getitem__)
        return np.array(
            [model.predict(table) for model in stored_classifiers.__wrapped__(library, fold).values()]
        )

    parts = {
        "true": build_classifiers(similarities, labels),
        "flipped": build_classifiers(similarities, flipped),
    }
    np.testing.assert_array_equal(scores("true", 1), scores("flipped", 1))
    assert np.abs(scores("true", 0) - scores("flipped", 0)).max() > 0.5


def test_the_stored_summary_covers_the_features_that_the_library_has(library):
    summary = library.document("classifiers")
    assert set(summary["features"]) == set(summary["importances"]) <= set(library.document("similarities"))
    np.testing.assert_allclose(np.diagonal(summary["correlations"]), np.ones(len(summary["features"])))
    assert min(row["AUROC"] for row in summary["measured"]) > 0.6
