"""What every chart shares. Its colours are mid-tones, which read on a light page and on a dark one."""

from typing import Any

from plotly.graph_objects import Figure

from ddi_core.clinical import Verdict
from ddi_core.figures.palette import UNGRADED_MARKS

BLUE, GREY = (UNGRADED_MARKS[verdict].colour for verdict in (Verdict.PREDICTED, Verdict.NONE))
FAINT = "rgba(138, 147, 160, 0.14)"
CLEAR = "rgba(0, 0, 0, 0)"
# Scores are blue wherever they appear, so that none is mistaken for a severity.
SCORE_SCALE = [[0, "#eef4fc"], [0.5, "#6ea6e4"], [1, "#123f7c"]]

Trace = dict[str, Any]


def figure(traces: list[Trace], height: int, **layout: Any) -> Figure:
    """Plotly's validation takes longer than the rest of a click, so the tests do it instead."""
    shared = {
        "height": height,
        "margin": {"l": 8, "r": 12, "t": 8, "b": 8},
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "traceorder": "normal"},
        "dragmode": False,
    }
    return Figure({"data": traces, "layout": shared | layout}, _validate=False)


def axis(title: str = "", **settings: Any) -> dict[str, Any]:
    return {"title": {"text": title}, "automargin": True, "fixedrange": True} | settings
