"""Controls whose value lives in the URL.

Streamlit's own binding drops an unknown value without a word, which would show another drug in place
of the one that a link names.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from pages.widgets import messages


def choose(
    label: str,
    options: Sequence[str],
    param: str,
    default: str | None,
    widget: Callable[..., Any] = st.selectbox,
    **settings: Any,
) -> str | None:
    """One of `options`; None, with a message, when the URL names something else."""
    wanted = st.query_params.get(param, default) or None
    value = wanted if wanted in options else None
    if widget is st.selectbox:
        # The default filter is fuzzy, and Enter would take a look-alike.
        settings = {"filter_mode": "contains", "index": 0 if value else None} | settings
    bind(widget, label, param, value, options=options, **settings)
    if wanted and not value:
        _unknown([wanted])
    return value


def choose_many(
    label: str, options: Sequence[str], param: str, default: Sequence[str], **settings: Any
) -> list[str]:
    wanted = list(dict.fromkeys(filter(None, st.query_params.get_all(param) or default)))
    values = [value for value in wanted if value in options]
    bind(
        st.multiselect,
        label,
        param,
        values,
        options=options,
        filter_mode="contains",
        select_all=False,
        **settings,
    )
    if values != wanted:
        _unknown([value for value in wanted if value not in values])
    return values


def slide(label: str, param: str, default: float, low: float, high: float, **settings: Any) -> Any:
    """A number of the default's type. One that is out of range in the URL is the default."""
    try:
        value = type(default)(st.query_params.get(param, default))
    except ValueError:
        value = default
    value = value if low <= value <= high else default
    bind(st.slider, label, param, value, min_value=low, max_value=high, **settings)
    return value


def switch(label: str, options: Mapping[str, str], param: str, **settings: Any) -> str:
    """A way of viewing, from its value in the URL to its name on the page. The first is the default."""
    value = st.query_params.get(param, "")
    value = value if value in options else next(iter(options))
    settings |= {"options": list(options), "format_func": options.get, "required": True}
    bind(st.segmented_control, label, param, value, **settings)
    return value


def tabs(sections: Mapping[str, Callable[[], object]]) -> None:
    """Only the open tab's section is run."""
    names = list(sections)
    name = st.query_params.get("tab", "")
    name = name if name in names else names[0]
    with bind(lambda _, **settings: st.tabs(names, **settings), "", "tab", name)[names.index(name)]:
        sections[name]()


def bind(
    widget: Callable[..., Any],
    label: str,
    param: str,
    value: object,
    along: Mapping[str, Any] | None = None,
    **settings: Any,
) -> Any:
    """`along` is written to the URL with any change, as is the rest of an example that is being edited."""
    key = f"url-{param}"

    def write() -> None:
        chosen = st.session_state[key]
        st.query_params.update({**(along or {}), param: "" if chosen in (None, []) else chosen})

    st.session_state[key] = value
    return widget(label, key=key, on_change=write, **settings)


def _unknown(values: Sequence[str]) -> None:
    names = ", ".join(f"“{value[:80]}”" for value in values)
    messages.warning(
        f"The link names {names}, which this library does not have. It was not checked: choose from the list."
    )
