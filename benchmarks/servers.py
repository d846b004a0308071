"""A dashboard on a free loopback port, and a browser to drive it. The browser tests use these too."""

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from playwright.sync_api import Browser, Playwright

CHROMIUM = os.environ.get("DDI_CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Server(NamedTuple):
    address: str
    pid: int


def launch_chromium(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@contextmanager
def serve(command: Sequence[str], environment: Mapping[str, str] | None = None) -> Iterator[Server]:
    """`command` ends with the option that takes the port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true", **(environment or {})}
    with subprocess.Popen([*command, str(port)], env=settings, stdout=subprocess.DEVNULL) as process:
        try:
            _wait_for(port, process)
            yield Server(f"http://127.0.0.1:{port}", process.pid)
        finally:
            process.kill()


def _wait_for(port: int, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as client:
            if client.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError("The server did not start.")
