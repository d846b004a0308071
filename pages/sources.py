"""Sources: where the answers come from, and what they cannot tell."""

import streamlit as st

from pages.widgets import source_sections, url

st.title("Sources", anchor=False)
url.tabs(
    {
        "Sources": source_sections.publishers,
        "Coverage": source_sections.coverage,
        "Limits": source_sections.limits,
    }
)
