"""Gradient-boosted trees that never score a row they were trained on, with calibrated output."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import xgboost
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from ddi_core.models.validation import sample

MOST_ROWS = 300_000  # for each half
CALIBRATION_ROWS = 100_000
PARAMETERS = {
    "objective": "binary:logistic",
    "learning_rate": 0.1,
    "colsample_bynode": 0.4,
    "max_bin": 64,
    "reg_lambda": 10,
}


class Rows(NamedTuple):
    names: list[str]  # what each column is drawn from; several may share a name
    values: np.ndarray  # pairs x columns

    @classmethod
    def of(cls, columns: Iterable[tuple[str, np.ndarray]]) -> "Rows":
        names, values = zip(*columns, strict=True)
        return cls(list(names), np.array(values, dtype=np.float32).T)


class CrossFitted:
    """Two boosters, one trained on the even folds and one on the odd, and Platt scaling.

    Each fold's `truth` is 1, 0 or NaN (not trained on). `held_out` has each fold's probabilities
    from the booster that did not see it. `gains` has the gain by feature name.
    """

    def __init__(self, folds: Sequence[Rows], truths: Sequence[np.ndarray], depth: int, rounds: int) -> None:
        self.boosters = [_boost(folds[half::2], truths[half::2], depth, rounds) for half in (0, 1)]
        margins = [_margin(self.boosters[1 - number % 2], rows) for number, rows in enumerate(folds)]
        self.slope, self.intercept = _platt(np.concatenate(margins), np.concatenate(truths))
        self.held_out = [self._calibrated(margin) for margin in margins]
        self.gains: Counter[str] = Counter()
        for booster in self.boosters:
            for column, gain in booster.get_score(importance_type="total_gain").items():
                self.gains[folds[0].names[int(column[1:])]] += gain

    def predict(self, rows: Rows) -> np.ndarray:
        return self._calibrated(sum(_margin(booster, rows) for booster in self.boosters) / 2)

    def _calibrated(self, margin: np.ndarray) -> np.ndarray:
        return expit(self.slope * margin + self.intercept)


def _boost(folds: Sequence[Rows], truths: Sequence[np.ndarray], depth: int, rounds: int) -> xgboost.Booster:
    values, labels = [], []
    for rows, truth in zip(folds, truths, strict=True):
        labelled = np.flatnonzero(~np.isnan(truth))
        chosen = labelled[sample(truth[labelled], MOST_ROWS // len(folds))]
        values.append(rows.values[chosen])
        labels.append(truth[chosen])
    # A blank row of each class lets training go on when a tiny problem has left a half without one.
    blank = np.full((2, len(folds[0].names)), np.nan, dtype=np.float32)
    data = xgboost.QuantileDMatrix(
        np.vstack([*values, blank]), np.concatenate([*labels, [0, 1]]), max_bin=PARAMETERS["max_bin"]
    )
    return xgboost.train(PARAMETERS | {"max_depth": depth}, data, rounds)


def _margin(booster: xgboost.Booster, rows: Rows) -> np.ndarray:
    if not len(rows.values):
        return np.zeros(0, dtype=np.float32)
    return booster.inplace_predict(rows.values, predict_type="margin").ravel()


def _platt(margin: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """The slope and intercept that turn margins into log odds. The slope never reverses their order."""
    labelled = np.flatnonzero(~np.isnan(truth))
    chosen = labelled[sample(truth[labelled], CALIBRATION_ROWS)]
    if len(set(truth[chosen])) < 2:
        return 1.0, 0.0
    fitted = LogisticRegression().fit(margin[chosen, None].astype(float), truth[chosen])
    slope, intercept = float(fitted.coef_[0, 0]), float(fitted.intercept_[0])
    return (slope, intercept) if slope > 0 else (1.0, 0.0)
