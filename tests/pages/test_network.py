def graphs(page):
    return [graph for data in page.data("network") for graph in data["graphs"]]


def test_a_pair_gets_both_neighbourhoods_and_a_legend(visit):
    page = visit("network")
    first, second = graphs(page)
    assert ["simvastatin", "clarithromycin"] in [node.get("pair") for node in first["nodes"]]
    assert second["title"] == "Drugs like clarithromycin, each against lovastatin"
    assert "Known partner" in page.text


def test_one_drug_gets_the_neighbours_that_were_asked_for(visit):
    (graph,) = graphs(visit("network", a="warfarin", neighbours="3", hops="1", source="molecule"))
    assert len(graph["nodes"]) == 4


def test_the_same_drug_twice_is_one_neighbourhood(visit):
    page = visit("network", a="warfarin", b="warfarin")
    assert len(graphs(page)) == 1
    assert "same drug" in page.text


def test_a_drug_with_no_structure_has_no_structural_neighbour(visit):
    assert "has no similar drug by this source" in visit("network", a="grapefruit", source="molecule").text


def test_an_absent_source_is_said_to_be_absent(visit, library):
    page = visit("network", source="pathway")
    assert bool(graphs(page)) == library.is_full
    assert ("does not have that source" in page.text) != library.is_full


def test_an_unknown_drug_draws_nothing(visit):
    page = visit("network", a="warfarin", b="zzqx")
    assert "zzqx" in page.text
    assert not graphs(page)
