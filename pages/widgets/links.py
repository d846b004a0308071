"""The pages, and the ways from one to another."""

from pathlib import Path
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

import streamlit as st

PAGES = ("regimen", "pair", "classes", "network", "drug", "models", "sources")
GO = """export default function ({ data, parentElement }) {
  if (parentElement.followed) return;
  parentElement.followed = true;
  history.pushState({}, "", data.address);
  dispatchEvent(new PopStateEvent("popstate"));
  document.querySelector(".stMain").scrollTo(0, 0);
}"""


def script(page: str) -> Path:
    return Path(__file__).resolve().parent.parent / f"{page}.py"


def href(page: str, **selection: str) -> str:
    """An address for a link in a template; `follow` opens it without reloading."""
    return f"{page}?{urlencode(selection)}"


def follow(address: str) -> None:
    """Not `st.switch_page`, which overwrites the old page's selection, so that Back would lose it."""
    if urlsplit(address).path in PAGES:
        mount = st.components.v2.component("go", js=GO)
        mount(data={"address": address.replace("regimen?", "./?", 1)}, key=f"go-{uuid4()}")


def open_pair(a: str, b: str) -> None:
    follow(href("pair", a=a, b=b))
