"""Models: how good the predictions are, and what they rest on."""

import streamlit as st

from pages.widgets import model_sections, session, url

st.title("Models", anchor=False)
if session.library().is_full:
    st.caption(
        "An interaction here is a pair that a published source grades moderate or worse. "
        "The models only suggest pairs that the records miss, and never give a severity."
    )
else:
    st.info(
        "On the built-in library these figures measure agreement with its own rules, not clinical accuracy: "
        "an interaction here is a pair that a rule grades moderate or worse."
    )
url.tabs(
    {
        "Accuracy": model_sections.accuracy,
        "Curves": model_sections.curves,
        "Calibration": model_sections.calibration,
        "Cutoffs": model_sections.cutoffs,
        "Source weights": model_sections.weights,
        "Features": model_sections.features,
        "The papers": model_sections.papers,
    }
)
