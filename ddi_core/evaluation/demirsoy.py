"""The experiment of Demirsoy 2023: 22 drugs against every drug that has all eight similarities."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.metrics import cohen_kappa_score, confusion_matrix
from sklearn.model_selection import StratifiedKFold

from ddi_core.clinical import Drug
from ddi_core.errors import InputError
from ddi_core.evaluation.metrics import mean_and_spread
from ddi_core.evaluation.published import DEMIRSOY
from ddi_core.evaluation.regression import Regression, box_tidwell
from ddi_core.evaluation.results import Table
from ddi_core.evaluation.splits import PAIRS, hide_pairs
from ddi_core.models.baseline import partner_counts
from ddi_core.models.classifiers import (
    CLASSIFIERS,
    FEATURES,
    Boosted,
    pair_table,
    transformed,
)
from ddi_core.models.ensemble import Ensemble
from ddi_core.models.inputs import Matrices
from ddi_core.models.propagation import LabelPropagation
from ddi_core.models.validation import validated_cutoff, visible_pairs
from ddi_core.progress import Progress, portion, silent
from ddi_core.sources import ogb
from ddi_core.sources.catalogue import Files

FILES = ogb.FILES
STUDIED = (
    *("fluvoxamine", "fluconazole", "ticlopidine", "metoprolol", "amitriptyline", "atenolol", "omeprazole"),
    *("imipramine", "fluoxetine", "nortriptyline", "voriconazole", "bisoprolol", "efavirenz", "esomeprazole"),
    *("deferoxamine", "clopidogrel", "aspirin", "moclobemide", "clomipramine", "pancuronium", "etravirine"),
    "apixaban",
)
TEST_SHARE, FOLDS = 0.2, 10

# What the paper's text reports.
PUBLISHED_BOX_TIDWELL = {"atc": "<2e-16", "target": "<2e-16", "enzyme": "<2e-16", "disease": "0.01747"}
PUBLISHED_RANKS = {"enzyme": 1, "target": 2, "atc": 8}
TERMS = {"atc": "ln(atc + 0.0001)", "target": "target²", "enzyme": "enzyme²", "disease": "disease²"}


class Study(NamedTuple):
    similarities: Matrices
    pair_features: Matrices
    labels: np.ndarray  # NaN, except in the rows and columns of the studied drugs
    studied: int


class Outcome(NamedTuple):
    truth: np.ndarray
    decisions: np.ndarray


def run_demirsoy(
    drugs: Sequence[Drug],
    similarities: Matrices,
    files: Files,
    repeats: int = 5,
    progress: Progress = silent,
    pair_features: Matrices | None = None,
) -> list[Table]:
    """`drugs` and the n x n matrices are the full library's."""
    study = select(drugs, similarities, pair_features or {}, *ogb.read_interactions(files))
    pairs = visible_pairs(study.labels)
    table, truth = pair_table(study.similarities, *pairs).astype(float), study.labels[pairs]
    held_out = _hold_out(study, repeats, portion(progress, 0, 0.6))
    folded = _cross_validate(table, truth, portion(progress, 0.6, 1))
    return [
        _overview(study, truth),
        Table(
            f"{TEST_SHARE:.0%} of the pairs held out",
            _performance(held_out, DEMIRSOY),
            f"Splits: {repeats}. Every model has the same training pairs. The three classifiers see a "
            "pair's eight similarities; propagation and the ensemble see all the library's similarities and "
            "which training pairs interact. Probabilities decide at 0.5, and scores at their best F1 on "
            "training pairs.",
        ),
        Table(
            "Confusion matrices of the first split",
            [_confusion(name, runs[0]) for name, runs in held_out.items()],
        ),
        Table(f"{FOLDS}-fold cross-validation", _performance(folded, {})),
        _correlations(table),
        *_regression(table, truth),
        _importances(table, truth),
    ]


def select(
    drugs: Sequence[Drug],
    similarities: Matrices,
    pair_features: Matrices,
    ids: list[str],
    interacts: np.ndarray,
) -> Study:
    """The drugs that have all eight similarities and are among the DrugBank `ids` of `interacts`."""
    if absent := [key for key in FEATURES if key not in similarities]:
        raise InputError(f"This experiment needs similarities that the library lacks: {', '.join(absent)}.")
    row_of = {code: row for row, code in enumerate(ids)}
    rows = [next((row_of[code] for code in drug.drugbank if code in row_of), -1) for drug in drugs]
    complete = np.isfinite([similarities[key].diagonal() for key in FEATURES]).all(axis=0)
    kept = np.flatnonzero(complete & (np.array(rows) >= 0))
    studied = np.isin([drugs[drug].name for drug in kept.tolist()], STUDIED)
    labels = np.where(studied[:, None] | studied, interacts[np.ix_(*[np.take(rows, kept)] * 2)], np.nan)
    np.fill_diagonal(labels, np.nan)

    def narrowed(matrices: Matrices) -> Matrices:
        return {key: matrix[np.ix_(kept, kept)] for key, matrix in matrices.items()}

    return Study(
        narrowed(similarities), narrowed(pair_features), labels.astype(np.float32), int(studied.sum())
    )


