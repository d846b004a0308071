"""Pair: why was this flagged, or why not?"""

from functools import partial

import streamlit as st

from ddi_core.clinical import Medicine
from ddi_core.regimen.explain import clinical_answer
from pages.widgets import controls, markup, pair_evidence, session, url


def answer(a: Medicine | None, b: Medicine | None) -> None:
    if not (a and b):
        st.info("Choose two drugs to see what is known about them together, and why.")
        return
    library = session.library()
    markup.show(
        "pair.html", key="pair", library=library, finding=clinical_answer(library, a, b), medicines=[a, b]
    )
    drugs = library.index[a.drug], library.index[b.drug]
    url.tabs(
        {
            "Propagation": partial(pair_evidence.propagated, *drugs),
            "Similarities": partial(pair_evidence.similarities, *drugs),
            "Classifiers": partial(pair_evidence.classifiers, *drugs),
        }
    )


controls.page_about("Pair", {"a": "Drug", "b": "With"}, {"a": "simvastatin", "b": "clarithromycin"}, answer)
