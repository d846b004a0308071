"""The Drug page's tabs."""

import streamlit as st

from ddi_core.clinical import Medicine, Verdict
from ddi_core.errors import InputError
from ddi_core.regimen.findings import describe
from ddi_core.regimen.similarity_evidence import drug_profile
from ddi_core.regimen.verdicts import Pair, judge_against
from pages.widgets import markup, messages, session, tables

EXAMPLE_SMILES = "CC(C)Cc1ccc(CC(=O)O)cc1"  # ibufenac, a withdrawn relative of ibuprofen
SHOWN = 20


def partners(medicine: Medicine) -> None:
    library, pairs = session.library(), _pairs(medicine)
    markup.show("partners.html", key="partners", library=library, medicine=medicine, pairs=pairs)
    if graded := [pair for pair in pairs if pair.severity]:
        tables.download(lambda: [describe(library, pair).summary() for pair in graded], "partners")


def predictions(medicine: Medicine) -> None:
    library = session.library()
    pairs = [pair for pair in _pairs(medicine) if pair.verdict is Verdict.PREDICTED]
    markup.show(
        "predictions.html", key="predictions", library=library, medicine=medicine, pairs=pairs, shown=SHOWN
    )
    if pairs:
        tables.download([pair.to_dict() for pair in pairs], "predictions")


def profile(medicine: Medicine) -> None:
    from ddi_core.figures.structures import structure_svg

    library = session.library()
    position = library.index[medicine.drug]
    drug, found = library.drugs[position], drug_profile(library, position)
    classes = [name for name, drug_class in library.classes.items() if position in drug_class.members]
    risks = [library.document("tags")[tag] for tag in drug.tags]
    markup.show(
        "profile.html",
        key="profile",
        library=library,
        drug=drug,
        profile=found,
        classes=classes,
        risks=risks,
        svg=structure_svg(drug.smiles),
    )
    rows = [{"section": kind, "term": f"{name}: {'; '.join(roles)}"} for name, kind, roles in found.roles]
    rows += [{"section": section.label, "term": term} for section in found.sections for term in section.terms]
    if rows:
        tables.download(rows, "profile")


def molecule() -> None:
    """A structure may be confidential, so it stays out of the URL and of every cache."""
    from ddi_core.figures.structures import structure_svg

    library = session.library()
    with st.form("molecule", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        smiles = st.text_input("SMILES of a molecule that is not in the library", EXAMPLE_SMILES)
        st.form_submit_button("Score it", type="primary")
    try:
        report = library.score_molecule(smiles)
    except InputError as error:
        messages.error(f"Not scored. {error}")
        return
    structure = structure_svg(report.smiles)
    markup.show("molecule.html", key="scored", library=library, report=report, svg=structure, shown=SHOWN)
    tables.download(lambda: [partner._asdict() for partner in report.partners], "molecule-partners")


def _pairs(medicine: Medicine) -> list[Pair]:
    library = session.library()
    return judge_against(library, medicine, map(Medicine, library.names))
