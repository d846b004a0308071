"""Which library is answering, and the button that installs the full one."""

import streamlit as st

from ddi_core.checker import Checker, open_library
from ddi_core.errors import LibraryError
from ddi_core.installer import Installer
from ddi_core.regimen import wording
from ddi_core.sources.catalogue import library_sources
from pages.widgets import messages

# One for the whole server, so that every browser sees the same build.
INSTALLER = Installer()


def show() -> Checker:
    """Open the library for this run of the page, and say which it is."""
    slot = st.empty()
    try:
        library = open_library(
            lambda step, share: slot.progress(share, f"Preparing the built-in library: {step}")
        )
    except LibraryError as error:
        with slot.container():
            messages.error(f"Nothing can be checked. {error}")
            _offer_install("", "Rebuild the full library")
        st.stop()
    st.session_state["library"] = library
    if library.is_full and not library.about["missing"]:
        slot.caption(wording.banner(library))
    else:
        with slot.container(border=True):
            _offer_install(wording.banner(library), "Install the full library")
    return library


def _offer_install(status: str, label: str) -> None:
    megabytes = sum(source.bytes for source in library_sources()) / 1e6
    terms = (
        f"The full library is a {megabytes:.0f} MB download and builds in minutes. "
        "Most of its sources are for non-commercial use only (CC BY-NC, CC BY-NC-SA)."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f":small[{status}]  \n:small[:gray[{terms}]]" if status else terms, width="stretch")
        with st.container(width=200):
            if INSTALLER.running:
                _progress()
            else:
                st.button(label, icon=":material/download:", on_click=INSTALLER.start, width="stretch")
    if INSTALLER.error and not INSTALLER.running:
        messages.warning(f"The install failed, and changed nothing. {INSTALLER.error}")


@st.fragment(run_every=1)
def _progress() -> None:
    if not INSTALLER.running:
        st.rerun()
    st.progress(INSTALLER.share, f"Installing: {INSTALLER.step}")
