"""The three classifiers of Demirsoy 2023, over a table with one row a pair and one column a similarity."""

import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self, TypeVar

import numpy as np
import xgboost
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from ddi_core.models.validation import sample
from ddi_core.similarity.registry import DEMIRSOY as FEATURES

Position = TypeVar("Position", int, np.ndarray)

MOST_ROWS = 60_000
VALIDATION_SHARE = 0.1
TRANSFORMS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "atc": lambda values: np.log(values + 0.0001),
    "target": np.square,
    "enzyme": np.square,
    "disease": np.square,
}
# The authors' settings, with a rate that needs hundreds of trees and not thousands.
BOOSTING = {"max_depth": 10, "subsample": 0.7, "colsample_bytree": 0.4, "gamma": 5, "eta": 0.1}
MOST_TREES, TREE_PATIENCE = 300, 20
HIDDEN_LAYERS = (128, 64, 8)
MOST_EPOCHS, EPOCH_PATIENCE = 30, 4


def pair_table(similarities: Mapping[str, np.ndarray], first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """m x 8, in the order of FEATURES. NaN where a drug lacks the source or the source is absent."""
    absent = np.full(len(first), np.nan)
    columns = [similarities[key][first, second] if key in similarities else absent for key in FEATURES]
    return np.column_stack(columns).astype(np.float32)


def transformed(table: np.ndarray) -> np.ndarray:
    """The paper's remedy for the features that are not linear in the log-odds."""
    return np.column_stack([TRANSFORMS.get(key, np.asarray)(table[:, i]) for i, key in enumerate(FEATURES)])


def fold_of(first: Position, second: Position) -> Position:
    """A pair's half, 0 or 1, in either order. A model trained on one half scores the other."""
    return (first + second) % 2


@dataclass
class Dense:
    """Standardised inputs, any ReLU layers and a sigmoid output. A missing input is flagged."""

    mean: np.ndarray
    spread: np.ndarray
    layers: list[np.ndarray]  # each (inputs + 1) x outputs, with the biases last

    @classmethod
    def fit(cls, table: np.ndarray, truth: np.ndarray) -> Self:
        table, truth = _capped(table, truth)
        values = np.ma.masked_invalid(cls._features(table))
        spread = values.std(axis=0).filled(0)
        model = cls(values.mean(axis=0).filled(0), np.where(spread > 0, spread, 1), [])
        model.layers = cls._learn(model._inputs(table), truth)
        return model

    def predict(self, table: np.ndarray) -> np.ndarray:
        signal = self._inputs(table)
        for layer in self.layers[:-1]:
            signal = np.maximum(signal @ layer[:-1] + layer[-1], 0)
        return expit(signal @ self.layers[-1][:-1] + self.layers[-1][-1]).ravel()

    def to_bytes(self) -> bytes:
        stream = io.BytesIO()
        np.savez(stream, self.mean, self.spread, *self.layers)
        return stream.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        mean, spread, *layers = np.load(io.BytesIO(stored)).values()
        return cls(mean, spread, layers)

    def _inputs(self, table: np.ndarray) -> np.ndarray:
        standard = (self._features(table) - self.mean) / self.spread
        return np.hstack([np.nan_to_num(standard), np.isnan(standard)]).astype(np.float32)

    @staticmethod
    def _features(table: np.ndarray) -> np.ndarray:
        return table

    @staticmethod
    def _learn(inputs: np.ndarray, truth: np.ndarray) -> list[np.ndarray]:
        raise NotImplementedError


class Logistic(Dense):
    _features = staticmethod(transformed)

    @staticmethod
    def _learn(inputs: np.ndarray, truth: np.ndarray) -> list[np.ndarray]:
        fitted = LogisticRegression(max_iter=1000).fit(inputs, truth)
        return [np.vstack([fitted.coef_.T, fitted.intercept_])]


class Network(Dense):
    @staticmethod
    def _learn(inputs: np.ndarray, truth: np.ndarray) -> list[np.ndarray]:
        """Stops on the validation loss: scikit-learn watches accuracy, which rare positives barely move."""
        held = _validation_rows(truth)
        training = inputs[~held], truth[~held]
        network = MLPClassifier(
            HIDDEN_LAYERS, learning_rate_init=0.003, random_state=np.random.RandomState(0)
        )
        losses, snapshots = [], []
        for epoch in range(MOST_EPOCHS):
            network.partial_fit(*training, classes=[0, 1])
            losses.append(log_loss(truth[held], network.predict_proba(inputs[held])))
            snapshots.append(
                [np.vstack(pair) for pair in zip(network.coefs_, network.intercepts_, strict=True)]
            )
            if epoch - np.argmin(losses) >= EPOCH_PATIENCE:
                break
        return snapshots[np.argmin(losses)]


@dataclass
class Boosted:
    booster: xgboost.Booster

    @classmethod
    def fit(cls, table: np.ndarray, truth: np.ndarray, settings: Mapping[str, float] = BOOSTING) -> Self:
        table, truth = _capped(table, truth)
        held = _validation_rows(truth)
        booster = xgboost.train(
            {"objective": "binary:logistic", **settings},
            xgboost.DMatrix(table[~held], truth[~held]),
            MOST_TREES,
            evals=[(xgboost.DMatrix(table[held], truth[held]), "validation")],
            callbacks=[xgboost.callback.EarlyStopping(rounds=TREE_PATIENCE, save_best=True)],
            verbose_eval=False,
        )
        return cls(booster)

    def predict(self, table: np.ndarray) -> np.ndarray:
        return self.booster.inplace_predict(table)

    def contributions(self, table: np.ndarray) -> np.ndarray:
        """m x (features + 1): each feature's SHAP value, then the baseline. A row sums to the log-odds."""
        return self.booster.predict(xgboost.DMatrix(table), pred_contribs=True)

    def importances(self) -> np.ndarray:
        """Each feature's share of the total gain; all zero if no tree splits."""
        gains = self.booster.get_score(importance_type="total_gain")
        shares = np.array([gains.get(f"f{column}", 0.0) for column in range(self.booster.num_features())])
        return shares / (shares.sum() or 1)

    def to_bytes(self) -> bytes:
        return bytes(self.booster.save_raw("ubj"))

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        # A stored model scores few rows at a time, for which starting threads costs more than it saves.
        return cls(xgboost.Booster({"nthread": 1}, model_file=bytearray(stored)))


Classifier = Dense | Boosted
LOGISTIC, XGBOOST, NETWORK = "Logistic regression", "XGBoost", "Neural network"
CLASSIFIERS: dict[str, type[Classifier]] = {LOGISTIC: Logistic, XGBOOST: Boosted, NETWORK: Network}


def _capped(table: np.ndarray, truth: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rows = sample(truth, MOST_ROWS)
    return table[rows], truth[rows]


def _validation_rows(truth: np.ndarray) -> np.ndarray:
    return np.isin(np.arange(len(truth)), sample(truth, round(VALIDATION_SHARE * len(truth))))
