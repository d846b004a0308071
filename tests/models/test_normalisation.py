import numpy as np
import pytest

from ddi_core.models.normalisation import bistochastic, mix

pytestmark = pytest.mark.filterwarnings("error")


def test_agrees_with_alternating_projections(families):
    similarity = families[0]["telling"][:20, :20]
    nearest, correction = similarity, 0
    for _ in range(2000):  # Dykstra's method
        gap = 1 - nearest.sum(axis=1)
        shift = (gap - gap.mean() / 2) / 20
        balanced = nearest + shift + shift[:, None] + correction
        nearest = np.maximum(balanced, 0) * (1 - np.eye(20))
        correction = balanced - nearest
    assert bistochastic(similarity).toarray() == pytest.approx(nearest, abs=2e-3)


def test_blocks_of_ties_and_stars_converge():
    group = np.repeat(np.arange(5), [1, 2, 5, 40, 100])
    similarity = (group == group[:, None]) - np.eye(len(group))
    similarity[0, 1:] = similarity[1:, 0] = 0.5
    assert bistochastic(similarity).sum(axis=1) == pytest.approx(1, abs=2e-3)


@pytest.mark.parametrize("missing", [0, np.nan])
def test_a_drug_that_lacks_a_source_uses_the_others(families, missing):
    patchy = families[0]["telling"].copy()
    patchy[:30] = patchy[:, :30] = missing
    graphs = [bistochastic(patchy), bistochastic(families[0]["noise"])]
    assert graphs[0].sum(axis=1) == pytest.approx([0] * 30 + [1] * 60, abs=2e-3)

    mixture = mix(graphs, np.array([1, 0])).toarray()
    assert mixture == pytest.approx(mixture.T)
    assert mixture.sum(axis=1) == pytest.approx(1, abs=0.02)
