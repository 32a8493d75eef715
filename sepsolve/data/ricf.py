"""Residual iterative conditional fitting (Drton, Eichler and Richardson 2009), compiled.

The members of a district come first among the variables. Row i of `errors` is the error of member i as a
combination of the variables, and `omega` holds the covariances of those errors.
"""

from math import log

import numpy as np
from numpy.typing import NDArray

from sepsolve.compiled import compiled
from sepsolve.data.columns import Floats

Flags = NDArray[np.bool_]


@compiled
def sweep(correlation: Floats, parents: Flags, spouses: Flags, errors: Floats, omega: Floats) -> float:
    """Regresses each member on its parents and on what is peculiar to the errors of its spouses.

    Returns the loss: minus twice the log likelihood of one case, up to a constant.
    """
    size, width = errors.shape
    for i in range(size):
        for j in range(size):
            omega[i, j] = omega[j, i] = 1.0 * (i == j)
        inverse, _ = _inverted(omega)
        peculiar = _product(inverse, errors)
        own = [j for j in range(width) if parents[i, j]]
        joined = [j for j in range(size) if spouses[i, j]]
        regressors = np.zeros((len(own) + len(joined), width))
        for row, j in enumerate(own):
            regressors[row, j] = 1
        for row, j in enumerate(joined):
            for column in range(width):
                regressors[len(own) + row, column] = peculiar[j, column]
        cross = _product(regressors, correlation)
        slopes = _product(_inverted(_product(cross, regressors.T.copy()))[0], cross)[:, i]
        for row, j in enumerate(own):
            errors[i, j] = -slopes[row]
        for row, j in enumerate(joined):
            omega[i, j] = omega[j, i] = slopes[len(own) + row]
        for row in range(len(slopes)):
            omega[i, i] -= slopes[row] * cross[row, i]
        for j in joined:
            for k in joined:
                omega[i, i] += omega[i, j] * inverse[j, k] * omega[i, k]
    inverse, loss = _inverted(omega)
    spread = _product(inverse, _product(errors, correlation))
    for i in range(size):
        for j in range(width):
            loss += spread[i, j] * errors[i, j]
    return float(loss - size)


@compiled
def _product(left: Floats, right: Floats) -> Floats:
    result = np.zeros((left.shape[0], right.shape[1]))
    for i in range(left.shape[0]):
        for k in range(left.shape[1]):
            if left[i, k]:
                for j in range(right.shape[1]):
                    result[i, j] += left[i, k] * right[k, j]
    return result


@compiled
def _inverted(matrix: Floats) -> tuple[Floats, float]:
    """The inverse of a covariance matrix, and its log determinant.

    A variable that depends on earlier ones is left out. That happens where a pair has an arrow and an arc.
    """
    result, size, determinant = matrix.copy(), len(matrix), 0.0
    for k in range(size):
        pivot = result[k, k]
        if pivot <= 1e-13 * matrix[k, k]:
            for j in range(size):
                result[k, j] = result[j, k] = 0
            continue
        determinant += log(pivot)
        result[k, k] = 1
        for j in range(size):
            result[k, j] /= pivot
        for i in range(size):
            factor = result[i, k]
            if i != k and factor:
                result[i, k] = 0
                for j in range(size):
                    result[i, j] -= factor * result[k, j]
    return result, determinant
