import numpy as np
import pytest

from ddi_core.errors import InputError
from ddi_core.regimen.propagation_evidence import bases, evidence, nearest_neighbour, neighbours, partners


def test_contributions_add_up_to_the_score(library):
    for base in bases(library):
        for first, second in np.random.default_rng(0).integers(len(library.names), size=(40, 2)).tolist():
            found = evidence(library, first, second, base)
            assert sum(each.value for each in found.contributions) == pytest.approx(found.score, abs=1e-6)


def test_a_pair_is_carried_by_other_known_pairs_in_either_order(library):
    pair = library.index["simvastatin"], library.index["clarithromycin"]
    found = evidence(library, *pair)
    assert found == evidence(library, *pair[::-1])
    assert found.above_cutoff
    assert library.index["lovastatin"] in [each.drug for each in found.contributions[:5]]
    for each in found.contributions:
        assert each.drug not in pair
        assert {each.similar_to, each.documented_with} == set(pair)
        assert each.drug in partners(library, each.documented_with)


@pytest.mark.parametrize("source", [None, "molecule"])
def test_neighbours_and_the_nearest_known_partner(library, source):
    simvastatin, lovastatin = library.index["simvastatin"], library.index["lovastatin"]
    nearest = dict(neighbours(library, simvastatin, 5, source))
    assert len(nearest) == 5
    assert list(nearest.values()) == sorted(nearest.values(), reverse=True)
    score = nearest_neighbour(library, simvastatin, library.index["clarithromycin"], source)
    assert score >= nearest[lovastatin]


def test_a_drug_with_no_structure_has_no_neighbours_by_structure(builtin):
    assert neighbours(builtin, builtin.index["grapefruit"], 5, "molecule") == []


def test_what_a_library_lacks_is_named(builtin):
    with pytest.raises(InputError, match="no evidence base 'twosides'"):
        evidence(builtin, 0, 1, "twosides")
    with pytest.raises(InputError, match="no similarity called 'ppi'"):
        neighbours(builtin, 0, 5, "ppi")
