"""Drug: one drug's partners, predictions and profile, or a molecule that is not in the library."""

from functools import partial

import streamlit as st

from ddi_core.clinical import Medicine
from pages.widgets import controls, drug_sections, url

SECTIONS = {
    "Partners": drug_sections.partners,
    "Predictions": drug_sections.predictions,
    "Profile": drug_sections.profile,
}


def answer(medicine: Medicine | None) -> None:
    nothing = partial(st.info, "Choose a drug, or score a new molecule.")
    tabs = {name: partial(section, medicine) if medicine else nothing for name, section in SECTIONS.items()}
    url.tabs({**tabs, "New molecule": drug_sections.molecule})


controls.page_about("Drug", {"name": "Drug"}, {"name": "warfarin"}, answer)
