"""Learners that never score a row they were trained on, with calibrated output."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import xgboost
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from ddi_core.models.validation import sample

MOST_ROWS = 300_000  # for each half's trees
MOST_LINEAR_ROWS = 50_000
# The same as C=0.1, a parameter that scikit-learn 1.10 deprecates for one that earlier releases lack.
LINEAR_ROW_WEIGHT = 0.1
ROUNDS = 60
BINS = 64
BOOSTING = {
    "objective": "binary:logistic",
    "learning_rate": 0.17,
    "max_depth": 5,
    "colsample_bynode": 0.4,
    "max_bin": BINS,
    "reg_lambda": 10,
}


class Rows(NamedTuple):
    names: list[str]  # what each column is drawn from; several may share a name
    values: np.ndarray  # pairs x columns

    @classmethod
    def of(cls, columns: Iterable[tuple[str, np.ndarray]]) -> "Rows":
        names, values = zip(*columns, strict=True)
        return cls(list(names), np.array(values, dtype=np.float32).T)


class Blend:
    """The mean log odds of boosted trees and a logistic regression.

    Trees alone learn individual drugs by heart, since thousands of rows share each drug's features.
    """

    def __init__(self, folds: Sequence[Rows], truths: Sequence[np.ndarray]) -> None:
        chosen = [_labelled(truth, MOST_ROWS // len(folds)) for truth in truths]
        # A row of zeros for each class lets training go on when a tiny problem has left a half without one.
        blank = np.zeros((2, len(folds[0].names)), dtype=np.float32)
        values = np.vstack([*(rows.values[kept] for rows, kept in zip(folds, chosen, strict=True)), blank])
        truth = np.concatenate([*(each[kept] for each, kept in zip(truths, chosen, strict=True)), [0, 1]])
        self.trees = xgboost.train(BOOSTING, xgboost.QuantileDMatrix(values, truth, max_bin=BINS), ROUNDS)
        few = sample(truth, MOST_LINEAR_ROWS)
        self.mean, self.spread = np.nanmean(values[few], axis=0), np.nanstd(values[few], axis=0) + 1e-6
        self.linear = LogisticRegression(tol=1e-3, max_iter=1000)
        self.linear.fit(self._standardised(values[few]), truth[few], sample_weight=LINEAR_ROW_WEIGHT)

    def log_odds(self, rows: Rows) -> np.ndarray:
        linear = self._standardised(rows.values) @ self.linear.coef_[0] + self.linear.intercept_[0]
        return (linear + self.trees.inplace_predict(rows.values, predict_type="margin").ravel()) / 2

    def _standardised(self, values: np.ndarray) -> np.ndarray:
        """A missing value is the mean, and an outlier is reined in."""
        standard = values - self.mean
        standard /= self.spread
        standard[np.isnan(standard)] = 0
        return np.clip(standard, -6, 6, out=standard)


class CrossFitted:
    """Two blends, one trained on the even folds and one on the odd, and Platt scaling.

    Each fold's truth is 1, 0 or NaN (not trained on). `held_out` has each fold's probabilities from
    the blend that did not see it, and `gains` the trees' gain by feature name.
    """

    def __init__(self, folds: Sequence[Rows], truths: Sequence[np.ndarray]) -> None:
        self.halves = [Blend(folds[half::2], truths[half::2]) for half in (0, 1)]
        log_odds = [self.halves[1 - number % 2].log_odds(rows) for number, rows in enumerate(folds)]
        self.slope, self.intercept = _platt(np.concatenate(log_odds), np.concatenate(truths))
        self.held_out = [self._calibrated(values) for values in log_odds]
        self.gains: dict[str, float] = defaultdict(float)
        for half in self.halves:
            gains = half.trees.get_score(importance_type="total_gain")
            for column, name in enumerate(folds[0].names):
                self.gains[name] += float(np.sum(gains.get(f"f{column}", 0)))

    def predict(self, rows: Rows) -> np.ndarray:
        return self._calibrated((self.halves[0].log_odds(rows) + self.halves[1].log_odds(rows)) / 2)

    def _calibrated(self, log_odds: np.ndarray) -> np.ndarray:
        return expit(self.slope * log_odds + self.intercept).astype(np.float32)


def _labelled(truth: np.ndarray, most: int) -> np.ndarray:
    """The positions of up to `most` entries that are not NaN."""
    positions = np.flatnonzero(~np.isnan(truth))
    return positions[sample(truth[positions], most)]


def _platt(log_odds: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """The slope and intercept that calibrate log odds. The slope never reverses their order."""
    chosen = _labelled(truth, MOST_ROWS)
    if len(np.unique(truth[chosen])) < 2:
        return 1.0, 0.0
    fitted = LogisticRegression().fit(log_odds[chosen, None].astype(float), truth[chosen])
    slope, intercept = float(fitted.coef_[0, 0]), float(fitted.intercept_[0])
    return (slope, intercept) if slope > 0 else (1.0, 0.0)
