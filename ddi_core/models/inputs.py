"""What every model accepts, checked once and brought to one form."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from ddi_core.errors import InputError

Matrices = Mapping[str, np.ndarray]
ROUNDING = 1e-4  # asymmetry, relative to the largest entry, that is put down to rounding


def checked_labels(labels: ArrayLike) -> np.ndarray:
    """A float32 copy of n x n labels (1, 0, NaN for hidden) whose diagonal is hidden."""
    matrix = _square(labels, "The labels")
    np.fill_diagonal(matrix, np.nan)
    coded = np.where(np.isnan(matrix), -1, matrix)
    if (strange := (matrix != 0) & (matrix != 1) & ~np.isnan(matrix)).any():
        raise InputError(f"The labels must be 1, 0 or NaN, but one is {matrix[strange][0]:g}.")
    if (differs := coded != coded.T).any():
        i, j = np.argwhere(differs)[0]
        found = f"[{i}, {j}] is {matrix[i, j]:g} and [{j}, {i}] is {matrix[j, i]:g}"
        raise InputError(f"The labels are not symmetric: {found}.")
    if not (matrix == 1).any():
        raise InputError("The labels have no positives: no visible pair is 1.")
    if not (matrix == 0).any():
        raise InputError("The labels have no negatives: give 0 to pairs with no known interaction.")
    return matrix


def checked_similarities(similarities: Mapping[str, ArrayLike], drugs: int) -> dict[str, np.ndarray]:
    """Float32 copies in [0, 1] with a zero diagonal. A drug that lacks a source has a row of zeros.

    NaN and negative entries become 0, and a matrix that exceeds 1 is divided by its largest entry.
    """
    if not isinstance(similarities, Mapping) or not similarities:
        raise InputError("The similarities must be a dictionary of at least one name and its n x n matrix.")
    checked = {}
    for name, values in similarities.items():
        matrix = np.fmax(checked_matrix(values, drugs, f"The similarity {name!r}"), 0)
        np.fill_diagonal(matrix, 0)
        largest = matrix.max()
        if np.abs(matrix - matrix.T).max() > ROUNDING * largest:
            raise InputError(f"The similarity {name!r} is not symmetric.")
        checked[name] = (matrix + matrix.T) / (2 * max(largest, 1))
    if not any(matrix.any() for matrix in checked.values()):
        raise InputError("The similarities are empty: no two drugs have a similarity above 0.")
    return checked


def checked_matrix(values: ArrayLike, drugs: int, what: str) -> np.ndarray:
    """A float32 copy of a matrix with a row and a column for each drug. It may hold NaN."""
    matrix = _square(values, what)
    if len(matrix) != drugs:
        raise InputError(f"{what} has shape {matrix.shape}, but the labels have shape {(drugs, drugs)}.")
    if np.isinf(matrix).any():
        raise InputError(f"{what} holds an infinite value.")
    return matrix


def _square(values: ArrayLike, what: str) -> np.ndarray:
    try:
        matrix = np.array(values, dtype=np.float32, order="C")
    except (TypeError, ValueError) as error:
        raise InputError(f"{what} must be a dense matrix of numbers.") from error
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"{what} must be a square n x n matrix, not of shape {matrix.shape}.")
    return matrix
