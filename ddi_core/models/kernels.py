"""Kernel ridge regression between drugs, on a kernel learned from every source."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import scipy.linalg

from ddi_core.models.inputs import Matrices
from ddi_core.models.normalisation import bistochastic
from ddi_core.models.propagation import influence

LEARNING_STEPS = 12
LEAST_NOISE = 0.02  # of the kernel's mean diagonal; it keeps the systems well conditioned


class Kernel(NamedTuple):
    """The covariance of n drugs' values: K = signal + noise x I + 1, where the 1 allows any common level."""

    signal: np.ndarray
    noise: float

    def among(self, drugs: np.ndarray) -> np.ndarray:
        return self.signal[np.ix_(drugs, drugs)] + self.noise * np.eye(len(drugs), dtype=np.float32) + 1

    def ridge(self, new: np.ndarray, recorded: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """H (new x recorded), which predicts the new drugs' values from the others', and its variance.

        H's rows sum to one.
        """
        across = self.signal[np.ix_(new, recorded)] + 1
        weights = across @ inverse(self.among(recorded))
        variance = self.signal[new, new] + 1 - (weights * across).sum(axis=1)
        return weights + (1 - weights.sum(axis=1, keepdims=True)) / len(recorded), variance


def source_kernels(similarities: Matrices) -> list[np.ndarray]:
    """Positive semi-definite n x n kernels.

    Each source gives a sharp one, its similarity, and a broad one, its matrix square. They are
    centred on the drugs that have the source, so a drug that lacks it counts as an average one. The
    last kernel says which sources a drug has, since well-studied drugs have more records.
    """
    kernels = []
    coverage = np.array([matrix.any(axis=1) for matrix in similarities.values()])
    for matrix, covered in zip(similarities.values(), coverage, strict=True):
        block = matrix[np.ix_(covered, covered)] + np.eye(covered.sum(), dtype=np.float32)
        block -= block.mean(axis=0)
        block -= block.mean(axis=1, keepdims=True)
        values, vectors = scipy.linalg.eigh(block, driver="evd", check_finite=False)
        for power in (0.5, 1):
            factor = np.zeros((len(matrix), len(values)), dtype=np.float32)
            factor[covered] = vectors * np.maximum(values, 0) ** power
            kernels.append(_scaled(factor @ factor.T))
    has = coverage.astype(np.float32)
    return [*kernels, _scaled(has.T @ has)]


def derived_kernels(kernel: Kernel) -> list[np.ndarray]:
    """What no sum of the sources can say.

    Powers of the kernel's cosines are high only for drugs that are alike in several ways at once.
    Propagation over its nearest neighbours follows chains of similar drugs.
    """
    cosine = cosines(kernel.signal)
    graph = bistochastic(2 * cosine * ~np.eye(len(cosine), dtype=bool))
    derived = (cosine * cosine, cosine * cosine * cosine, influence(graph, 0.5), influence(graph, 0.9))
    return [_scaled(each) for each in derived]


def _scaled(kernel: np.ndarray) -> np.ndarray:
    """With a mean diagonal of one, and in half precision, since two dozen are held at once."""
    return (kernel / max(kernel.diagonal().mean(), 1e-6)).astype(np.float16)


def learn_kernel(kernels: Sequence[np.ndarray], drugs: np.ndarray, targets: np.ndarray) -> Kernel:
    """The weighted sum of `kernels`, and the noise, that make `targets` (drugs x any) most likely.

    Each step multiplies a weight by the Gaussian likelihood's ratio tr(A'K_k A) / tr(K^-1 K_k),
    with A = K^-1 targets, which is one at the optimum.
    """
    targets = targets - targets.mean(axis=0)
    targets /= np.sqrt((targets**2).sum() / len(targets)) or 1
    blocks = np.empty((len(kernels) + 1, len(drugs) ** 2), dtype=np.float32)
    for block, kernel in zip(blocks, kernels, strict=False):
        block[:] = kernel[np.ix_(drugs, drugs)].ravel()
    blocks[-1] = np.eye(len(drugs)).ravel()
    weights = np.full(len(blocks), 1 / len(blocks), dtype=np.float32)
    for _ in range(LEARNING_STEPS):
        precision = inverse((weights @ blocks).reshape(len(drugs), -1) + 1)
        dual = precision @ targets
        fit, size = blocks @ (dual @ dual.T).ravel(), blocks @ precision.ravel()
        weights *= np.clip(fit / np.maximum(size, 1e-9), 0.2, 5)
        weights[-1] = max(weights[-1], LEAST_NOISE * max(weights.sum(), 1))
    signal = sum(weight * kernel.astype(np.float32) for weight, kernel in zip(weights, kernels, strict=False))
    return Kernel(np.asarray(signal), float(weights[-1]))


def leave_one_out_weights(precision: np.ndarray) -> np.ndarray:
    """H = I - K^-1 / diag(K^-1), from K^-1: each drug predicted from all the others. Its diagonal is zero."""
    return np.eye(len(precision), dtype=np.float32) - precision / precision.diagonal()[:, None]


def cosines(products: np.ndarray) -> np.ndarray:
    lengths = np.sqrt(np.maximum(products.diagonal(), 1e-12))
    return products / lengths / lengths[:, None]


def inverse(matrix: np.ndarray) -> np.ndarray:
    return scipy.linalg.inv(matrix, check_finite=False)
