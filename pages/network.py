"""Network: how the evidence for a pair travels between similar drugs."""

import streamlit as st

from ddi_core.clinical import Medicine
from ddi_core.regimen.neighbourhood import neighbourhood
from ddi_core.similarity.registry import SIMILARITIES
from pages.widgets import controls, neighbourhoods, session, url

MIXTURE = "mixture"


def answer(*boxes: Medicine | None) -> None:
    library, medicines = session.library(), [medicine for medicine in boxes if medicine]
    present = [MIXTURE, *library.document("similarities")]
    sources = {MIXTURE: "The learned mixture"} | {
        key: source.label + " (absent)" * (key not in present) for key, source in SIMILARITIES.items()
    }
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        source = url.choose("Similar by", sources, "source", width=240)
        count = url.slide("Neighbours", "neighbours", 5, 1, 12, width=170)
        hops = url.slide("Hops", "hops", 2, 1, 3, width=110)
        base = controls.evidence()
    drugs = list(dict.fromkeys(library.index[medicine.drug] for medicine in medicines))
    if not drugs:
        st.info(
            "Choose a drug to see the drugs that resemble it, or two to see how evidence reaches their pair."
        )
        return
    if source not in present:
        st.info("This library does not have that source of similarity. Choose another.")
        return
    if len(drugs) < len(medicines):
        st.info("Both boxes hold the same drug, so this is its own neighbourhood.")
    if any(medicine.route for medicine in medicines):
        st.info("The network describes the systemic drugs. The Pair page takes the route into account.")
    sides = [
        neighbourhood(library, centre, reference, count, hops, None if source == MIXTURE else source, base)
        for centre, reference in zip(drugs, reversed(drugs), strict=True)
    ]
    neighbourhoods.show(sides, base)


example = {"a": "lovastatin", "b": "clarithromycin"}
controls.page_about("Network", {"a": "Drug", "b": "With (optional)"}, example, answer)
