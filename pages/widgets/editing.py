"""The controls that make and change the regimen."""

from collections.abc import Callable

import streamlit as st

from ddi_core.clinical import Line, Medicine, Status
from ddi_core.errors import InputError
from ddi_core.regimen.files.regimen import read_regimen
from pages.widgets import markup, messages, session

PLACEHOLDER = (
    "Paste a list: one medicine a line, or separated by commas.\nBrands, strengths and directions are fine."
)


def show() -> None:
    library = session.library()
    with st.form("paste", border=False):
        st.text_area("Medication list", key="pasted", height=130, placeholder=PLACEHOLDER)
        with st.container(horizontal=True):
            st.form_submit_button("Check this list", type="primary", on_click=_attempt, args=[_paste])
            st.form_submit_button("Add to the list", on_click=_attempt, args=[_paste_more])
    for label, key, options, action in (
        ("Add a drug", "picked_drug", sorted(library.names), _pick_drug),
        ("Add a whole class", "picked_class", sorted(library.classes, key=str.lower), _pick_class),
    ):
        st.selectbox(
            label,
            options,
            index=None,
            key=key,
            placeholder=label,
            label_visibility="collapsed",
            filter_mode="contains",
            on_change=_attempt,
            args=[action],
        )
    with st.expander("Read a file: text, CSV, Excel or FHIR"):
        st.file_uploader("One patient's list", key="upload", on_change=_attempt, args=[_upload])
    if session.lines():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.subheader("Read as", anchor=False)
            st.button("Clear", type="tertiary", on_click=session.set_lines, args=[[]])
        markup.show("lines.html", key="lines-read", actions={"remove": remove}, lines=session.lines())


def refused() -> bool:
    """Say so if the last edit was refused. The old list's findings must then not pass for the new one's."""
    cause = st.session_state.pop("refusal", None)
    if cause:
        messages.error(f"Not checked. {cause} The earlier list is unchanged.")
    return bool(cause)


def remove(number: str) -> None:
    lines = list(session.lines())
    removed = lines.pop(int(number))
    _apply(lines, f"Removed {' + '.join(removed.drugs) or 'a line'}")


def confirm(choice: str) -> None:
    """A suggestion stands for its whole line."""
    number, suggestion = choice.split(" ", 1)
    lines, at = session.lines(), int(number)
    offered = session.library().reader.read(suggestion)
    confirmed = [line._replace(text=lines[at].text, reason="Confirmed by you.") for line in offered]
    _apply(lines[:at] + confirmed + lines[at + 1 :], f"Confirmed {suggestion}")


def undo(_: str) -> None:
    if step := session.last_step():
        _apply(step[1], "")


def matched(medicine: Medicine) -> Line:
    return Line(str(medicine), Status.MATCHED, (medicine,))


def _apply(lines: list[Line], step: str) -> None:
    _attempt(lambda: session.set_lines(lines, step))
    st.rerun()


def _attempt(edit: Callable[[], None]) -> None:
    try:
        edit()
    except InputError as error:
        st.session_state["refusal"] = str(error)


def _add(lines: list[Line], what: str) -> None:
    """The example gives way to the first thing that the user adds."""
    if session.is_example():
        session.set_lines(lines)
    else:
        session.set_lines(session.lines() + lines, f"Added {what}")


def _pasted() -> list[Line]:
    lines = session.library().reader.read_all([st.session_state["pasted"]])
    if not lines:
        raise InputError("The box is empty: paste or type a list first.")
    return lines


def _paste() -> None:
    session.set_lines(_pasted())
    st.session_state["pasted"] = ""


def _paste_more() -> None:
    lines = _pasted()
    _add(lines, ", ".join(drug for line in lines for drug in line.drugs) or "no drug")
    st.session_state["pasted"] = ""


def _pick_drug() -> None:
    name, st.session_state["picked_drug"] = st.session_state["picked_drug"], None
    if name:
        _add([matched(Medicine(name))], name)


def _pick_class() -> None:
    name, st.session_state["picked_class"] = st.session_state["picked_class"], None
    if name:
        library = session.library()
        present = set() if session.is_example() else {m for line in session.lines() for m in line.medicines}
        members = sorted(Medicine(library.names[position]) for position in library.classes[name].members)
        if not members:
            raise InputError(f"The class {name} has no member in the {library.name} library.")
        _add([matched(medicine) for medicine in members if medicine not in present], name)


def _upload() -> None:
    if file := st.session_state["upload"]:
        session.set_lines(read_regimen(session.library(), file.getvalue(), file.name))
