"""Models: how good the predictions are, and what they rest on."""

import streamlit as st

from pages.widgets import markup, model_sections, session, url

st.title("Models", anchor=False)
markup.show("models.html", key="models", library=session.library())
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
