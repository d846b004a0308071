"""The Pair page's tabs: what the models make of two drugs, given by their positions in the library."""

import streamlit as st

from ddi_core.figures import scores
from ddi_core.regimen.explain import propagation
from ddi_core.regimen.similarity_evidence import pair_similarities, shared_proteins
from pages.widgets import charts, controls, markup, session, tables

CONTRIBUTIONS = 8


def propagated(first: int, second: int) -> None:
    library = session.library()
    left, right = charts.side_by_side(2)
    with left:
        base = controls.evidence(label_visibility="collapsed")
        found = propagation(library, first, second, base)
        histogram = library.document("evaluation")["bases"][base]["histogram"]
        side = "above" if found.score >= found.cutoff else "below"
        title = f"The score is {side} its cutoff: {found.score:.3f} against {found.cutoff:.3f}"
        charts.distribution(histogram, title, "Propagated score", found.cutoff, found.score)
        st.markdown(
            "A high score means that drugs like one of these two are known to interact with the other. "
            "That is a reason to look, and not a mechanism."
        )
    with right:
        markup.show("contributions.html", key="contributions", found=found, shown=CONTRIBUTIONS)
        if found.contributions:
            tables.download([part._asdict() for part in found.contributions], "contributions")


def similarities(first: int, second: int) -> None:
    from ddi_core.figures.structures import structure_svg

    library = session.library()
    drugs = library.drugs[first], library.drugs[second]
    found, proteins = pair_similarities(library, first, second), shared_proteins(library, first, second)
    structures = {drug.name: structure_svg(drug.smiles) for drug in drugs}
    markup.show("likeness.html", key="likeness", structures=structures, similarities=found, proteins=proteins)
    with st.container(horizontal=True):
        rows = [source._asdict() | {"shared": "; ".join(source.shared)} for source in found]
        tables.download(rows, "similarities", "Similarities as CSV")
        if proteins:
            rows = [
                {"protein": name, "kind": kind}
                | {drug.name: "; ".join(held) for drug, held in zip(drugs, roles, strict=True)}
                for name, kind, *roles in proteins
            ]
            tables.download(rows, "shared-proteins", "Shared proteins as CSV")


def classifiers(first: int, second: int) -> None:
    from ddi_core.regimen.classifier_evidence import classifier_evidence, likely_kinds

    library = session.library()
    found = classifier_evidence(library, first, second)
    probabilities = {"Ensemble": float(library.array("probability")[first, second]), **found.probabilities}
    left, right = charts.side_by_side(2)
    with left:
        markup.show(
            "probabilities.html",
            library=library,
            probabilities=probabilities,
            cutoff=library.document("cutoffs")["probability"],
            kinds=likely_kinds(library, first, second),
        )
        tables.download([{"model": m, "probability": p} for m, p in probabilities.items()], "probabilities")
    with right:
        moves = {}
        for _, label, similarity, log_odds in found.contributions:
            moves[f"{label} ({'no data' if similarity is None else format(similarity, '.2f')})"] = log_odds
        most = found.contributions[0]
        cause = "Missing data on " * (most.similarity is None) + f"**{most.label}**"
        charts.show(
            scores.bars(moves, "Log-odds: against (grey) or toward (blue) an interaction", "+.2f"),
            "What moved XGBoost",
            f"{cause} moved it most, {'toward' if most.log_odds > 0 else 'away from'} an interaction. "
            "Each similarity's value is in brackets. "
            f"The bars and a starting point of {found.baseline:+.2f} add up to XGBoost's log-odds.",
        )
