import asyncio
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest

from ddi_core.paths import ROOT
from pages.widgets.privacy import KeepLocal


def test_the_server_listens_on_loopback_and_reports_to_nobody():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert config["browser"]["gatherUsageStats"] is False


@pytest.mark.parametrize(
    ("origin", "answer"),
    [(b"http://localhost:8501", "websocket.accept"), (b"http://elsewhere.test", "websocket.close")],
)
def test_a_foreign_origin_never_reaches_streamlit(origin, answer):
    sent = []

    async def streamlit(scope, receive, send):
        await send({"type": "websocket.accept"})

    async def send(message):
        sent.append(message["type"])

    scope = {"type": "websocket", "headers": [(b"host", b"localhost:8501"), (b"origin", origin)]}
    # Its own thread: the browser tests keep an event loop running in this one.
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, KeepLocal(streamlit)(scope, None, send)).result()
    assert sent == [answer]
