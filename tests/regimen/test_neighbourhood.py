import pytest

from ddi_core.regimen import propagation_evidence
from ddi_core.regimen.neighbourhood import MOST_DRUGS, neighbourhood


@pytest.fixture
def pair(library):
    return library.index["lovastatin"], library.index["clarithromycin"]


def test_one_hop_is_the_nearest_drugs(library, pair):
    found = neighbourhood(library, *pair, 4, 1, "molecule")
    nearest = propagation_evidence.neighbours(library, pair[0], 4, "molecule")
    assert [drug.drug for drug in found.drugs] == ["lovastatin", *(library.names[at] for at, _ in nearest)]
    assert not found.cut_short


def test_only_known_partners_carry_evidence(library, pair):
    found = neighbourhood(library, *pair, 6, 2)
    carriers = [drug for drug in found.drugs if drug.carries]
    assert "simvastatin" in [drug.drug for drug in carriers]
    assert all(drug.known for drug in carriers)
    assert sum(drug.carries for drug in carriers) <= found.centre.score


def test_a_pair_whose_nearest_neighbour_is_known_is_not_missed(library, pair):
    centre = neighbourhood(library, *pair, 3, 1, "molecule").centre
    assert centre.above_cutoff
    assert not centre.missed


def test_a_wide_neighbourhood_is_cut_short_with_no_loose_link(library, pair):
    found = neighbourhood(library, *pair, 12, 3, "chemical")
    assert found.cut_short
    assert len(found.drugs) == MOST_DRUGS
    assert {name for link in found.links for name in link[:2]} == {drug.drug for drug in found.drugs}
