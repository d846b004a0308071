"""Pair: why was this flagged, or why not?"""

from functools import partial

import streamlit as st

from ddi_core.regimen.explain import clinical_answer
from pages.widgets import controls, markup, pair_evidence, session, url

library = session.library()
example = {"a": "simvastatin", "b": "clarithromycin"}
a, b = controls.heading("Pair", {"a": "Drug", "b": "With"}, example) or (None, None)

if not (a and b):
    st.info("Choose two drugs to see what is known about them together, and why.")
else:
    finding = clinical_answer(library, a, b)
    markup.show("pair.html", key="pair", library=library, finding=finding, medicines=[a, b])
    drugs = library.index[a.drug], library.index[b.drug]
    url.tabs(
        {
            "Propagation": partial(pair_evidence.propagated, *drugs),
            "Similarities": partial(pair_evidence.similarities, *drugs),
            "Classifiers": partial(pair_evidence.classifiers, *drugs),
        }
    )
