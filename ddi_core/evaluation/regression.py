"""An unpenalised logistic regression, with the statistics that R's glm reports."""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit, ndtr, xlogy
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss


class Regression(NamedTuple):
    """The first coefficient, error and p-value are the intercept's."""

    coefficients: np.ndarray
    errors: np.ndarray
    p_values: np.ndarray  # Wald's, two-sided
    # Of each row: r^2 h / (k (1 - h)^2), for Pearson's residual r and the leverage h.
    cooks_distances: np.ndarray
    # (1 - (L0 / L)^(2 / m)) / (1 - L0^(2 / m)), where L0 is the intercept's likelihood alone.
    nagelkerke: float

    @classmethod
    def fit(cls, table: np.ndarray, truth: np.ndarray) -> Self:
        design = np.column_stack([np.ones(len(table)), table])
        solver = LogisticRegression(fit_intercept=False, solver="newton-cholesky", tol=1e-10)
        # Rows this heavy leave the penalty no say. No parameter turns it off in every supported release.
        coefficients = solver.fit(design, truth, sample_weight=1e15).coef_[0]
        fitted = expit(design @ coefficients)
        variance = fitted * (1 - fitted)
        covariance = np.linalg.inv(design.T @ (design * variance[:, None]))
        errors = np.sqrt(covariance.diagonal())
        # The variance cancels out of r^2 h, which matters where a fitted probability rounds to 1.
        spread = (design @ covariance * design).sum(axis=1)
        cooks = (truth - fitted) ** 2 * spread / (design.shape[1] * (1 - variance * spread) ** 2)
        loss, null_loss = log_loss(truth, fitted), log_loss(truth, np.full(len(truth), truth.mean()))
        nagelkerke = float(np.expm1(2 * (loss - null_loss)) / np.expm1(-2 * null_loss))
        return cls(coefficients, errors, 2 * ndtr(-np.abs(coefficients / errors)), cooks, nagelkerke)


def box_tidwell(table: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """For each feature x >= 0, the p-value of an added x ln x: small if the log-odds bend with x."""
    return Regression.fit(np.hstack([table, xlogy(table, table)]), truth).p_values[-table.shape[1] :]
