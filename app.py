"""The dashboard: navigation and the library banner. Run it with `ddi` or `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from ddi_core.api import routes
from ddi_core.errors import DdiError
from ddi_core.regimen.wording import NOTICE
from pages.widgets import banner, messages, session
from pages.widgets.links import PAGES, script
from pages.widgets.privacy import KeepLocal


def main() -> None:
    st.set_page_config(page_title="Drug interactions", page_icon="💊", layout="wide")
    page = st.navigation(
        [st.Page(script(name), title=name.capitalize(), default=name == "regimen") for name in PAGES],
        position="top",
    )
    try:
        session.keep_regimen(banner.show())
        page.run()
    except DdiError as error:
        messages.error(str(error))
    st.caption(NOTICE)


app = st.App(main, routes=routes, middleware=[Middleware(KeepLocal)], on_script_error=messages.unexpected)
