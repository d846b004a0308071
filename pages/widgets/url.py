"""Controls whose value lives in the URL.

Streamlit's own binding drops an unknown value without a word, which would show another drug in place
of the one that a link names.
"""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st


def choose(label: str, options: Mapping[str, str], param: str, **settings: Any) -> str | None:
    """A key of `options`, the first by default; None when the URL names something else."""
    wanted = st.query_params.get(param, next(iter(options)))
    value = wanted if wanted in options else None
    settings |= {"options": list(options), "format_func": options.get, "index": 0 if value else None}
    bind(st.selectbox, label, param, value, filter_mode="contains", **settings)
    return value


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
    rerun: str | None = None,
    **settings: Any,
) -> Any:
    """A change also writes what the URL lacks of `along`, the example being edited.

    It then reruns the page, or only the fragment whose key is `rerun`.
    """
    key = f"url-{param}"

    def write() -> None:
        chosen = st.session_state[key]
        lacking = {name: held for name, held in (along or {}).items() if name not in st.query_params}
        st.query_params.update(lacking | {param: "" if chosen in (None, []) else chosen})
        if rerun:
            st.rerun(rerun)

    st.session_state[key] = value
    return widget(label, key=key, on_change=write, **settings)
