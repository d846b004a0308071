"""Templates drawn as one element each, so that a list of a thousand pairs costs one update.

Jinja escapes every value. A link in a template switches page, and a button with a name and a value
calls the action of that name.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import streamlit as st
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ddi_core.clinical import Severity, Verdict
from ddi_core.figures import palette
from ddi_core.regimen import wording
from pages.widgets import links

TEMPLATES = Path(__file__).parent / "templates"
_environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals.update(
    href=links.href, palette=palette, wording=wording, Severity=Severity, Verdict=Verdict, zip=zip
)
_STYLE = _environment.get_template("style.css").render()
_SCRIPT = (TEMPLATES / "clicks.js").read_text(encoding="utf-8")


def show(
    template: str,
    /,
    key: str | None = None,
    actions: Mapping[str, Callable[[str], None]] | None = None,
    **values: Any,
) -> None:
    """Give a `key` to a template that has links or buttons."""
    html = _environment.get_template(template).render(**values)
    mount = st.components.v2.component("markup", css=_STYLE, js=_SCRIPT, isolate_styles=False)
    # Given bare text, Streamlit imports pandas to see whether it is a table, which delays the first page.
    shown = mount(data={"html": html}, key=key or f"{template}-{hash(html)}", on_clicked_change=lambda: None)
    if clicked := shown.clicked:
        name, value = clicked
        {"link": links.follow, **(actions or {})}[name](value)
