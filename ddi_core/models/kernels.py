"""Kernel ridge regression between drugs, on a kernel learned from every source."""

from collections.abc import Sequence

import numpy as np
import scipy.linalg

from ddi_core.models.inputs import Matrices

LEARNING_STEPS = 12
LEAST_NOISE = 0.02  # of the kernel's mean diagonal; it keeps the systems well conditioned


def source_kernels(similarities: Matrices) -> list[np.ndarray]:
    """Positive semi-definite n x n kernels with a mean diagonal of one.

    Each source gives a sharp one, its similarity, and a broad one, its square. They are centred
    on the drugs that have the source, so a drug that lacks it counts as an average one. The last
    kernel says which sources a drug has, since well-studied drugs have more records.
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
            kernels.append(factor @ factor.T)
    has = coverage.astype(np.float32)
    kernels.append(has.T @ has)
    return [kernel / kernel.diagonal().mean() for kernel in kernels if kernel.any()]


def learn_kernel(kernels: Sequence[np.ndarray], drugs: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """K = sum of weight x kernel + noise x I (n x n) under which `targets` (drugs x any) are most likely.

    Each step multiplies a weight by the Gaussian likelihood's ratio tr(A'K_k A) / tr(K^-1 K_k),
    with A = K^-1 targets, which is one at the optimum.
    """
    targets = targets - targets.mean(axis=0)
    targets /= np.sqrt((targets**2).sum() / len(targets)) or 1
    identity = np.eye(len(kernels[0]), dtype=np.float32)
    blocks = np.array([kernel[np.ix_(drugs, drugs)].ravel() for kernel in (*kernels, identity)])
    weights = np.full(len(blocks), 1 / len(blocks), dtype=np.float32)
    for _ in range(LEARNING_STEPS):
        precision = inverse((weights @ blocks).reshape(len(drugs), -1))
        dual = precision @ targets
        fit, size = blocks @ (dual @ dual.T).ravel(), blocks @ precision.ravel()
        weights *= np.clip(fit / np.maximum(size, 1e-9), 0.1, 10)
        weights[-1] = max(weights[-1], LEAST_NOISE * weights.sum())
    return sum(weight * kernel for weight, kernel in zip(weights, (*kernels, identity), strict=True))


def ridge_weights(kernel: np.ndarray, new: np.ndarray, recorded: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """H (new x recorded), whose product with centred values predicts the new drugs', and its variance."""
    across = kernel[np.ix_(new, recorded)]
    weights = across @ inverse(kernel[np.ix_(recorded, recorded)])
    return weights, kernel[new, new] - (weights * across).sum(axis=1)


def leave_one_out_weights(kernel: np.ndarray) -> np.ndarray:
    """H = I - K^-1 / diag(K^-1): each drug predicted from all the others. Its diagonal is zero."""
    precision = inverse(kernel)
    return np.eye(len(kernel), dtype=np.float32) - precision / precision.diagonal()[:, None]


def inverse(matrix: np.ndarray) -> np.ndarray:
    return scipy.linalg.inv(matrix, check_finite=False)
