"""How good scores are. Each function takes the truth (1 or 0) and the scores of the same pairs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.metrics import average_precision_score, precision_recall_curve, roc_auc_score, roc_curve

from ddi_core.models.validation import f1_curve

CURVE_POINTS = 120
CALIBRATION_BINS = 10
HISTOGRAM_BINS = 40


def measure(truth: np.ndarray, scores: np.ndarray) -> dict[str, float]:
    """The areas under the ROC and precision-recall curves, the latter as average precision."""
    return {
        "AUROC": float(roc_auc_score(truth, scores)),
        "AUPR": float(average_precision_score(truth, scores)),
    }


def calibration(truth: np.ndarray, probability: np.ndarray) -> dict[str, Any]:
    """The mean probability, the share that interacts and the count in each occupied tenth of [0, 1].

    `error` is the expected calibration error: the mean gap between the first two, weighted by count.
    """
    bins = np.minimum(probability * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    counts = np.bincount(bins)
    used = counts > 0
    predicted, observed = (np.bincount(bins, values)[used] / counts[used] for values in (probability, truth))
    return {
        "predicted": _listed(predicted),
        "observed": _listed(observed),
        "pairs": counts[used].tolist(),
        "error": float(np.average(np.abs(predicted - observed), weights=counts[used])),
    }


def calibration_error(truth: np.ndarray, probability: np.ndarray) -> float:
    return calibration(truth, probability)["error"]


def curves(truth: np.ndarray, scores: np.ndarray) -> dict[str, dict[str, list[float]]]:
    """ROC, precision against recall, and F1 against the cutoff, thinned for drawing."""
    false_rate, true_rate, _ = roc_curve(truth, scores)
    precision, recall, _ = precision_recall_curve(truth, scores)
    cutoffs, f1 = f1_curve(truth, scores)
    return {
        "roc": _thinned(false_positive_rate=false_rate, true_positive_rate=true_rate),
        "precision_recall": _thinned(recall=recall[-2::-1], precision=precision[-2::-1]),
        "f1": _thinned(cutoff=cutoffs, f1=f1),
    }


def histogram(truth: np.ndarray, scores: np.ndarray) -> dict[str, list[float]]:
    """Counts of known interactions and of other pairs, in equal bins from 0 to the highest score."""
    edges = np.linspace(0, float(scores.max()) or 1, HISTOGRAM_BINS + 1)
    known, unknown = (np.histogram(scores[truth == value], edges)[0].tolist() for value in (1, 0))
    return {"edges": _listed(edges), "known": known, "unknown": unknown}


def mean_and_spread(values: Sequence[float] | np.ndarray) -> str:
    """The mean, with the standard deviation when there are several values."""
    mean = f"{np.mean(values):.4f}"
    return f"{mean} ± {np.std(values, ddof=1):.4f}" if len(values) > 1 else mean


def _thinned(**axes: np.ndarray) -> dict[str, list[float]]:
    """Points evenly spaced along the curve, so that its steep parts keep their shape."""
    steps = sum(
        np.abs(np.diff(values, prepend=values[0])) / (np.ptp(values) or 1) for values in axes.values()
    )
    travelled = np.cumsum(steps)
    kept = np.unique(np.searchsorted(travelled, np.linspace(0, travelled[-1], CURVE_POINTS)))
    return {name: _listed(values[kept]) for name, values in axes.items()}


def _listed(values: np.ndarray) -> list[float]:
    return values.astype(float).round(5).tolist()
