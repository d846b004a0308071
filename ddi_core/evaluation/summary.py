"""What a library stores about its own models, measured on the pairs that their training held out."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ddi_core.evaluation.library import BASELINE, ENSEMBLE, NEIGHBOUR, PROPAGATION, classifier_scores
from ddi_core.evaluation.metrics import calibration, curves, histogram, measure
from ddi_core.evaluation.splits import ONE_NEW, PAIRS, TWO_NEW
from ddi_core.models.baseline import partner_counts
from ddi_core.models.ensemble import Ensemble, joined
from ddi_core.models.inputs import Matrices
from ddi_core.models.neighbours import mean_similarity, nearest_partner
from ddi_core.models.normalisation import mix
from ddi_core.models.propagation import LabelPropagation, influence, propagate
from ddi_core.models.validation import concatenated, validation_pairs, without

CASES = (PAIRS, ONE_NEW, TWO_NEW)  # by the number of new drugs
NOTE = (
    "The table and curves come from one fold of the ensemble's cross-fitting: a tenth of the pairs, or an "
    "eighth of the drugs, hidden from every model. Source weights and calibration were fitted on all folds. "
    "`ddi evaluate library` refits everything on fresh splits."
)


def summarise_models(
    similarities: Matrices, labels: np.ndarray, propagation: LabelPropagation, ensemble: Ensemble
) -> dict[str, Any]:
    """Every model's figures and curves, and the ensemble's calibration, decision and importances."""
    tests = [ensemble.folds_[count][0] for count in range(len(CASES))]
    pairs_hidden = without(labels, tests[0].pairs)
    drugs_hidden = labels.copy()
    drugs_hidden[tests[1].hidden_drugs] = drugs_hidden[:, tests[1].hidden_drugs] = np.nan
    # The classifiers learn from a small sample anyway, so one fit can hide all three tests.
    wanted = concatenated([test.pairs for test in tests])
    classified = classifier_scores(similarities, without(drugs_hidden, tests[0].pairs), wanted)
    similarity = mean_similarity(similarities)
    of_pairs, of_drugs = (
        {
            BASELINE: partner_counts(train),
            NEIGHBOUR: nearest_partner(similarity, train == 1),
            PROPAGATION: propagate(propagation.influence_, train == 1),
            **classified,
        }
        for train in (pairs_hidden, drugs_hidden)
    )
    summary: dict[str, Any] = {"models": [], "calibration": {}, "note": NOTE}
    for count, (case, test) in enumerate(zip(CASES, tests, strict=True)):
        truth = labels[test.pairs]
        scores = {name: matrix[test.pairs] for name, matrix in (of_drugs if count else of_pairs).items()}
        scores[ENSEMBLE] = test.probability
        sizes = {"positives": float(truth.mean()), "pairs": len(truth)}
        summary["models"] += [
            {"model": name, "hidden": case, **measure(truth, values), **sizes}
            for name, values in scores.items()
        ]
        pairs, probability = joined(ensemble.folds_[count])
        summary["calibration"][case] = calibration(labels[pairs], probability)
        if case == PAIRS:
            summary["curves"] = {name: curves(truth, values) for name, values in scores.items()}
            summary["histogram"] = histogram(labels[pairs], probability)
            summary["decision"] = _decision(labels[pairs], probability, ensemble.cutoff_)
    return summary | {"importances": ensemble.importances_}


def summarise_propagation(
    graphs: Mapping[str, csr_array], labels: np.ndarray, model: LabelPropagation
) -> dict[str, Any]:
    """Its parameters and curves, and each source's worth: the AUPR that is lost without that source."""
    pairs = validation_pairs(labels)
    truth, scores = labels[pairs], model.scores_[pairs]
    figures = measure(truth, scores)
    worth = {}
    for source in graphs:
        others = [name for name in graphs if name != source]
        mixture = mix([graphs[name] for name in others], np.array([model.weights_[name] for name in others]))
        reduced = propagate(influence(mixture, model.mu_), labels == 1)
        worth[source] = figures["AUPR"] - measure(truth, reduced[pairs])["AUPR"]
    return {
        "mu": model.mu_,
        "delta": model.delta_,
        "cutoff": model.cutoff_,
        **figures,
        "weights": model.weights_,
        "worth": worth,
        "curves": curves(truth, scores),
        "histogram": histogram(truth, scores),
    }


def _decision(truth: np.ndarray, probability: np.ndarray, cutoff: float) -> dict[str, float]:
    passed = truth[probability >= cutoff]
    return {"cutoff": cutoff, "precision": float(passed.mean()), "recall": float(passed.sum() / truth.sum())}
