"""One browser's library and regimen.

What was pasted stays in the session's memory. The URL gets only the drugs it was read as and a count
of the lines that were not read, so that a reload or a shared link keeps the warning.
"""

import streamlit as st

from ddi_core.checker import Checker
from ddi_core.clinical import Line, Medicine, Status
from ddi_core.regimen.check import check_lines
from ddi_core.regimen.overlaps import product_name

EXAMPLE = (
    "Coumadin 5 mg daily",
    "Amiodarone 200 mg daily",
    "Simvastatin 40 mg at night",
    "Clarithromycin 500 mg BID",
    "Lisinopril-hydrochlorothiazide 20/12.5 mg",
    "Ibuprofen 400 mg PRN",
    "Metformin 1 g BID",
)
LEFT_OUT = Line(
    "A line of the original list",
    Status.UNMATCHED,
    reason="It was not fully read, and links do not carry pasted text. Paste the list again to see it.",
)
MAX_UNREAD = 200


def library() -> Checker:
    """The library that the banner opened for this run."""
    return st.session_state["library"]


def lines() -> list[Line]:
    return st.session_state["lines"]


def is_example() -> bool:
    return st.session_state.get("is_example", False)


def last_step() -> tuple[str, list[Line]] | None:
    """What the user last did to the list, and the list before it."""
    return st.session_state.get("last_step")


def set_lines(new: list[Line], step: str = "") -> None:
    """Without a `step` it is a new list, and nothing is compared. A list past the limits is refused."""
    check_lines(library(), new)
    st.session_state["last_step"] = (step, lines()) if step else None
    st.session_state["lines"] = new
    st.session_state["is_example"] = False


def keep_regimen(library: Checker) -> None:
    """Take the regimen from the URL when that has changed, and put it back after a page switch."""
    state, in_url = st.session_state, {name: st.query_params.get_all(name) for name in ("drug", "unread")}
    if any(in_url.values()) and in_url != state.get("in_url"):
        state["lines"], state["last_step"], state["is_example"] = _from_url(library, **in_url), None, False
    elif "lines" not in state:
        state["lines"], state["is_example"] = library.reader.read_all(EXAMPLE), True
    elif state["edition"] != library.edition:
        state["lines"], state["last_step"] = [new for line in lines() for new in _reread(library, line)], None
    state["edition"] = library.edition
    if not is_example():
        unread = sum(line.unread for line in lines())
        drugs = [product_name(line.medicines) for line in lines() if line.medicines]
        state["in_url"] = {"drug": drugs or [""], "unread": [str(unread)] if unread else []}
        if state["in_url"] != in_url:
            others = {name: st.query_params.get_all(name) for name in st.query_params}
            st.query_params.from_dict(
                {name: values for name, values in (others | state["in_url"]).items() if values}
            )


def _from_url(library: Checker, drug: list[str], unread: list[str]) -> list[Line]:
    found = []
    for text in drug:
        medicines = tuple(map(Medicine.parse, text.split(" + ")))
        known = all(medicine.drug in library.index for medicine in medicines)
        found += [Line(text, Status.MATCHED, medicines)] if known else library.reader.read(text)
    count = sum(int(text[:6]) if text.isdecimal() else 1 for text in unread)
    return found + [LEFT_OUT] * min(count, MAX_UNREAD)


def _reread(library: Checker, line: Line) -> list[Line]:
    """Another library may know a name that the last one did not, or lack one that it had."""
    unknown = line.status is Status.UNMATCHED and line != LEFT_OUT
    lost = any(medicine.drug not in library.index for medicine in line.medicines)
    return library.reader.read(line.text) if unknown or lost else [line]