def _hold_out(study: Study, repeats: int, progress: Progress) -> dict[str, list[Outcome]]:
    outcomes = defaultdict(list)
    for seed in range(repeats):
        progress(f"Split {seed + 1} of {repeats}", seed / repeats)
        train, tests = hide_pairs(study.labels, TEST_SHARE, seed)
        seen, test = visible_pairs(train), tests[PAIRS]
        decisions = _classify(
            pair_table(study.similarities, *seen), train[seen], pair_table(study.similarities, *test)
        )
        counts = partner_counts(train)
        decisions["Partner counts"] = counts[test] >= validated_cutoff(train, counts)
        propagation = LabelPropagation().fit(study.similarities, train)
        decisions["Label propagation"] = propagation.scores_[test] >= propagation.cutoff_
        ensemble = Ensemble().fit(study.similarities, train, pair_features=study.pair_features, wanted=test)
        decisions["Ensemble"] = ensemble.scores_[test] >= 0.5
        for name, decided in decisions.items():
            outcomes[name].append(Outcome(study.labels[test] == 1, decided))
    return outcomes


def _cross_validate(table: np.ndarray, truth: np.ndarray, progress: Progress) -> dict[str, list[Outcome]]:
    outcomes = defaultdict(list)
    for fold, (train, test) in enumerate(
        StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(table, truth)
    ):
        progress(f"Fold {fold + 1} of {FOLDS}", fold / FOLDS)
        for name, decided in _classify(table[train], truth[train], table[test]).items():
            outcomes[name].append(Outcome(truth[test] == 1, decided))
    return outcomes


def _classify(table: np.ndarray, truth: np.ndarray, asked: np.ndarray) -> dict[str, np.ndarray]:
    return {
        name: classifier.fit(table, truth).predict(asked) >= 0.5 for name, classifier in CLASSIFIERS.items()
    }


def agreement(outcome: Outcome) -> dict[str, float]:
    (true_no, false_yes), (false_no, true_yes) = confusion_matrix(*outcome)
    return {
        "accuracy": (true_yes + true_no) / len(outcome.truth),
        "F1": 2 * true_yes / (2 * true_yes + false_yes + false_no),
        "kappa": cohen_kappa_score(*outcome),
        "sensitivity": true_yes / (true_yes + false_no),
        "specificity": true_no / (true_no + false_yes),
    }


def _performance(
    outcomes: Mapping[str, list[Outcome]], published: Mapping[str, Mapping[str, float]]
) -> list[dict[str, object]]:
    rows: list[dict[str, object]] = []
    for name, runs in outcomes.items():
        measured = [agreement(run) for run in runs]
        row: dict[str, object] = {"model": name}
        for measure in measured[0]:
            row[measure] = mean_and_spread([values[measure] for values in measured])
            if any(measure in values for values in published.values()):
                row[f"published {measure}"] = published.get(name, {}).get(measure)
        rows.append(row)
    return rows


def _confusion(name: str, outcome: Outcome) -> dict[str, object]:
    cells = ("true negatives", "false positives", "false negatives", "true positives")
    return {"model": name, **dict(zip(cells, confusion_matrix(*outcome).ravel().tolist(), strict=True))}


def _overview(study: Study, truth: np.ndarray) -> Table:
    rows = [
        {"what": "studied drugs", "here": study.studied, "published": 22},
        {"what": "partners", "here": len(study.labels), "published": 841},
        {"what": "pairs", "here": len(truth), "published": 18_249},
    ]
    note = f"The labels are DrugBank's, as ogbl-ddi. {truth.mean():.1%} of the pairs interact."
    return Table("Demirsoy 2023: the pairs", rows, note)


def _correlations(table: np.ndarray) -> Table:
    matrix = np.corrcoef(table, rowvar=False).round(2).tolist()
    rows = [
        {"feature": key, **dict(zip(FEATURES, row, strict=True))}
        for key, row in zip(FEATURES, matrix, strict=True)
    ]
    return Table(
        "Feature correlations", rows, "Published: 0.44 for pathway with disease, 0.38 for enzyme with ppi."
    )


def _regression(table: np.ndarray, truth: np.ndarray) -> list[Table]:
    fit = Regression.fit(transformed(table), truth)
    terms = ["intercept", *(TERMS.get(key, key) for key in FEATURES)]
    coefficients = [
        {"term": term, "coefficient": float(coefficient), "standard error": float(error), "p": _p_value(p)}
        for term, coefficient, error, p in zip(terms, fit.coefficients, fit.errors, fit.p_values, strict=True)
    ]
    linearity = [
        {"feature": key, "p": _p_value(p), "published p": PUBLISHED_BOX_TIDWELL.get(key)}
        for key, p in zip(FEATURES, box_tidwell(table, truth), strict=True)
    ]
    diagnostics = [
        {"what": "Nagelkerke's R²", "here": fit.nagelkerke, "published": 0.2199},
        {"what": "largest Cook's distance", "here": float(fit.cooks_distances.max()), "published": None},
    ]
    return [
        Table("Logistic regression on all pairs", coefficients, "The paper found every term significant."),
        Table(
            "Box-Tidwell test of linearity",
            linearity,
            "A small p says that the log-odds bend with the feature.",
        ),
        Table(
            "Regression diagnostics",
            diagnostics,
            "The paper found no influential pair; a distance above 1 marks one.",
        ),
    ]


def _importances(table: np.ndarray, truth: np.ndarray) -> Table:
    ranked = sorted(
        zip(Boosted.fit(table, truth).importances().tolist(), FEATURES, strict=True), reverse=True
    )
    rows = [
        {"feature": key, "share of gain": share, "rank": rank, "published rank": PUBLISHED_RANKS.get(key)}
        for rank, (share, key) in enumerate(ranked, 1)
    ]
    return Table("XGBoost's feature importances", rows)


def _p_value(p: float) -> str:
    return "<2e-16" if p < 2e-16 else f"{p:.3g}"
