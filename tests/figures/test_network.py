from itertools import combinations

from ddi_core.figures.frame import CLEAR
from ddi_core.figures.network import draw
from ddi_core.regimen.neighbourhood import neighbourhood


def test_known_partners_are_solid_and_no_two_labels_collide(builtin):
    found = neighbourhood(builtin, builtin.index["clarithromycin"], builtin.index["lovastatin"], 12, 3)
    nodes = draw(found, by_severity=True).nodes
    solid = {node["id"] for node in nodes if "pair" in node and node["color"]["background"] != CLEAR}
    assert solid == {drug.drug for drug in found.drugs if drug.known}
    assert all(abs(a["x"] - b["x"]) > 80 or abs(a["y"] - b["y"]) > 35 for a, b in combinations(nodes, 2))
