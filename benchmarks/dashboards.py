"""The dashboard and its empty baseline, started with the same settings."""

import sys
from contextlib import AbstractContextManager
from pathlib import Path

from benchmarks.servers import Server, serve
from ddi_core.paths import ROOT

EMPTY = Path(__file__).with_name("empty_app.py")
# The empty app would not find the dashboard's config file from every folder.
SETTINGS = [
    "--server.address=127.0.0.1",
    "--browser.gatherUsageStats=false",
    "--server.fileWatcherType=none",
    "--runner.postScriptGC=false",
]


def start(script: Path = ROOT / "app.py") -> AbstractContextManager[Server]:
    return serve([sys.executable, "-m", "streamlit", "run", str(script), *SETTINGS, "--server.port"])
