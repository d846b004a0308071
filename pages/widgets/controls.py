"""The choices that several pages offer: drugs, and the evidence that is propagated."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

import streamlit as st

from ddi_core.checker import Checker
from ddi_core.clinical import Medicine
from ddi_core.errors import DdiError, InputError
from ddi_core.library.bases import GRADED, TWOSIDES
from ddi_core.regimen.propagation_evidence import bases
from pages.widgets import messages, session, url

ANSWER = "answer"


def page_about(
    title: str, labels: dict[str, str], example: dict[str, str], answer: Callable[..., None]
) -> None:
    """A title, a box for each URL parameter in `labels`, and `answer` called with the drug in each.

    A box that is empty, or whose name in the URL cannot be read, gives None. The example is shown only
    when the URL has none of the parameters.
    """

    def named() -> dict[str, str]:
        return {param: st.query_params[param] for param in labels if param in st.query_params} or example

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title(title, anchor=False)
        for param, label in labels.items():
            _box(label, param, named())

    # A browser takes longer to take in a box's thousands of options again than to show the answer.
    @st.fragment(key=ANSWER)
    def show() -> None:
        try:
            medicines = [_read(named().get(param, "")) for param in labels]
        except InputError as error:
            messages.warning(f"Not checked. {error}")
            medicines = [None] * len(labels)
        try:
            answer(*medicines)
        except DdiError as error:
            messages.error(str(error))

    show()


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


def _box(label: str, param: str, named: dict[str, str]) -> None:
    name, options = None, _options(session.library())
    with suppress(InputError):
        name = str(_read(named.get(param, "")) or "") or None
    url.bind(
        st.selectbox,
        label,
        param,
        name,
        along=named,
        rerun=ANSWER,
        options=[name, *options] if name and name not in options else options,
        index=None,
        placeholder="Type a name",
        filter_mode="prefix",  # Enter takes the top hit, which for omeprazole must not be esomeprazole
        width=250,
    )


def _read(text: str) -> Medicine | None:
    """A label of the library's own, or else a brand or a synonym."""
    library, label = session.library(), Medicine.parse(text)
    if label.drug in library.index:
        return label
    return library.medicine(text) if text else None


@lru_cache(maxsize=1)
def _options(library: Checker) -> list[str]:
    return sorted([*library.names, *map(str, library.forms)])
