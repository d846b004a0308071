import numpy as np
import pytest


@pytest.fixture(scope="session")
def families():
    """90 drugs in six families. Families interact as wholes; one source sees them, and one is noise."""
    rng = np.random.default_rng(0)
    family = np.arange(90) % 6

    def noise():
        upper = np.triu(rng.random((90, 90)), 1)
        return upper + upper.T

    interacts = np.zeros((6, 6))
    interacts[[0, 1, 2, 3], [1, 4, 5, 3]] = 1
    labels = np.maximum(interacts, interacts.T)[np.ix_(family, family)]
    labels = np.where(noise() < 0.03, 1 - labels, labels)
    np.fill_diagonal(labels, np.nan)
    return {"telling": 0.4 * (family == family[:, None]) + 0.5 * noise(), "noise": noise()}, labels
