"""Use an installed `ddi` as a new user would: a check, then the dashboard, with no mirror and no checkout."""

import json
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from benchmarks.servers import launch_chromium, serve

ddi = sys.argv[1]
report = json.loads(subprocess.check_output([ddi, "check", "Coumadin", "amiodarone", "--format", "json"]))
assert (report["library"]["name"], report["pairs"][0]["severity"]) == ("built-in", "major"), report

with serve([ddi, "--port"]) as server, sync_playwright() as playwright:
    page = launch_chromium(playwright).new_page()
    page.goto(server.address)
    page.get_by_role("link", name="Why?").first.click(timeout=60_000)
    expect(page.get_by_text("raises the level of").first).to_be_visible(timeout=60_000)
print("The installed wheel checks a list and serves the dashboard.")
