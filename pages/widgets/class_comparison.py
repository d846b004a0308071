"""One or two heatmaps of members, with their figures."""

from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from ddi_core.checker import Checker
from ddi_core.errors import InputError
from ddi_core.figures import heatmaps
from ddi_core.figures.frame import SCORE_SCALE
from ddi_core.regimen import propagation_evidence
from ddi_core.regimen.classes import Comparison, compare_sets, least_implicated, members_of, pairs_of, tally
from pages.widgets import charts, controls, links, markup, session, tables, url

SIDES = {
    "rows": "Rows",
    "columns": "Columns",
    "rows2": "Compare with: rows",
    "columns2": "Compare with: columns",
}
PRESETS = {
    "Statins × macrolides": (["Statins"], ["Macrolides"], [], []),
    "NSAIDs × antihypertensives": (
        ["NSAIDs"],
        ["ACE inhibitors", "ARBs"],
        ["NSAIDs"],
        ["Calcium channel blockers"],
    ),
    "SSRIs × hydrocodone": (["SSRIs"], ["hydrocodone"], [], []),
}
COLOURS = {"severity": "Severity", "probability": "Probability", "propagated": "Propagated score"}
MEMBERS = {"common": "Common", "all": "All"}
MOST_DRAWN = 60  # on either side


class View(NamedTuple):
    colour: str
    scores: np.ndarray
    cutoff: float
    highest: float  # the top of the score's scale
    everyone: bool


def show() -> None:
    in_url = {side: st.query_params.get_all(side) for side in SIDES if side in st.query_params}
    chosen = in_url or dict(zip(SIDES, next(iter(PRESETS.values())), strict=True))
    _presets(tuple(list(filter(None, chosen.get(side, []))) for side in SIDES))
    sets = []
    for place, side in zip(st.columns(len(SIDES)), SIDES, strict=True):
        with place:
            sets.append(_box(side, chosen))
    _heatmaps([sets[:2], sets[2:]] if any(sets[2:]) else [sets[:2]])


@st.fragment
def _heatmaps(panels: list[list[list[str]]]) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        view = _view()
    for number, place in enumerate(charts.side_by_side(len(panels))):
        with place:
            try:
                _panel(number, panels[number], view, wide=len(panels) == 1)
            except InputError as error:
                markup.show("message.html", key=f"no-heatmap-{number}", text=str(error), kind="warning")


def _box(side: str, chosen: dict[str, list[str]]) -> list[str]:
    """Thousands of options would slow every click, so a less common drug or an ATC code is typed in full."""
    names, options = list(dict.fromkeys(filter(None, chosen.get(side, [])))), _options(session.library())
    url.bind(
        st.multiselect,
        SIDES[side],
        side,
        names,
        along=chosen,
        options=options + [name for name in names if name not in options],
        accept_new_options=True,
        filter_mode="prefix",
        select_all=False,
        placeholder="Class, drug or ATC code",
        wrap=True,
    )
    return names


def _presets(selection: tuple[list[str], ...]) -> None:
    def apply() -> None:
        if name := st.session_state["preset"]:
            st.query_params.update(dict(zip(SIDES, PRESETS[name], strict=True)))

    st.session_state["preset"] = next((name for name, sets in PRESETS.items() if sets == selection), None)
    st.pills("The papers' cases", list(PRESETS), key="preset", on_change=apply, label_visibility="collapsed")


def _view() -> View:
    library = session.library()
    colour = url.switch("Colour by", COLOURS, "colour")
    members = url.switch("Members", MEMBERS, "members") if library.is_full else "all"
    scores, cutoff, param = library.array("probability"), library.document("cutoffs")["probability"], "cutoff"
    highest = 1.0
    if colour == "propagated":
        base = controls.evidence()
        scores, cutoff = (
            propagation_evidence.scores(library, base),
            propagation_evidence.cutoff(library, base),
        )
        highest = round(library.document("evaluation")["bases"][base]["histogram"]["edges"][-1], 3)
        param = f"cutoff-{base}"
    if colour != "severity":
        label = f"Cutoff (the library's is {cutoff:.3f})"
        cutoff = url.slide(label, param, float(cutoff), 0.0, highest, step=0.001, format="%.3f", width=230)
    return View(colour, scores, cutoff, highest, members == "all")


def _name(text: str) -> str:
    """The library's name for a class, an ATC code, a drug or a brand."""
    library = session.library()
    if text in library.index:
        return text
    with suppress(InputError):
        return library.find_class(text).name
    try:
        medicine = library.medicine(text)
    except InputError as error:
        raise InputError(f"Not checked. {error} Nor is it a class or an ATC code.") from error
    if medicine.route:
        raise InputError(f"Not checked. {text!r} is {medicine}, and this page compares systemic drugs.")
    return medicine.drug


def _panel(number: int, typed: list[list[str]], view: View, wide: bool) -> None:
    library, by_severity = session.library(), view.colour == "severity"
    names = [list(map(_name, side)) for side in typed]
    rows, columns = (members_of(library, side, view.everyone) for side in names)
    found = compare_sets(library, rows, columns, view.scores, view.cutoff)
    score = COLOURS["probability" if by_severity else view.colour]
    title = " against ".join(", ".join(side) for side in names)
    sides = [side.members(by_severity) for side in (found, found.transposed())]
    drawn = found.leading(MOST_DRAWN, by_severity)
    figure = heatmaps.by_severity(drawn) if by_severity else heatmaps.by_score(drawn, view.highest)
    values: dict[str, Any] = {
        "library": library,
        "by_severity": by_severity,
        "score": score.lower(),
        "found": found,
    }
    left_out = sum(len(members_of(library, side)) for side in names) - sum(found.scores.shape)
    markup.show(
        "tally.html",
        key=f"tally-{number}",
        title=title,
        tally=tally(found),
        left_out=left_out,
        drawn=drawn,
        **values,
    )
    chart, notes = (
        charts.side_by_side([2, 1], "notes")
        if wide and len(drawn.columns) <= 30
        else [st.container(), st.container()]
    )
    with chart:
        if cell := charts.clicked_cell(figure, f"Heatmap {number + 1}: {title}"):
            links.open_pair(*cell)
    with notes:
        markup.show(
            "members.html",
            key=f"members-{number}",
            sides=sides,
            highest=view.highest,
            scale=SCORE_SCALE,
            least_implicated=least_implicated,
            **values,
        )
        with st.container(horizontal=True):
            tables.download(lambda: _pair_rows(found, view), f"class-pairs-{number + 1}", "Pairs as CSV")
            members = [member.to_dict() for side in sides for member in side]
            tables.download(members, f"class-members-{number + 1}", "Members as CSV")


def _pair_rows(found: Comparison, view: View) -> list[dict[str, object]]:
    index = found.library.index
    return [
        pair.to_dict()
        | {"score_shown": float(view.scores[index[pair.a], index[pair.b]]), "cutoff_shown": view.cutoff}
        for pair in pairs_of(found)
    ]


@lru_cache(maxsize=1)
def _options(library: Checker) -> list[str]:
    return sorted(library.classes, key=str.lower) + sorted(drug.name for drug in library.drugs if drug.own)
