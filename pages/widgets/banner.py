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
            _install_controls("Rebuild the full library")
        st.stop()
    st.session_state["library"] = library
    with slot.container(horizontal=True, vertical_alignment="center"):
        st.caption(wording.banner(library), width="stretch")
        if not library.is_full or library.about["missing"]:
            _install_controls("Install the full library")
    if INSTALLER.error and not INSTALLER.running:
        messages.warning(
            f"The install failed, and the {library.name} library goes on answering. {INSTALLER.error}"
        )
    return library


def _install_controls(label: str) -> None:
    if INSTALLER.running:
        _progress()
        return
    megabytes = sum(source.bytes for source in library_sources()) / 1e6
    st.caption(
        f"{megabytes:.0f} MB download. Mostly for non-commercial use only (CC BY-NC, CC BY-NC-SA): see Sources.",
        width=250,
    )
    st.button(label, icon=":material/download:", on_click=INSTALLER.start)


@st.fragment(run_every=1)
def _progress() -> None:
    if not INSTALLER.running:
        st.rerun()
    st.progress(INSTALLER.share, f"Installing the full library: {INSTALLER.step}")
