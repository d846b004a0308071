"""What to take from each chart of the models, in sentences worked out from the chart's own numbers."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

Figures = Mapping[str, Any]
BASELINE, ENSEMBLE = "Partner counts", "Ensemble"


def accuracy(rows: Sequence[Figures]) -> str:
    """`rows` are every model's figures for one kind of hidden data."""
    best = max(rows, key=lambda row: row["AUPR"])
    baseline = next(row for row in rows if row["model"] == BASELINE)
    beaten = sum(row["AUPR"] < baseline["AUPR"] for row in rows)
    guess = f" Guessing would give {baseline['positives']:.3f}."
    if best is baseline:
        return f"No model beats merely counting each drug's partners ({baseline['AUPR']:.3f}).{guess}"
    return (
        f"**{best['model']}** does best, at {best['AUPR']:.3f}. Merely counting each drug's partners gives "
        f"{baseline['AUPR']:.3f}{f', which beats {beaten} of the models' * bool(beaten)}.{guess}"
    )


def roc(curve: Figures) -> str:
    found = np.interp(0.05, curve["false_positive_rate"], curve["true_positive_rate"])
    return f"At a false alarm on 5% of the other pairs, the ensemble finds {found:.1%} of the interactions."


def precision_recall(curve: Figures) -> str:
    right = np.interp(0.9, curve["recall"], curve["precision"])
    return f"When the ensemble is set to find 90% of the interactions, {right:.1%} of its flags are right."


def decision(made: Figures) -> str:
    return (
        f"At its cutoff of {made['cutoff']:.2f}, {made['precision']:.1%} of the ensemble's flags are "
        f"right and it misses {1 - made['recall']:.1%} of the interactions. "
        "A higher cutoff flags fewer pairs and misses more."
    )


def f1(curve: Figures, cutoff: float) -> str:
    cutoffs, values = np.array(curve["cutoff"]), np.array(curve["f1"])
    near = cutoffs[values >= values.max() - 0.02]
    return (
        f"F1, which balances false flags against misses, peaks at {values.max():.2f}. It is within 0.02 "
        f"of that for cutoffs from {near.min():.3f} to {near.max():.3f}. The library uses {cutoff:.3f}."
    )


def calibration(cases: Mapping[str, Figures]) -> str:
    """`cases` are named to follow "with"."""
    worst = max(cases, key=lambda case: cases[case]["error"])
    return (
        "On the diagonal, a probability can be taken at its word. The mean gap is widest with "
        f"{worst.lower()}: {100 * cases[worst]['error']:.1f} percentage points."
    )


def shares(values: Mapping[str, float], model: str) -> str:
    """`values` sum to one."""
    first = max(values, key=values.__getitem__)
    if values[first] - min(values.values()) < 0.02:
        return f"{model} leans on all {len(values)} about equally."
    unused = sum(value < 0.005 for value in values.values())
    return f"{model} leans most on **{first}** ({values[first]:.0%})" + (
        f", and hardly at all on {unused} of the {len(values)}." if unused else "."
    )


def worth(losses: Mapping[str, float]) -> str:
    first = max(losses, key=losses.__getitem__)
    spare = sum(loss < 0.0005 for loss in losses.values())
    if spare == len(losses):
        return "Any one source can be left out at next to no cost: the others stand in for it."
    return f"Leaving out **{first}** costs most: {losses[first]:.4f} of AUPR." + (
        f" For {spare} of the {len(losses)}, leaving it out costs next to nothing, or helps." * bool(spare)
    )


def correlations(labels: Sequence[str], matrix: Sequence[Sequence[float]]) -> str:
    below = np.abs(np.tril(matrix, -1))
    row, column = divmod(int(below.argmax()), len(labels))
    verdict = "largely tell the same story" if below[row, column] >= 0.7 else "still tell different stories"
    return (
        f"The most closely related are **{labels[column]}** and **{labels[row]}** "
        f"(r = {matrix[row][column]:.2f}), and they {verdict}."
    )
