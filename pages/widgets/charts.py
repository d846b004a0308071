"""Plotly figures on a page."""

from typing import Any

import streamlit as st
from plotly.graph_objects import Figure

CONFIG = {"displayModeBar": False}


def show(figure: Figure, title: str, reading: str = "") -> None:
    """`reading` says what to take from the chart."""
    st.subheader(title, anchor=False)
    st.plotly_chart(figure, config=CONFIG, alt=title)
    if reading:
        st.markdown(reading)


def clicked_cell(figure: Figure, name: str, **settings: Any) -> list[str] | None:
    """Show a grid, and return the row and column of the cell that was just clicked."""
    event = st.plotly_chart(
        figure, config=CONFIG, alt=name, key=name, on_select="rerun", selection_mode="points", **settings
    )
    return next((point["customdata"] for point in event.selection.points), None)
