"""The build's classifier stage: two of each, so that no pair is scored by a model that saw it."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np
import pandas as pd

from ddi_core.evaluation.metrics import measure
from ddi_core.library.store import Parts, Store
from ddi_core.models.classifiers import CLASSIFIERS, FEATURES, Boosted, Classifier, fold_of, pair_table
from ddi_core.models.validation import validation_pairs

PAIRS_A_DRUG = 40  # eight features need no more, and a small library builds sooner
FOLDS = (0, 1)


def build_classifiers(similarities: Mapping[str, np.ndarray], labels: np.ndarray) -> Parts:
    pairs = validation_pairs(labels, PAIRS_A_DRUG * len(labels))
    table, truth, folds = pair_table(similarities, *pairs), labels[pairs], fold_of(*pairs)
    parts: Parts = {}
    measured, gains = [], []
    for label, classifier in CLASSIFIERS.items():
        scores = np.zeros(len(truth))
        for fold in FOLDS:
            model = classifier.fit(table[folds != fold], truth[folds != fold])
            scores[folds == fold] = model.predict(table[folds == fold])
            parts[_part(label, fold)] = model.to_bytes()
            if isinstance(model, Boosted):
                gains.append(model.importances())
        measured.append({"model": label, **measure(truth, scores)})
    present = [column for column, key in enumerate(FEATURES) if key in similarities]
    correlations = pd.DataFrame(table[:, present]).corr().fillna(0)  # over the pairs that have both features
    parts["classifiers"] = {
        "features": [FEATURES[column] for column in present],
        "importances": {FEATURES[column]: float(np.mean(gains, axis=0)[column]) for column in present},
        "correlations": correlations.round(4).to_numpy().tolist(),
        "measured": measured,
        "pairs": len(truth),
        "positive_share": float(truth.mean()),
    }
    return parts


@lru_cache(maxsize=2 * len(FOLDS))
def stored_classifiers(library: Store, fold: int) -> dict[str, Classifier]:
    """The classifiers that saw no pair of `fold`."""
    return {label: kind.from_bytes(library.blob(_part(label, fold))) for label, kind in CLASSIFIERS.items()}


def _part(label: str, fold: int) -> str:
    return f"classifier.{label.lower().replace(' ', '-')}.{fold}"
