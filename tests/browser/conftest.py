import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.servers import CHROMIUM, launch_chromium, serve

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser(mirror):
    if not CHROMIUM:
        pytest.skip("needs chromium on the PATH, or DDI_CHROMIUM")
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="package")
def dashboard(browser, mirror):
    """Starts a dashboard on a home folder. It always has a mirror, so that nothing is ever downloaded."""
    with ExitStack() as servers:

        def start(home, mirror=mirror):
            settings = {"DDI_HOME": str(home), "DDI_MIRROR": str(mirror)}
            return servers.enter_context(
                serve([sys.executable, "-m", "ddi_core", "--port"], settings)
            ).address

        yield start


@pytest.fixture(scope="package")
def on_builtin(dashboard, builtin):
    return dashboard(builtin.edition.parent.parent)


@pytest.fixture(scope="package")
def on_full(dashboard, full_home):
    return dashboard(full_home)


@pytest.fixture(params=["on_builtin", "on_full"])
def address(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def page(browser):
    """Fails on any exception, in the page or on the server, and on any request that leaves loopback."""
    faults = []

    def watch(request):
        url = urlsplit(request.url)
        if url.scheme not in ("data", "blob", "about") and url.hostname != "127.0.0.1":
            faults.append(request.url)

    def watch_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def watch_socket(socket):
        watch(socket)
        socket.on(
            "framereceived", lambda frame: b"Something went wrong" in frame and faults.append("server error")
        )

    with browser.new_context(viewport={"width": 1280, "height": 1000}) as context:
        page = context.new_page()
        page.set_default_timeout(30_000)
        context.on("request", watch)
        page.on("console", watch_console)
        page.on("websocket", watch_socket)
        page.on("pageerror", lambda error: faults.append(error.message))
        yield page
        assert page.get_by_test_id("stException").count() == 0
    assert faults == []
