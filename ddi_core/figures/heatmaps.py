"""Grids of drugs and of classes. Each cell carries its row and column, for a page to open."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from plotly.graph_objects import Figure

from ddi_core.clinical import Severity
from ddi_core.figures.frame import BLUE, CLEAR, FAINT, SCORE_SCALE, Trace, axis, figure
from ddi_core.figures.palette import MARKS, SEVERITY_MARKS, Mark, mark
from ddi_core.regimen.classes import Comparison, Overview
from ddi_core.regimen.verdicts import SEVERITIES, VERDICTS

LONGEST_LABEL = 30
FINDING_COLOURS = {
    "major or worse": SEVERITY_MARKS[Severity.MAJOR].colour,
    "moderate or worse": SEVERITY_MARKS[Severity.MODERATE].colour,
    "predicted": BLUE,
}


def by_severity(comparison: Comparison) -> Figure:
    """Graded pairs are solid cells with their symbol, and predictions are hollow rings."""
    marks = _marks(comparison)
    steps = np.full(comparison.scores.shape, np.nan)
    steps[comparison.is_pair] = [MARKS.index(found) for found in marks]
    scale = [
        [at / (len(MARKS) - 1), FAINT if found.hollow else found.colour] for at, found in enumerate(MARKS)
    ]
    tiles = {"z": steps, "zmax": len(MARKS) - 1, "colorscale": scale}
    symbols = {
        "text": [found.symbol for found in marks],
        "textfont": {"color": [found.ink for found in marks], "size": 14},
    }
    return _members(comparison, marks, tiles, symbols | {"mode": "text"})


def by_score(comparison: Comparison, highest: float) -> Figure:
    """Blue deepens up to `highest`. A ring marks a score at or above the cutoff, and a symbol a grade."""
    marks, paired = _marks(comparison), comparison.is_pair
    inks = np.where(comparison.scores[paired] > 0.6 * highest, "#ffffff", "#1b2430").tolist()
    tiles = {
        "z": np.where(paired, comparison.scores, np.nan),
        "zmax": highest,
        "colorscale": SCORE_SCALE,
    }
    symbols = {
        "mode": "markers+text",
        "text": ["" if found.hollow else found.symbol for found in marks],
        "textfont": {"color": inks, "size": 9},
        "marker": {
            "symbol": "circle-open",
            "color": inks,
            "size": 16,
            "opacity": comparison.above_cutoff[paired].astype(int).tolist(),
        },
    }
    return _members(comparison, marks, tiles, symbols)


def all_classes(overview: Overview, finding: str, most: int) -> Figure:
    """The share of each cell's checked pairs with the finding, for the `most` classes that have most."""
    shares = overview.flagged[finding] / np.where(overview.checked, overview.checked, np.nan)
    shown = np.sort(np.argsort(-np.nansum(shares, axis=1), kind="stable")[:most])
    names, shares = [overview.classes[at] for at in shown], shares[np.ix_(shown, shown)]
    shares[np.triu_indices_from(shares, 1)] = np.nan
    rows, columns = np.nonzero(~np.isnan(shares))
    tiles = {
        "z": shares,
        "zmax": 1,
        "colorscale": [[0, FAINT], [1, FINDING_COLOURS[finding]]],
        "showscale": True,
        "colorbar": {
            "title": {"text": f"Pairs {finding}"},
            "tickformat": ".0%",
            "thickness": 12,
            "lenmode": "pixels",
            "len": 170,
            "x": 0.7,
            "y": 0.85,
        },
    }
    targets = {
        "mode": "markers",
        "marker": {"color": CLEAR, "maxdisplayed": 1},  # the rest answer a click without being drawn
        "hovertext": [f"{share:.0%} of pairs {finding}" for share in shares[rows, columns].tolist()],
    }
    return _grid(names, names, rows, columns, tiles, targets, 18 if len(names) < 60 else 11, "bottom")


def _marks(comparison: Comparison) -> list[Mark]:
    verdicts, severities = (array[comparison.is_pair].tolist() for array in comparison.judged[:2])
    return [mark(VERDICTS[v], SEVERITIES[s]) for v, s in zip(verdicts, severities, strict=True)]


def _members(comparison: Comparison, marks: list[Mark], tiles: Trace, targets: Trace) -> Figure:
    rows, columns = ([comparison.library.names[drug] for drug in side] for side in comparison[1:3])
    paired = comparison.is_pair
    cells = (
        marks,
        comparison.judged.verdict[paired],
        comparison.scores[paired],
        comparison.above_cutoff[paired],
    )
    hover = [
        f"{found.label}{f', {VERDICTS[verdict]}' * (found in SEVERITY_MARKS.values())}"
        f"<br>Model: {score:.3f}, {'above' if above else 'below'} the cutoff"
        for found, verdict, score, above in zip(*cells, strict=True)
    ]
    cell = 32 if len(rows) <= 12 else 22
    down, across = np.nonzero(paired)
    return _grid(rows, columns, down, across, tiles, targets | {"hovertext": hover}, cell, "top")


def _grid(
    row_names: Sequence[str],
    column_names: Sequence[str],
    rows: np.ndarray,
    columns: np.ndarray,
    tiles: Trace,
    targets: Trace,
    cell: int,
    side: str,
) -> Figure:
    """A heatmap reports no click, so a scatter trace lies over the cells at `rows` and `columns`."""
    heatmap = {
        "type": "heatmap",
        "zmin": 0,
        "xgap": 1.5,
        "ygap": 1.5,
        "hoverinfo": "skip",
        "showscale": False,
    }
    scatter = {
        "type": "scatter",
        "x": columns.tolist(),
        "y": rows.tolist(),
        "customdata": [
            [row_names[row], column_names[column]] for row, column in zip(rows, columns, strict=True)
        ],
        "hovertemplate": "<b>%{customdata[0]} + %{customdata[1]}</b><br>%{hovertext}<extra></extra>",
        "showlegend": False,
    }
    font = min(12, cell - 2)
    # Fixed margins spare Plotly a second layout.
    left, above = (
        int(0.5 * font * min(max(map(len, names)), LONGEST_LABEL)) + 14 for names in (row_names, column_names)
    )
    margin = {"l": left, "r": 8, "t": 8, "b": 8} | {side[0]: above}
    return figure(
        [heatmap | tiles, scatter | targets],
        max(cell * len(row_names), 24) + above + 8,
        margin=margin,
        hovermode="closest",
        hoverdistance=-1,
        xaxis=_names(
            column_names, font, side=side, tickangle=-90, range=[-0.5, max(len(column_names), 4) - 0.5]
        ),
        yaxis=_names(row_names, font, range=[len(row_names) - 0.5, -0.5]),
    )


def _names(names: Sequence[str], font: int, **settings: Any) -> dict[str, Any]:
    return axis(
        tickvals=list(range(len(names))),
        ticktext=[name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…" for name in names],
        tickfont={"size": font},
        showgrid=False,
        zeroline=False,
        automargin=False,
        **settings,
    )
