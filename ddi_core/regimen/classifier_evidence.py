"""What the three classifiers make of a pair, and the kind of interaction that it would likely be."""

from typing import NamedTuple

import numpy as np

from ddi_core.library.classifying import stored_classifiers
from ddi_core.library.kinds import stored_kinds
from ddi_core.library.library import Library
from ddi_core.models.classifiers import FEATURES, Boosted, fold_of, pair_table
from ddi_core.models.kinds import likeliest
from ddi_core.similarity.registry import SIMILARITIES


class FeatureContribution(NamedTuple):
    key: str
    label: str
    similarity: float | None
    log_odds: float


class ClassifierEvidence(NamedTuple):
    probabilities: dict[str, float]
    contributions: list[FeatureContribution]  # XGBoost's, the largest first
    baseline: float  # with the contributions, it sums to XGBoost's log-odds


class LikelyKind(NamedTuple):
    sentence: str
    share: float  # of the propagated evidence, supposing that the pair interacts at all


def classifier_evidence(library: Library, first: int, second: int) -> ClassifierEvidence:
    """From models that were trained without this pair."""
    keys = library.document("classifiers")["features"]
    matrices = {key: library.array(f"similarity.{key}") for key in keys}
    table = pair_table(matrices, np.array([first]), np.array([second]))
    models = stored_classifiers(library, fold_of(first, second))
    (boosted,) = (model for model in models.values() if isinstance(model, Boosted))
    *log_odds, baseline = boosted.contributions(table)[0].tolist()
    contributions = [
        FeatureContribution(key, SIMILARITIES[key].label, None if np.isnan(value) else value, effect)
        for key, value, effect in zip(FEATURES, table[0].tolist(), log_odds, strict=True)
        if key in keys
    ]
    return ClassifierEvidence(
        {label: float(model.predict(table)[0]) for label, model in models.items()},
        sorted(contributions, key=lambda contribution: -abs(contribution.log_odds)),
        baseline,
    )


def likely_kinds(library: Library, first: int, second: int, top: int = 3) -> list[LikelyKind]:
    """Predicted without the pair's own record. Empty on a library that has no typed records."""
    if not library.has("kinds"):
        return []
    model = stored_kinds(library)
    names = sorted((library.names[first], library.names[second]))
    shares = model.shares(library.index[names[0]], library.index[names[1]])
    kinds = []
    for direction, kind in likeliest(shares, top):
        sentence = model.sentences[kind].format(first=names[direction], second=names[1 - direction])
        kinds.append(LikelyKind(sentence[0].upper() + sentence[1:], float(shares[direction, kind])))
    return kinds
