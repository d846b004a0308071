"""Every model on a library's own labels, on the same splits."""

from collections import defaultdict

import numpy as np

from ddi_core.evaluation.metrics import calibration_error, mean_and_spread, measure
from ddi_core.evaluation.results import Table
from ddi_core.evaluation.splits import HOLD_OUTS
from ddi_core.models.baseline import partner_counts
from ddi_core.models.classifiers import CLASSIFIERS, pair_table
from ddi_core.models.ensemble import Ensemble
from ddi_core.models.inputs import Matrices
from ddi_core.models.neighbours import NearestNeighbour
from ddi_core.models.propagation import LabelPropagation
from ddi_core.models.threads import one_thread
from ddi_core.models.validation import Pairs, validation_pairs
from ddi_core.progress import Progress, silent

BASELINE, NEIGHBOUR, PROPAGATION = "Partner counts", "Nearest neighbour", "Label propagation"
ENSEMBLE = "Ensemble"
HIDDEN_SHARE = 0.15
CLASSIFIER_PAIRS_A_DRUG = 20


@one_thread()
def compare_models(
    similarities: Matrices,
    labels: np.ndarray,
    pair_features: Matrices,
    repeats: int,
    progress: Progress = silent,
) -> list[Table]:
    """One table for hidden pairs, and for hidden drugs one in all, one with one new drug and one with two."""
    found: dict[str, dict[str, list[dict[str, float]]]] = defaultdict(lambda: defaultdict(list))
    positives = defaultdict(list)
    for seed in range(repeats):
        for step, (hidden, hide) in enumerate(HOLD_OUTS.items()):
            progress(f"Split {seed + 1} of {repeats}, {hidden} hidden", (seed + step / 2) / repeats)
            train, tests = hide(labels, HIDDEN_SHARE, seed)
            scores = {
                BASELINE: partner_counts(train),
                NEIGHBOUR: NearestNeighbour().fit(similarities, train).scores_,
                PROPAGATION: LabelPropagation().fit(similarities, train).scores_,
                **classifier_scores(similarities, train, tests[hidden]),
                ENSEMBLE: Ensemble().fit(similarities, train, pair_features, tests[hidden]).scores_,
            }
            for test, pairs in tests.items():
                truth = labels[pairs]
                positives[test].append(truth.mean())
                for model, matrix in scores.items():
                    figures = measure(truth, matrix[pairs])
                    if model in (*CLASSIFIERS, ENSEMBLE):
                        figures["calibration error"] = calibration_error(truth, matrix[pairs])
                    found[test][model].append(figures)
    return [
        Table(
            f"{HIDDEN_SHARE:.0%} hidden: {test}",
            [{"model": model} | _summary(runs) for model, runs in models.items()],
            f"Splits: {repeats}. Only hidden pairs are counted, and {np.mean(positives[test]):.1%} of them "
            "interact. Calibration error is given for the models that state a probability.",
        )
        for test, models in found.items()
    ]


def classifier_scores(similarities: Matrices, train: np.ndarray, wanted: Pairs) -> dict[str, np.ndarray]:
    """The three classifiers, trained on a sample of `train`: n x n, filled in for the wanted pairs."""
    pairs = validation_pairs(train, CLASSIFIER_PAIRS_A_DRUG * len(train))
    table, asked = pair_table(similarities, *pairs), pair_table(similarities, *wanted)
    scores = {name: np.full_like(train, np.nan) for name in CLASSIFIERS}
    for name, classifier in CLASSIFIERS.items():
        scores[name][wanted] = classifier.fit(table, train[pairs]).predict(asked)
    return scores


def _summary(runs: list[dict[str, float]]) -> dict[str, str]:
    return {
        figure: mean_and_spread([run[figure] for run in runs]) if figure in runs[0] else ""
        for figure in ("AUROC", "AUPR", "calibration error")
    }
