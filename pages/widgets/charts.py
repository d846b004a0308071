"""Plotly figures on a page."""

from collections.abc import Sequence

import streamlit as st
from plotly.graph_objects import Figure
from streamlit.delta_generator import DeltaGenerator

CONFIG = {"displayModeBar": False}


def side_by_side(widths: int | list[int], name: str = "charts") -> Sequence[DeltaGenerator]:
    """Columns that stack on a tablet; Streamlit's own stack only on a phone."""
    return st.container(key=f"side-by-side-{name}").columns(widths, gap="medium")


def show(figure: Figure, title: str, reading: str = "") -> None:
    """`reading` says what to take from the chart."""
    st.subheader(title, anchor=False)
    st.plotly_chart(figure, config=CONFIG, alt=title)
    if reading:
        st.markdown(reading)


def clicked_cell(figure: Figure, name: str) -> list[str] | None:
    """Show a grid, and return the row and column of the cell that was just clicked."""
    event = st.plotly_chart(
        figure, config=CONFIG, alt=name, key=name, on_select="rerun", selection_mode="points"
    )
    return next((point["customdata"] for point in event.selection.points), None)
