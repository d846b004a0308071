import numpy as np
import pytest

from ddi_core import LabelPropagation
from ddi_core.errors import InputError
from ddi_core.models.propagation import simplex_projection
from ddi_core.sources import zhang


def iterate(graph, known, mu):
    spread = known
    for _ in range(200):
        spread = mu * graph @ spread + (1 - mu) * known
    return (spread + spread.T) / 2


@pytest.mark.parametrize("mu", [0.2, 0.9])
def test_the_closed_form_agrees_with_iterating_once_the_pair_is_removed(families, mu):
    similarities, labels = families
    model = LabelPropagation(mu=mu).fit(similarities, labels)
    for i, j in [(0, 1), (3, 9), (0, 2), (40, 88)]:
        known = (labels == 1).astype(float)
        known[i, j] = known[j, i] = 0
        assert model.scores_[i, j] == pytest.approx(iterate(model.mixture_, known, mu)[i, j], abs=1e-5)


def test_the_telling_source_gets_the_weight_unless_delta_forbids_it(families):
    assert LabelPropagation().fit(*families).weights_["telling"] > 0.7
    assert LabelPropagation(delta=np.inf).fit(*families).weights_ == {"telling": 0.5, "noise": 0.5}


def test_weights_do_not_depend_on_the_number_of_labels(families):
    similarities, labels = families
    few = np.where(np.add.outer(range(90), range(90)) % 5 < 2, labels, np.nan)
    weights = [LabelPropagation(0.5, 2).fit(similarities, each).weights_ for each in (labels, few)]
    assert 0.55 < weights[0]["telling"] < 0.9
    assert weights[0] == pytest.approx(weights[1], abs=0.05)


def thinned(similarity, share):
    has = np.random.default_rng(0).random(len(similarity)) < share
    return np.where(np.outer(has, has), similarity, np.nan)


@pytest.mark.parametrize("source", ["telling", "noise"])
def test_a_thinned_source_keeps_its_rank(families, source):
    similarities, labels = families
    model = LabelPropagation().fit(similarities | {source: thinned(similarities[source], 0.3)}, labels)
    assert model.weights_["telling"] > model.weights_["noise"]


def test_the_papers_sources_keep_their_ranks_when_thinned(files):
    similarities, labels = zhang.read(files)
    for source, matrix in similarities.items():
        weights = (
            LabelPropagation(0.5, 1).fit(similarities | {source: thinned(matrix, 0.22)}, labels).weights_
        )
        assert weights["chemical"] < weights["label"] < weights["offlabel"]


@pytest.mark.parametrize(
    ("point", "nearest"), [([0, 0], [0.5, 0.5]), ([5, 0], [1, 0]), ([0.5, 0.3, -1], [0.6, 0.4, 0])]
)
def test_simplex_projection(point, nearest):
    assert simplex_projection(np.array(point)) == pytest.approx(nearest)


@pytest.mark.parametrize("setting", [{"mu": 0}, {"mu": 1}, {"delta": 0}, {"delta": np.nan}])
def test_impossible_settings_are_refused(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        LabelPropagation(**setting)
