"""Charts of the models' scores and of how good they are."""

from collections.abc import Mapping, Sequence
from textwrap import wrap
from typing import Any

from plotly.graph_objects import Figure

from ddi_core.figures.frame import BLUE, GREY, Trace, axis, figure

HEIGHT = 340
# Each line differs from the others in its dashes too.
LINES = (
    (GREY, "dot"),
    ("#a67c52", "dash"),
    ("#45b5d8", "solid"),
    ("#9a5fc0", "dashdot"),
    ("#e08a1e", "longdash"),
    ("#d06fa0", "longdashdot"),
)
AXES = {
    "false_positive_rate": "Share of the other pairs flagged",
    "true_positive_rate": "Share of interactions found",
    "recall": "Share of interactions found (recall)",
    "precision": "Share of flags that are right (precision)",
    "cutoff": "Cutoff",
    "f1": "F1",
    "predicted": "Probability given",
    "observed": "Share that interacts",
}


def bars(values: Mapping[str, float], title: str, number: str) -> Figure:
    """One bar for each value, in the order given. `number` is a format such as ".0%"."""
    low, high = min(0, *values.values()), max(0, *values.values())
    room = (high - low or 1) * 0.4
    trace = {
        "type": "bar",
        "orientation": "h",
        "y": ["<br>".join(wrap(name, 34)) for name in values],
        "x": list(values.values()),
        "text": [format(value, number) for value in values.values()],
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": [BLUE if value > 0 else GREY for value in values.values()]},
        "hoverinfo": "skip",
    }
    return figure(
        [trace],
        60 + 30 * len(values),
        xaxis=axis(title, range=[low - room * (low < 0), high + room], showticklabels=False),
        yaxis=axis(autorange="reversed", dtick=1),
    )


def curves(
    series: Mapping[str, Mapping[str, Any]],
    x: str,
    y: str,
    diagonal: bool = False,
    cutoff: float | None = None,
) -> Figure:
    """A line for each series, from its lists named `x` and `y`. The last series is the one that matters."""
    styles = [*LINES[: len(series) - 1], (BLUE, "solid")]
    traces: list[Trace] = [
        {
            "type": "scatter",
            "mode": "lines" if len(points[x]) > 20 else "lines+markers",
            "name": name,
            "x": points[x],
            "y": points[y],
            "line": {"color": colour, "dash": dash, "width": 3 if colour == BLUE else 1.8},
            "hovertemplate": "%{x:.2f}, %{y:.2f}",
        }
        for (name, points), (colour, dash) in zip(series.items(), styles, strict=True)
    ]
    shapes: list[dict[str, Any]] = []
    if cutoff is not None:
        label = {"text": "cutoff", "textposition": "end", "textangle": 0, "yanchor": "bottom"}
        dashes = {"color": GREY, "dash": "dash"}
        shapes.append(
            {"type": "line", "x0": cutoff, "x1": cutoff, "y0": 0, "y1": 1, "line": dashes, "label": label}
        )
    if diagonal:
        line = {"color": GREY, "width": 1}
        shapes.append({"type": "line", "x0": 0, "y0": 0, "x1": 1, "y1": 1, "line": line, "layer": "below"})
    return figure(
        traces,
        HEIGHT + 80 * (len(series) > 3),
        shapes=shapes,
        xaxis=axis(AXES[x]),
        yaxis=axis(AXES[y], range=[0, 1.02 if cutoff is None else 1.12], dtick=0.2),
    )


def correlations(labels: Sequence[str], matrix: Sequence[Sequence[float]]) -> Figure:
    trace = {
        "type": "heatmap",
        "x": list(labels[:-1]),
        "y": list(labels[1:]),
        "z": [[*row[:at], *[None] * (len(row) - at - 1)] for at, row in enumerate(matrix)][1:],
        "zmin": -1,
        "zmax": 1,
        "colorscale": [[0, GREY], [0.5, "#eef4fc"], [1, BLUE]],
        "showscale": False,
        "texttemplate": "%{z:.2f}",
        "textfont": {"color": "#1b2430"},
        "hoverinfo": "skip",
        "xgap": 2,
        "ygap": 2,
    }
    return figure(
        [trace],
        130 + 34 * len(labels),
        xaxis=axis(tickangle=-35),
        yaxis=axis(autorange="reversed", showgrid=False),
    )
