"""The dashboard, in Chromium."""

import time
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path
from urllib.parse import urlencode

import psutil
from playwright.sync_api import Browser, Page, expect, sync_playwright

from benchmarks import dashboards
from benchmarks.inputs import Inputs
from benchmarks.servers import Server, launch_chromium
from benchmarks.timing import Row, compare
from ddi_core.paths import ROOT

# Resolves, once the page has been still for a while, to the seconds from the click to its last change.
WATCH = """() => {
  window.updated = new Promise(resolve => {
    let clicked, changed;
    const note = () => { changed = performance.now(); };
    const observer = new MutationObserver(note);
    const main = document.querySelector("[data-testid=stMain]");
    observer.observe(main, {subtree: true, childList: true, characterData: true});
    document.addEventListener("load", note, true);
    document.addEventListener("click", () => { clicked = performance.now(); }, {capture: true, once: true});
    const timer = setInterval(() => {
      const idle = document.querySelector("[data-test-script-state=notRunning]");
      if (idle && changed > clicked && performance.now() - changed > 600) {
        clearInterval(timer);
        observer.disconnect();
        resolve((changed - clicked) / 1000);
      }
    }, 50);
  });
}"""
BROWSERS = 20


def run(inputs: Inputs) -> Iterator[Row]:
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        yield compare(
            "process start to first content",
            lambda: _first_content(browser, ROOT / "app.py", "Example list"),
            "an empty app",
            lambda: _first_content(browser, dashboards.EMPTY, "Run 1"),
            3,
        )
        with dashboards.start() as ours, dashboards.start(dashboards.EMPTY) as empty:
            yield from _clicks(browser, ours, empty, inputs)
            yield _crowd(browser, ours, inputs)


def _first_content(browser: Browser, script: Path, text: str) -> float:
    with browser.new_page() as page:
        start = time.perf_counter()
        with dashboards.start(script) as server:
            page.goto(server.address)
            page.wait_for_function("text => document.body.innerText.includes(text)", arg=text)
            return time.perf_counter() - start


def _click(page: Page, role: str, name: str) -> float:
    target = page.get_by_role(role, name=name, exact=True).first  # type: ignore[arg-type]
    target.hover()
    page.evaluate(WATCH)
    target.click()
    return page.evaluate("updated")


def _clicks(browser: Browser, ours: Server, empty: Server, inputs: Inputs) -> Iterator[Row]:
    page, blank = (browser.new_page(viewport={"width": 1280, "height": 900}) for _ in range(2))
    blank.goto(empty.address)

    def paste(count: int) -> Callable[[], float]:
        def measure() -> float:
            page.get_by_role("textbox", name="Medication list").fill("\n".join(inputs.lines(count)))
            return _click(page, "button", "Check this list")

        return measure

    def pick(label: str, choices: Callable[[], str]) -> Callable[[], float]:
        def measure() -> float:
            choice = choices()
            page.get_by_role("combobox", name=label).first.click()
            page.keyboard.press("ControlOrMeta+a")
            page.keyboard.type(choice)
            return _click(page, "option", choice)

        return measure

    def switch(role: str, *names: str) -> Callable[[], float]:
        turns = cycle(names)
        return lambda: _click(page, role, next(turns))

    drug = pick("Drug", lambda: inputs.drugs(1)[0])
    for feature, path, measure in (
        ("Regimen, 20 drugs", "", paste(20)),
        ("Regimen, 100 drugs", "", paste(100)),
        ("Pair, another drug", "pair", drug),
        ("Classes, another colouring", "classes", switch("radio", "Probability", "Severity")),
        ("Network, another drug", "network", drug),
        ("Drug, another drug", "drug", drug),
        (
            "Models, another tab",
            "models",
            switch("tab", "Curves", "Calibration", "Source weights", "Accuracy"),
        ),
        ("Sources, another tab", "sources", switch("tab", "Coverage", "Sources")),
    ):
        page.goto(f"{ours.address}/{path}?{urlencode({'drug': inputs.drugs(20)}, doseq=True)}")
        page.get_by_text("does not replace it").wait_for()
        yield compare(feature, measure, "an empty app", lambda: _click(blank, "button", "Click"), 8)
    page.close()
    blank.close()


def _crowd(browser: Browser, server: Server, inputs: Inputs) -> Row:
    """Each browser pastes its own list, and must see that list and no other."""
    visitors = [(browser.new_page(), inputs.drugs(20)) for _ in range(BROWSERS)]
    for page, drugs in visitors:
        page.goto(server.address)
        page.get_by_role("textbox", name="Medication list").fill("\n".join(drugs))
    for page, _ in visitors:
        page.get_by_role("button", name="Check this list").dispatch_event("click")
    for page, drugs in visitors:
        expect(page.locator(".st-key-lines-read a")).to_have_text(drugs, timeout=60_000)
    memory = psutil.Process(server.pid).memory_info().rss
    return {"Feature": f"{BROWSERS} browsers at once, each with its own list", "Server MB": memory >> 20}
