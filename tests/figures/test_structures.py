import pytest

from ddi_core.figures.structures import structure_svg


def test_a_structure_takes_the_pages_text_colour():
    svg = structure_svg("CC(=O)Oc1ccccc1C(=O)O")
    assert svg.startswith("<svg")
    assert "currentColor" in svg


@pytest.mark.parametrize("smiles", ["", "C1CC("])
def test_no_readable_structure_is_blank(smiles):
    assert structure_svg(smiles) == ""
