import re

import pytest

from pages.widgets.class_comparison import PRESETS


def test_opens_on_statins_against_macrolides(visit):
    page = visit("classes")
    (figure,) = page.figures
    assert ["simvastatin", "clarithromycin"] in map(list, figure.data[1].customdata)
    assert "Least implicated: " in page.text


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_draws_its_heatmaps_and_goes_in_the_url(visit, name):
    page = visit("classes", rows="Azoles", columns="DOACs")
    page.app.get_by_key("preset").set_value(name)
    page.run()
    assert len(page.figures) == 1 + bool(PRESETS[name][2])
    assert PRESETS[name][0][0] in page.app.query_params["rows"]


def test_a_brand_and_an_atc_code_are_read(visit):
    assert "warfarin against J02AC" in visit("classes", rows="Coumadin", columns="j02ac").text


def test_moving_the_cutoff_changes_the_count_flagged(visit):
    page = visit("classes", colour="probability")
    flagged, pairs = re.search(r"(\d+) of (\d+) flagged", page.text).groups()
    assert flagged != pairs
    page.set("cutoff", 0.0)
    assert f"{pairs} of {pairs} flagged" in page.text


def test_a_huge_comparison_is_counted_whole_and_drawn_in_part(visit):
    page = visit("classes", rows="N", columns="C", members="all", colour="propagated")
    assert "Too many to draw" in page.text
    assert len(page.figures[0].layout.yaxis.ticktext) == 60


@pytest.mark.parametrize(
    ("rows", "columns", "message"),
    [
        ("", "", "no pair to show"),
        ("Statins", "", "no pair to show"),
        ("warfarin", "warfarin", "no pair to show"),
        ("Statins", "Unobtainiums", "Nor is it a class"),
        ("Statins", "ketoconazole shampoo", "compares systemic drugs"),
    ],
)
def test_no_pair_gives_a_message_and_no_heatmap(visit, rows, columns, message):
    page = visit("classes", rows=rows, columns=columns)
    assert message in page.text
    assert not page.figures


def test_the_overview_can_show_every_class(visit, library):
    (figure,) = visit("classes", tab="All classes", size="all").figures
    assert len(figure.layout.yaxis.ticktext) == sum(bool(found.members) for found in library.classes.values())
