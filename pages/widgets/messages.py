"""Messages that may quote what a user typed, which Streamlit's own alerts would read as Markdown."""

import streamlit as st

from pages.widgets import markup


def error(text: str) -> None:
    markup.show("message.html", text=text, kind="error")


def warning(text: str) -> None:
    markup.show("message.html", text=text, kind="warning")


def unexpected(exception: Exception) -> bool:
    st.error("Something went wrong, and this page is incomplete. Do not read it as “no interactions”.")
    return True
