"""The choices that several pages offer: drugs, and the evidence that is propagated."""

from functools import lru_cache
from typing import Any

import streamlit as st

from ddi_core.checker import Checker
from ddi_core.clinical import Medicine
from ddi_core.errors import InputError
from ddi_core.library.bases import GRADED, TWOSIDES
from ddi_core.regimen.propagation_evidence import bases
from pages.widgets import messages, session, url


def heading(title: str, labels: dict[str, str], example: dict[str, str]) -> list[Medicine | None] | None:
    """A page's title, and a drug for each URL parameter in `labels`, None where its box is empty.

    The example is shown only when the URL has none of the parameters. If a name in the URL cannot be
    read, that is said and there is no list.
    """
    library = session.library()
    texts = {param: st.query_params[param] for param in labels if param in st.query_params} or example
    chosen, refusals = [], set()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title(title, anchor=False)
        for param, label in labels.items():
            medicine = None
            try:
                medicine = _read(library, texts[param]) if texts.get(param) else None
            except InputError as error:
                refusals.add(f"Not checked. {error}")
            options, name = _options(library), medicine and str(medicine)
            url.bind(
                st.selectbox,
                label,
                param,
                name,
                along=texts,
                options=[name, *options] if name and name not in options else options,
                index=None,
                placeholder="Type a name",
                filter_mode="contains",
                width=250,
            )
            chosen.append(medicine)
    for refusal in sorted(refusals):
        messages.warning(refusal)
    return None if refusals else chosen


def evidence_names(library: Checker) -> dict[str, str]:
    names = {GRADED: "Graded records" if library.is_full else "Built-in rules", TWOSIDES: "TWOSIDES reports"}
    return {base: names[base] for base in bases(library)}


def evidence(**settings: Any) -> str:
    names = evidence_names(session.library())
    if TWOSIDES not in names:
        st.caption(
            f"Evidence: {names[GRADED].lower()}. TWOSIDES is absent from this library.", width="content"
        )
        return GRADED
    hint = "TWOSIDES mostly records which drugs are often reported together. It never sets a verdict."
    return url.switch("Evidence", names, "evidence", help=hint, **settings)


def _read(library: Checker, text: str) -> Medicine:
    label = Medicine.parse(text)
    return label if label.drug in library.index else library.medicine(text)


@lru_cache(maxsize=1)
def _options(library: Checker) -> list[str]:
    return sorted([*library.names, *map(str, library.forms)])
