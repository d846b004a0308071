"""Every class against every other, a click away from their members."""

import numpy as np
import streamlit as st

from ddi_core.figures.heatmaps import all_classes
from ddi_core.regimen.classes import overview
from pages.widgets import charts, links, session, tables, url

LEADING = 30


def show() -> None:
    found = overview(session.library())
    with st.container(horizontal=True, gap="medium"):
        finding = url.switch("Share of pairs", {name: name.capitalize() for name in found.flagged}, "finding")
        sizes = {"leading": f"The {LEADING} most implicated", "all": f"All {len(found.classes)}"}
        most = LEADING if url.switch("Classes", sizes, "size") == "leading" else len(found.classes)
    st.caption(
        "A cell opens the two classes' members. Pairs that could not be checked are not counted, "
        "and a pale cell does not show two classes to be free of risk."
    )
    if cell := charts.clicked_cell(all_classes(found, finding, most), "Every class against every other"):
        links.follow(links.href("classes", rows=cell[0], columns=cell[1]))
    tables.download(
        lambda: [
            {
                "class": found.classes[row],
                "with": found.classes[column],
                "checked": found.checked[row, column],
            }
            | {name: counts[row, column] for name, counts in found.flagged.items()}
            for row, column in zip(*np.tril_indices(len(found.classes)), strict=True)
        ],
        "all-classes",
    )
