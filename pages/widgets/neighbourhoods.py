"""The Network page's graphs, with their legend and their table."""

from functools import cache
from typing import Any

import streamlit as st

from ddi_core.figures import network
from ddi_core.library.bases import GRADED
from ddi_core.regimen import propagation_evidence
from ddi_core.regimen.neighbourhood import Neighbourhood
from pages.widgets import links, markup, session, tables

_SCRIPT = (markup.TEMPLATES / "network.js").read_text(encoding="utf-8")


def show(sides: list[Neighbourhood], base: str) -> None:
    library = session.library()
    centre, reference = library.index[sides[0].centre.drug], library.index[sides[0].reference]
    found = propagation_evidence.evidence(library, centre, reference, base)
    values: dict[str, Any] = {"library": library, "sides": sides, "found": found, "graded": base == GRADED}
    markup.show("network_summary.html", key="network-summary", **values)
    graphs = []
    for side in sides:
        nodes, edges, *_ = network.draw(side, base == GRADED).get_network_data()
        title = f"Drugs like {side.centre.drug}, each against {side.reference}"
        graphs.append({"title": title, "nodes": nodes, "edges": edges})
    # In an element that never changes, the large library reaches the browser once and not at every click.
    st.components.v2.component("vis", js=_library_script())(height=1)
    mount = st.components.v2.component("network", js=_SCRIPT, isolate_styles=False)
    data = {"graphs": graphs, "options": network.OPTIONS}
    if pair := mount(data=data, key="network", on_pair_change=lambda: None).pair:
        links.open_pair(*pair)
    markup.show("network_table.html", key="network-table", **values)
    rows = [
        {"around": side.centre.drug, "against": side.reference}
        | drug._asdict()
        | {"pair": drug.pair.severity.word or drug.pair.verdict}
        for side in sides
        for drug in side.drugs
        if drug.pair
    ]
    if rows:
        tables.download(rows, "network")


@cache
def _library_script() -> str:
    vis = network.VIS_SCRIPT.read_text(encoding="utf-8").partition("//# sourceMappingURL")[0]
    return f'{vis}\nexport default () => void dispatchEvent(new Event("vis-loaded"));'
