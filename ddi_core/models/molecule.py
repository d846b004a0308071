"""Interactions of a molecule that is known by its structure alone."""

from collections.abc import Mapping
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from ddi_core.models.validation import best_cutoff, sample

FINGERPRINTS = ("molecule", "chemical")
RIDGE = 0.5
NEIGHBOURS = 40
STAND_INS = 10
TRAINING_PAIRS = 100_000

# By fingerprint: the similarities of m molecules to the n drugs, NaN where either has no structure.
Resemblance = Mapping[str, np.ndarray]


class Reference:
    """The records that a new molecule is compared with.

    A partner's rate is the share of drugs that interact with it. A molecule departs from those rates as
    drugs with like structures do, estimated twice: by kernel ridge regression and by nearest neighbours.
    """

    def __init__(self, structures: Resemblance, labels: np.ndarray) -> None:
        visible = ~np.isnan(labels)
        self.partners = np.flatnonzero(visible.any(axis=0))
        self.drugs = self.partners[~np.isnan(structures["molecule"].diagonal()[self.partners])]
        self.labels = labels[np.ix_(self.drugs, self.partners)]
        self._rates = (np.nansum(self.labels, axis=0) + 0.5) / (np.isfinite(self.labels).sum(axis=0) + 1)
        self._departures = np.nan_to_num(self.labels - self._rates).astype(np.float32)
        self._own = {key: structures[key][self.drugs] for key in FINGERPRINTS}
        self._system = self._kernel(self._own) + (1 + RIDGE) * np.eye(len(self.drugs), dtype=np.float32)

    def features(self, molecules: Resemblance) -> np.ndarray:
        """m x partners x 4."""
        return self._features(molecules, np.linalg.solve(self._system, self._kernel(molecules).T).T)

    def left_out_features(self) -> np.ndarray:
        """Each reference drug's features as if it were new, by ridge regression's leave-one-out identity."""
        inverse = np.linalg.inv(self._system)
        return self._features(
            self._own, np.eye(len(inverse), dtype=np.float32) - inverse / inverse.diagonal()[:, None]
        )

    def _kernel(self, molecules: Resemblance) -> np.ndarray:
        """Squaring spreads PubChem's similarities, which are high even between unrelated drugs."""
        ecfp, pubchem = (molecules[key][:, self.drugs].astype(np.float32) for key in FINGERPRINTS)
        return (ecfp + np.nan_to_num(pubchem) ** 2) / 2  # a few ions set none of PubChem's bits

    def _features(self, molecules: Resemblance, ridge_weights: np.ndarray) -> np.ndarray:
        ecfp = np.nan_to_num(molecules["molecule"].astype(np.float32))
        by_neighbours = self._rates + nearest_weights(ecfp[:, self.drugs], NEIGHBOURS) @ self._departures
        columns = (
            logit(self._rates),
            logit(by_neighbours.clip(0.002, 0.998)),
            ridge_weights @ self._departures,
            ecfp[:, self.partners],
        )
        return np.stack(np.broadcast_arrays(*columns), axis=-1, dtype=np.float32)


class MoleculeModel(NamedTuple):
    """A logistic regression that turns the features into a probability."""

    coefficients: list[float]
    intercept: float
    cutoff: float

    @classmethod
    def fit(cls, reference: Reference) -> Self:
        visible = ~np.isnan(reference.labels)
        features, truth = reference.left_out_features()[visible], reference.labels[visible]
        rows = sample(truth, TRAINING_PAIRS)
        fitted = LogisticRegression(max_iter=1000).fit(features[rows], truth[rows])
        cutoff = best_cutoff(truth[rows], fitted.predict_proba(features[rows])[:, 1])
        return cls(fitted.coef_[0].tolist(), float(fitted.intercept_[0]), cutoff)

    def predict(self, reference: Reference, molecules: Resemblance, likeness: np.ndarray) -> np.ndarray:
        """m x n probabilities.

        A partner with no records takes the mean of the partners most like it by the n x n `likeness`, and is
        NaN if none is like it at all.
        """
        direct = expit(reference.features(molecules) @ self.coefficients + self.intercept)
        others = np.setdiff1d(np.arange(len(likeness)), reference.partners)
        stand_ins = nearest_weights(likeness[others][:, reference.partners].astype(np.float32), STAND_INS)
        probabilities = np.empty((len(direct), len(likeness)))
        probabilities[:, reference.partners] = direct
        probabilities[:, others] = np.where(stand_ins.any(axis=1), direct @ stand_ins.T, np.nan)
        return probabilities


def overall_likeness(similarities: Mapping[str, np.ndarray]) -> np.ndarray:
    """n x n: the sum of the similarities that a pair has."""
    return np.asarray(sum(np.nan_to_num(similarity) for similarity in similarities.values()))


def nearest_weights(similarity: np.ndarray, count: int) -> np.ndarray:
    """Each row's `count` highest similarities, squared and scaled to sum to one. A zero row stays zero."""
    count = min(count, similarity.shape[1])
    weights = np.where(similarity >= np.partition(similarity, -count)[:, [-count]], similarity**2, 0)
    return weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-12)
