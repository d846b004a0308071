"""Tables that can be downloaded, and whose pairs can be opened."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from ddi_core.checker import Checker
from ddi_core.export.tables import rows_to_csv
from ddi_core.figures.palette import mark
from ddi_core.regimen import wording
from ddi_core.regimen.verdicts import Pair
from pages.widgets import links, markup

Rows = Sequence[dict[str, Any]]


def show(rows: Rows, name: str, **settings: Any) -> None:
    st.dataframe(_frame(rows), hide_index=True, **settings)
    download(rows, name)


def plain(rows: Rows, name: str, title: str, note: str = "") -> None:
    """A short table whose text wraps."""
    markup.show("table.html", rows=rows, title=title, note=note)
    download(rows, name)


def show_pairs(rows: Rows, pairs: Sequence[Pair], name: str) -> None:
    """A row for each pair; a click on any cell opens it."""
    numbers = {
        column: st.column_config.NumberColumn(format="%.3f") for column in ("Propagated", "Probability")
    }
    event = st.dataframe(
        _frame(rows), hide_index=True, column_config=numbers, on_select="rerun", selection_mode="single-cell"
    )
    download(rows, name)
    for row, _ in event.selection.cells:
        links.open_pair(pairs[row].a, pairs[row].b)


def pair_row(library: Checker, pair: Pair) -> dict[str, Any]:
    grade = mark(pair.verdict, pair.severity)
    return {
        "Drug": pair.a,
        "With": pair.b,
        "Verdict": wording.verdict(library, pair.verdict),
        "Severity": f"{grade.symbol} {grade.label}" if pair.severity else "",
        "Propagated": pair.propagated,
        "Probability": pair.probability,
        "Above cutoff": "yes" if pair.above_cutoff else "no",
    }


def download(rows: Rows | Callable[[], Rows], name: str, label: str = "Download CSV") -> None:
    """Rows that are slow to make can be given as a function, which runs only on a click."""
    st.download_button(
        label,
        lambda: rows_to_csv(rows() if callable(rows) else rows).encode("utf-8-sig"),
        f"{name}.csv",
        "text/csv",
        key=f"download-{name}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )


def _frame(rows: Rows) -> Any:
    import pyarrow

    return pyarrow.Table.from_pylist(list(rows))
