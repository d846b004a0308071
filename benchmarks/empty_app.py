"""The least that Streamlit and Starlette can do: the baseline for the browser and for HTTP."""

import streamlit as st
from starlette.responses import JSONResponse
from starlette.routing import Route


def main() -> None:
    st.button("Click")
    st.session_state["runs"] = st.session_state.get("runs", 0) + 1
    st.text(f"Run {st.session_state['runs']}")


app = st.App(main, routes=[Route("/api/check", lambda request: JSONResponse({}), methods=["POST"])])
