"""The pages, and the ways from one to another."""

from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit

import streamlit as st

PAGES = ("regimen", "pair", "classes", "network", "drug", "models", "sources")


def script(page: str) -> Path:
    return Path(__file__).resolve().parent.parent / f"{page}.py"


def href(page: str, **selection: str) -> str:
    """An address for a link in a template; `follow` opens it without reloading."""
    return f"{page}?{urlencode(selection)}"


def follow(address: str) -> None:
    parts = urlsplit(address)
    if parts.path in PAGES:
        st.switch_page(script(parts.path), query_params=parse_qs(parts.query))


def open_pair(a: str, b: str) -> None:
    follow(href("pair", a=a, b=b))


def link(page: str, label: str, **selection: str) -> None:
    st.page_link(script(page), label=label, icon=":material/arrow_forward:", query_params=selection)
