"""The Models page's tabs, all drawn from the evaluation that the library stored when it was built."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from ddi_core.evaluation import published
from ddi_core.figures import readings, scores
from ddi_core.figures.readings import BASELINE, ENSEMBLE
from ddi_core.library.bases import GRADED, TWOSIDES
from ddi_core.similarity.registry import SIMILARITIES
from ddi_core.similarity.roles import PAIR_FEATURES
from pages.widgets import charts, controls, session, tables, url

ZHANG_BEST = {"Nearest neighbour": "NN-OffLabelSE", "Label propagation": "LP-AllSim"}
CASES = {"pairs": "Both drugs known", "one new drug": "One new drug", "two new drugs": "Two new drugs"}


def accuracy() -> None:
    library, evaluation = session.library(), _evaluation()
    hint = "A new drug is one whose records were all hidden, as for a drug that no source has graded yet."
    case = url.switch("Hidden pairs with", CASES, "hidden", help=hint)
    rows = [row for row in evaluation["models"] if row["hidden"] == case]
    rows.sort(key=lambda row: -row["AUPR"])
    left, right = charts.side_by_side(2)
    with left:
        charts.show(
            scores.bars({row["model"]: row["AUPR"] for row in rows}, "AUPR: 1 is perfect", ".3f"),
            "Finding hidden interactions" if library.is_full else "Agreement with the built-in rules",
            readings.accuracy(rows),
        )
    with right:
        tables.plain(
            [{name: row[name] for name in ("model", "AUROC", "AUPR")} for row in rows],
            "accuracy",
            f"On {rows[0]['pairs']:,} hidden pairs",
            "AUROC is the chance that an interaction outscores a pair that is not one. AUPR is the share of "
            "flags that are right, averaged over cutoffs. Partner counts is the baseline.",
        )
    st.caption(evaluation["note"])


def curves() -> None:
    found = _evaluation()["curves"]
    roc, precision = (
        {model: drawn[kind] for model, drawn in found.items()} for kind in ("roc", "precision_recall")
    )
    left, right = charts.side_by_side(2)
    with left:
        figure = scores.curves(roc, "false_positive_rate", "true_positive_rate", diagonal=True)
        charts.show(figure, "Found against false alarms (ROC)", readings.roc(roc[ENSEMBLE]))
    with right:
        figure = scores.curves(precision, "recall", "precision")
        charts.show(figure, "Precision against recall", readings.precision_recall(precision[ENSEMBLE]))


def calibration() -> None:
    evaluation = _evaluation()
    cases = {CASES[case]: evaluation["calibration"][case] for case in reversed(CASES)}
    left, right = charts.side_by_side(2)
    with left:
        figure = scores.curves(cases, "predicted", "observed", diagonal=True)
        charts.show(figure, "Can the ensemble's probability be believed?", readings.calibration(cases))
    with right:
        decision = evaluation["decision"]
        charts.distribution(
            evaluation["histogram"], "Where the probabilities fall", "Probability", decision["cutoff"]
        )
        st.markdown(readings.decision(decision))


def cutoffs() -> None:
    evaluation = _evaluation()
    base = evaluation["bases"][controls.evidence()]
    models = {
        "Label propagation": (base["curves"]["f1"], base["cutoff"]),
        ENSEMBLE: (evaluation["curves"][ENSEMBLE]["f1"], evaluation["decision"]["cutoff"]),
    }
    for place, (model, (curve, cutoff)) in zip(charts.side_by_side(2), models.items(), strict=True):
        with place:
            figure = scores.curves({model: curve}, "cutoff", "f1", cutoff=cutoff)
            charts.show(figure, f"{model}: F1 against the cutoff", readings.f1(curve, cutoff))


def weights() -> None:
    library = session.library()
    base = _evaluation()["bases"][controls.evidence()]
    learned = _named(base["weights"])
    losses = {name: _named(base["worth"])[name] for name in learned}
    importances = _named(library.document("classifiers")["importances"])
    first, second, third = charts.side_by_side(3)
    with first:
        figure = scores.bars(learned, "Share of the mixture", ".0%")
        charts.show(figure, "Propagation's learned weights", readings.shares(learned, "Propagation"))
    with second:
        charts.show(
            scores.bars(losses, "AUPR lost", "+.4f"), "Cost of leaving one out", readings.worth(losses)
        )
    with third:
        figure = scores.bars(importances, "Share of the gain", ".0%")
        charts.show(figure, "XGBoost's importances", readings.shares(importances, "XGBoost"))
    absent = [source.label for key, source in SIMILARITIES.items() if key not in base["weights"]]
    st.caption(
        f"On this evidence propagation reaches AUROC {base['AUROC']:.3f} and AUPR {base['AUPR']:.3f}, with "
        f"μ = {base['mu']:g}. XGBoost uses only the second paper's similarities, and never TWOSIDES."
        + f" Absent from this library: {', '.join(absent)}."
        * bool(absent)
    )
    rows = [
        {"source": name, "weight": weight, "aupr_lost": losses[name], "xgboost_gain": importances.get(name)}
        for name, weight in learned.items()
    ]
    tables.download(rows, "source-weights")


def features() -> None:
    stored = session.library().document("classifiers")
    labels, matrix = [SIMILARITIES[key].label for key in stored["features"]], stored["correlations"]
    importances = _named(_evaluation()["importances"])
    left, right = charts.side_by_side(2)
    with left:
        figure = scores.bars(importances, "Share of the gain", ".1%")
        charts.show(
            figure, "What the ensemble uses", readings.shares(importances, "With both drugs known, it")
        )
        st.caption(
            "Similar partners, low-rank completion and partner rate are read from the other known pairs: "
            "drugs that share many partners tend to share more."
        )
    with right:
        figure = scores.correlations(labels, matrix)
        charts.show(figure, "How the similarities correlate", readings.correlations(labels, matrix))


def papers() -> None:
    library, evaluation = session.library(), _evaluation()
    ours = {row["model"]: row for row in evaluation["models"] if row["hidden"] == "pairs"}
    here = controls.evidence_names(library)
    st.warning(
        "The papers' figures were measured on other data, so they cannot be ranked against ours. "
        "`ddi evaluate zhang` and `ddi evaluate demirsoy` rerun each paper's own experiment."
    )

    def row(model: str, data: str, figures: Mapping[str, Any], names: Sequence[str]) -> dict[str, Any]:
        return {"model": model, "measured on": data} | {name: figures.get(name) for name in names}

    areas, rows = ("AUROC", "AUPR"), []
    for model, method in ZHANG_BEST.items():
        figures = {"AUROC": published.ZHANG_AUROC[method][0], "AUPR": published.ZHANG_AUPR[method][0]}
        rows.append(row(model, f"Published ({method}): the paper's TWOSIDES pairs", figures, areas))
        rows.append(row(model, f"Here: {here[GRADED]}", ours[model], areas))
    if TWOSIDES in here:
        rows.append(row("Label propagation", f"Here: {here[TWOSIDES]}", evaluation["bases"][TWOSIDES], areas))
    rows += [row(model, f"Here: {here[GRADED]}", ours[model], areas) for model in (BASELINE, ENSEMBLE)]
    note = f"The paper's best method of each kind, with {published.ZHANG_SHARES[0]:.0%} held out."
    tables.plain(
        rows,
        "zhang",
        "Zhang 2015: label propagation",
        f"{note} Ours are on hidden pairs of known drugs. {BASELINE} is the baseline.",
    )

    names, rows = ("F1", "accuracy", "kappa", "AUROC"), []
    for model in *published.DEMIRSOY, BASELINE, ENSEMBLE:
        if model in published.DEMIRSOY:
            rows.append(row(model, "Published: the paper's DrugBank pairs", published.DEMIRSOY[model], names))
        best = max(evaluation["curves"][model]["f1"]["f1"])
        rows.append(row(model, f"Here: {here[GRADED]}", ours[model] | {"F1": best}, names))
    note = (
        f"Our F1 is at its best cutoff. F1 falls as interactions get rarer, and here they are "
        f"{ours[ENSEMBLE]['positives']:.0%} of the pairs. A blank was not reported or not measured."
    )
    tables.plain(rows, "demirsoy", "Demirsoy 2023: three classifiers", note)


def _evaluation() -> dict[str, Any]:
    return session.library().document("evaluation")


def _named(values: Mapping[str, float]) -> dict[str, float]:
    """By label, the largest first."""
    labels = {key: source.label for key, source in SIMILARITIES.items()} | PAIR_FEATURES
    return {
        labels.get(key, key.capitalize()): values[key] for key in sorted(values, key=lambda key: -values[key])
    }
