"""Installing the full library in the background, for the dashboard.

The build runs as `ddi build` in a process of its own, so that it neither slows the pages nor leaves
its memory behind.
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass, field
from threading import Lock, Thread

from ddi_core.paths import PACKAGE


@dataclass
class Installer:
    running: bool = False
    step: str = ""
    share: float = 0.0
    error: str = ""
    _starting: Lock = field(default_factory=Lock)

    def start(self) -> None:
        with self._starting:
            if not self.running:
                self.running, self.step, self.share, self.error = True, "Starting", 0.0, ""
                Thread(target=self._follow, daemon=True).start()

    def _follow(self) -> None:
        command = [sys.executable, "-m", "ddi_core", "build"]
        last_words = ""
        try:
            with subprocess.Popen(
                command, env=_environment(), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
            ) as build:
                for line in build.stderr or ():
                    if report := re.fullmatch(r" *(\d+)% (.+)\n", line):
                        self.share, self.step, last_words = int(report[1]) / 100, report[2], ""
                    else:
                        last_words = line.strip()
            if build.returncode:
                self.error = last_words.removeprefix("No result: ") or "The build was stopped."
        finally:
            self.running = False


def _environment() -> dict[str, str]:
    """The engine may be a checkout that was never installed."""
    paths = filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")])
    return os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
