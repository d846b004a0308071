"""One or two heatmaps of members, with their figures."""

from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import streamlit as st

from ddi_core.checker import Checker
from ddi_core.errors import InputError
from ddi_core.figures import heatmaps
from ddi_core.regimen import propagation_evidence
from ddi_core.regimen.classes import Comparison, compare_sets, least_implicated, members_of, pairs_of, tally
from pages.widgets import charts, controls, links, markup, messages, session, tables, url

SIDES = ("rows", "columns", "rows2", "columns2")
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
MOST_DRAWN = 60  # on either side


class View(NamedTuple):
    colour: str
    scores: np.ndarray
    cutoff: float
    everyone: bool


def show() -> None:
    in_url = {side: st.query_params.get_all(side) for side in SIDES if side in st.query_params}
    chosen = in_url or dict(zip(SIDES, next(iter(PRESETS.values())), strict=True))
    _presets(tuple(list(filter(None, chosen.get(side, []))) for side in SIDES))
    sets, controls_row = st.columns(2, gap="large"), st.container(horizontal=True, gap="medium")
    options, panels = _options(session.library()), []
    for place, sides, label in zip(
        sets, (SIDES[:2], SIDES[2:]), ("Class or drugs", "Compare with"), strict=True
    ):
        with place, st.container(horizontal=True):
            rows, columns = (
                url.choose_many(
                    title, options, side, chosen.get(side, []), along=chosen, placeholder="Class, ATC or drug"
                )
                for side, title in zip(sides, (label, "Against"), strict=True)
            )
        if rows or columns or not panels:
            panels.append((rows, columns))
    with controls_row:
        view = _view()
    comparisons = [_compared(rows, columns, view) for rows, columns in panels]
    # Two heatmaps side by side share one scale.
    highest = max(
        (float(found.scores.max()) for found in comparisons if isinstance(found, Comparison)), default=1
    )
    highest = 1 if view.colour == "probability" else max(highest, view.cutoff, 0.01)
    for number, place in enumerate(st.columns(len(panels), gap="large")):
        with place:
            found = comparisons[number]
            if isinstance(found, str):
                messages.warning(found + " (second heatmap)" * number)
            else:
                _panel(number, panels[number], found, view, highest, wide=len(panels) == 1)


def _presets(selection: tuple[list[str], ...]) -> None:
    def apply() -> None:
        if name := st.session_state["preset"]:
            st.query_params.update(dict(zip(SIDES, PRESETS[name], strict=True)))

    st.session_state["preset"] = next((name for name, sets in PRESETS.items() if sets == selection), None)
    st.pills("The papers' cases", list(PRESETS), key="preset", on_change=apply)


def _view() -> View:
    library = session.library()
    colour = url.switch("Colour by", COLOURS, "colour")
    scores, cutoff, param = library.array("probability"), library.document("cutoffs")["probability"], "cutoff"
    if colour == "propagated":
        base = controls.evidence()
        scores, cutoff = (
            propagation_evidence.scores(library, base),
            propagation_evidence.cutoff(library, base),
        )
        param = f"cutoff-{base}"
    if colour != "severity":
        label = f"Cutoff (the library's is {cutoff:.3f})"
        cutoff = url.slide(label, param, float(cutoff), 0.0, 1.0, step=0.005, format="%.3f", width=240)
    everyone = (
        not library.is_full or url.switch("Members", {"all": "All", "common": "Common"}, "members") == "all"
    )
    return View(colour, scores, cutoff, everyone)


def _compared(rows: list[str], columns: list[str], view: View) -> Comparison | str:
    """The comparison, or why there is none."""
    library = session.library()
    try:
        sides = (members_of(library, names, view.everyone) for names in (rows, columns))
        return compare_sets(library, next(sides), next(sides), view.scores, view.cutoff)
    except InputError as error:
        return str(error)


def _panel(
    number: int, names: tuple[list[str], list[str]], found: Comparison, view: View, highest: float, wide: bool
) -> None:
    library, by_severity = found.library, view.colour == "severity"
    sides = [side.members(by_severity) for side in (found, found.transposed())]
    drawn = found.leading(MOST_DRAWN, by_severity)
    draw = (
        heatmaps.by_severity
        if by_severity
        else partial(heatmaps.by_score, title=COLOURS[view.colour], highest=highest)
    )
    title = " against ".join(", ".join(side) for side in names)
    chart, figures = st.columns([3, 2], gap="large") if wide else reversed([st.container(), st.container()])
    with chart:
        if cell := charts.clicked_cell(draw(drawn), f"Heatmap {number + 1}: {title}"):
            links.open_pair(*cell)
        markup.show(
            "grid_legend.html", key=f"legend-{number}", by_severity=by_severity, found=found, drawn=drawn
        )
    with figures:
        markup.show(
            "comparison.html",
            key=f"comparison-{number}",
            library=library,
            title=title,
            tally=tally(found),
            cutoff=found.cutoff,
            score=COLOURS["probability" if by_severity else view.colour].lower(),
            by_severity=by_severity,
            sides=sides,
            left_out=sum(len(members_of(library, side)) for side in names) - sum(found.scores.shape),
            least_implicated=least_implicated,
        )
        with st.container(horizontal=True):
            tables.download(lambda: _pair_rows(found, view), f"class-pairs-{number + 1}", "Pairs as CSV")
            rows = [
                {name: value for name, value in member._asdict().items() if name != "concern"}
                | {"worst": member.worst.word}
                for side in sides
                for member in side
            ]
            tables.download(rows, f"class-members-{number + 1}", "Members as CSV")


def _pair_rows(found: Comparison, view: View) -> list[dict[str, object]]:
    index = found.library.index
    return [
        pair.to_dict()
        | {"score_shown": float(view.scores[index[pair.a], index[pair.b]]), "cutoff_shown": view.cutoff}
        for pair in pairs_of(found)
    ]


@lru_cache(maxsize=1)
def _options(library: Checker) -> list[str]:
    atc = (drug_class.name for drug_class in library.atc_classes.values())
    return [*sorted(library.classes, key=str.lower), *sorted(library.names), *atc]
