import pytest

from ddi_core.figures import heatmaps
from ddi_core.figures.palette import mark
from ddi_core.regimen.classes import compare_sets, members_of, pairs_of


@pytest.fixture
def comparison(builtin):
    rows, columns = members_of(builtin, ["Statins"]), members_of(builtin, ["Macrolides", "simvastatin"])
    return compare_sets(builtin, rows, columns, builtin.array("probability"), 0.5)


def test_each_cell_has_its_pairs_symbol_and_sits_under_its_names(comparison):
    figure = heatmaps.by_severity(comparison).to_dict()
    cells, layout = figure["data"][1], figure["layout"]
    symbols = {frozenset(pair[:2]): mark(pair.verdict, pair.severity).symbol for pair in pairs_of(comparison)}
    assert dict(zip(map(frozenset, cells["customdata"]), cells["text"], strict=True)) == symbols
    names = [
        [layout["yaxis"]["ticktext"][y], layout["xaxis"]["ticktext"][x]]
        for x, y in zip(cells["x"], cells["y"], strict=True)
    ]
    assert names == cells["customdata"]


def test_rings_mark_exactly_the_scores_at_or_above_the_cutoff(builtin, comparison):
    cells = heatmaps.by_score(comparison, 1).to_dict()["data"][1]
    scores = [
        builtin.array("probability")[builtin.index[a], builtin.index[b]] for a, b in cells["customdata"]
    ]
    assert cells["marker"]["opacity"] == [score >= 0.5 for score in scores]
