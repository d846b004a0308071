"""Plotly figures on a page."""

from collections.abc import Sequence

import streamlit as st
from plotly.graph_objects import Figure
from streamlit.delta_generator import DeltaGenerator

from pages.widgets import markup

CONFIG = {"displayModeBar": False}


def side_by_side(widths: int | list[int], name: str = "charts") -> Sequence[DeltaGenerator]:
    """Columns that stack on a tablet; Streamlit's own stack only on a phone."""
    return st.container(key=f"side-by-side-{name}").columns(widths, gap="medium")


def show(figure: Figure, title: str, reading: str) -> None:
    """`reading` says what to take from the chart."""
    st.subheader(title, anchor=False)
    st.plotly_chart(figure, config=CONFIG, alt=title)
    st.markdown(reading)


def distribution(
    histogram: dict[str, list[float]], title: str, name: str, cutoff: float, score: float | None = None
) -> None:
    """Where known interactions and other pairs fall on the score called `name`."""
    markup.show(
        "distribution.html",
        key="distribution",
        histogram=histogram,
        title=title,
        name=name,
        cutoff=cutoff,
        score=score,
    )


def clicked_cell(figure: Figure, name: str) -> list[str] | None:
    """Show a grid, and return the row and column of the cell that was just clicked."""
    event = st.plotly_chart(
        figure, config=CONFIG, alt=name, key=name, on_select="rerun", selection_mode="points"
    )
    return next((point["customdata"] for point in event.selection.points), None)
