"""Drug: one drug's partners, predictions and profile, or a molecule that is not in the library."""

from collections.abc import Callable

import streamlit as st

from ddi_core.clinical import Medicine
from pages.widgets import controls, drug_sections, url

(medicine,) = controls.heading("Drug", {"name": "Drug"}, {"name": "warfarin"}) or (None,)


def about(section: Callable[[Medicine], None]) -> Callable[[], object]:
    return lambda: section(medicine) if medicine else st.info("Choose a drug, or score a new molecule.")


url.tabs(
    {
        "Partners": about(drug_sections.partners),
        "Predictions": about(drug_sections.predictions),
        "Profile": about(drug_sections.profile),
        "New molecule": drug_sections.molecule,
    }
)
