import html
import json
import re

import pytest
from plotly.graph_objects import Figure
from streamlit.testing.v1 import AppTest

from pages.widgets.links import script


class Page:
    """One page of the real app, opened at an address."""

    def __init__(self, name, params):
        # AppTest.from_file would render nothing, since app.py only defines main().
        self.app = AppTest.from_string("import app; app.main()", default_timeout=60)
        self.app.switch_page(str(script(name)))
        self.app.query_params.update(params)
        self.run()
        assert self.app.title[0].value == name.capitalize()

    def run(self):
        self.app.run()
        assert not self.app.exception
        assert not self.app.error

    def set(self, param, value):
        self.app.get_by_key(f"url-{param}").set_value(value)
        self.run()

    def data(self, component):
        protos = (element.proto for element in self.app.get("bidi_component"))
        return [json.loads(proto.json) for proto in protos if proto.component_name == component]

    @property
    def markup(self):
        return "\n".join(data["html"] for data in self.data("markup"))

    @property
    def text(self):
        plain = [
            element.value
            for kind in ("info", "warning", "caption", "markdown", "subheader")
            for element in self.app.get(kind)
        ]
        return " ".join(" ".join([html.unescape(re.sub("<[^>]+>", " ", self.markup)), *plain]).split())

    @property
    def figures(self):
        """Validated here, because the pages skip that."""
        specs = (json.loads(chart.proto.spec) for chart in self.app.get("plotly_chart"))
        return [Figure(spec["data"], spec["layout"] | {"template": {}}) for spec in specs]


@pytest.fixture
def visit(library, monkeypatch):
    monkeypatch.setenv("DDI_HOME", str(library.edition.parent.parent))
    return lambda page, **params: Page(page, params)
