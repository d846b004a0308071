"""The hold-out experiments of Zhang 2015, on the authors' own matrices."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from ddi_core.evaluation import published
from ddi_core.evaluation.library import BASELINE, ENSEMBLE
from ddi_core.evaluation.metrics import calibration_error, mean_and_spread, measure
from ddi_core.evaluation.results import Table
from ddi_core.evaluation.splits import DRUGS, HOLD_OUTS, ONE_NEW, PAIRS, TWO_NEW
from ddi_core.models.baseline import partner_counts
from ddi_core.models.ensemble import Ensemble
from ddi_core.models.inputs import Matrices
from ddi_core.models.neighbours import nearest_partner
from ddi_core.models.normalisation import bistochastic
from ddi_core.models.propagation import LabelPropagation
from ddi_core.models.threads import one_thread
from ddi_core.models.validation import concatenated, pairs_where, visible_pairs
from ddi_core.progress import Progress, silent

SHARES = published.ZHANG_SHARES
NAMES = {"chemical": "Chemical", "label": "LabelSE", "offlabel": "OffLabelSE"}  # as in the paper's tables
ALL_SOURCES = "LP-AllSim"
ENSEMBLE_REPEATS = 5  # beyond the first share, which gives the headline figures and gets every split
ALL_NEGATIVES = "AUPR against all non-interacting pairs"

# By figure and test, then by method or source, then by share held out: a value for each repeat.
Runs = dict[tuple[str, str], dict[str, dict[float, list[float]]]]


@one_thread()
def run_zhang(
    similarities: Matrices, labels: np.ndarray, repeats: int, progress: Progress = silent
) -> list[Table]:
    """Tables 1 to 3 for hidden pairs and hidden drugs, and each similarity used directly as the score."""
    runs = _hold_out(similarities, labels, repeats, progress)
    splits = f"Splits: {repeats}; for the ensemble beyond {SHARES[0]:.0%}, {min(repeats, ENSEMBLE_REPEATS)}."
    counted = f"Only hidden pairs are counted; {np.nanmean(labels):.1%} of all pairs interact."

    def table(title: str, figure: str, test: str, paper: Mapping[str, Sequence[float]], note: str) -> Table:
        return Table(title, _rows(runs[figure, test], paper), f"{splits} {note}".strip())

    tables = []
    protocols = {
        PAIRS: "The paper's figures match this hold-out, although its text describes hiding drugs.",
        DRUGS: "The paper's text describes this hold-out. It counts pairs of two hidden drugs too.",
    }
    for test, protocol in protocols.items():
        tables += [
            table(f"Table 1: AUROC, {test} hidden", "AUROC", test, published.ZHANG_AUROC, protocol),
            table(f"Table 2: AUPR, {test} hidden", "AUPR", test, published.ZHANG_AUPR, counted),
            table(f"Table 3: source weights, {test} hidden", "weight", test, published.ZHANG_WEIGHTS, ""),
        ]
    note = "The hidden interactions against every pair that does not interact, hidden or not."
    tables.append(table(f"{ALL_NEGATIVES}, pairs hidden", ALL_NEGATIVES, PAIRS, published.ZHANG_AUPR, note))
    for test, figure in product((ONE_NEW, TWO_NEW), ("AUROC", "AUPR")):
        tables.append(table(f"{figure}, {test}", figure, test, {}, "A part of the hold-out of drugs."))
    note = "Expected calibration error over ten equal bins."
    tables.append(table("The ensemble's calibration", "calibration", ENSEMBLE, {}, note))
    return [*tables, similarity_alone(similarities, labels)]


def similarity_alone(similarities: Matrices, labels: np.ndarray) -> Table:
    pairs = visible_pairs(labels)
    rows = [
        {
            "source": name,
            "AUROC": round(measure(labels[pairs], matrix[pairs])["AUROC"], 4),
            "paper": published.ZHANG_SIMILARITY_ALONE[name],
        }
        for name, matrix in similarities.items()
    ]
    return Table("Similarity alone as the score", rows, "All pairs, with no training.")


def _hold_out(similarities: Matrices, labels: np.ndarray, repeats: int, progress: Progress) -> Runs:
    runs: Runs = defaultdict(lambda: defaultdict(lambda: defaultdict(list)))
    graphs = {name: bistochastic(matrix) for name, matrix in similarities.items()}
    negatives = pairs_where(labels == 0)
    settings = list(product(range(repeats), HOLD_OUTS, SHARES))
    for done, (seed, hidden, share) in enumerate(settings):
        progress(f"Split {seed + 1} of {repeats}, {share:.0%} of {hidden} hidden", done / len(settings))
        train, tests = HOLD_OUTS[hidden](labels, share, seed)
        scores = {
            f"NN-{NAMES[name]}": nearest_partner(each, train == 1) for name, each in similarities.items()
        }
        for name, graph in graphs.items():
            scores[f"LP-{NAMES[name]}"] = LabelPropagation().fit_graphs({name: graph}, train).scores_
        combined = LabelPropagation().fit_graphs(graphs, train)
        scores |= {ALL_SOURCES: combined.scores_, BASELINE: partner_counts(train)}
        for name, weight in combined.weights_.items():
            runs["weight", hidden][name][share].append(weight)
        if seed < ENSEMBLE_REPEATS or share == SHARES[0]:
            scores[ENSEMBLE] = Ensemble().fit(similarities, train, wanted=tests[hidden]).scores_
            for test, pairs in tests.items():
                error = calibration_error(labels[pairs], scores[ENSEMBLE][pairs])
                runs["calibration", ENSEMBLE][test][share].append(error)
        for (test, pairs), (method, matrix) in product(tests.items(), scores.items()):
            for figure, value in measure(labels[pairs], matrix[pairs]).items():
                runs[figure, test][method][share].append(value)
        if hidden == PAIRS:
            pairs = concatenated([pairs_where((labels == 1) & np.isnan(train)), negatives])
            for method, matrix in scores.items():
                runs[ALL_NEGATIVES, PAIRS][method][share].append(
                    measure(labels[pairs], matrix[pairs])["AUPR"]
                )
    return runs


def _rows(
    measured: Mapping[str, Mapping[float, list[float]]], paper: Mapping[str, Sequence[float]]
) -> list[dict[str, str]]:
    """A row for each method, with the paper's row under it where there is one."""
    rows = []
    for name, by_share in measured.items():
        versions = {"measured": [mean_and_spread(by_share[share]) for share in by_share]}
        if name in paper:
            versions["paper"] = [f"{paper[name][SHARES.index(share)]:.4f}" for share in by_share]
        for origin, cells in versions.items():
            columns = {f"{share:.0%}": cell for share, cell in zip(by_share, cells, strict=True)}
            rows.append({"name": name, "figures": origin, **columns})
    return rows
