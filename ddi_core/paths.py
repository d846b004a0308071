"""Where the project's own files are, and where downloads and libraries go."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the dashboard and the tables inside the package; a checkout has them beside it.
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
DATA = ROOT / "data"


def home() -> Path:
    return Path(os.environ.get("DDI_HOME") or platformdirs.user_cache_dir("ddi")).expanduser()


def default_mirror() -> Path | None:
    folder = os.environ.get("DDI_MIRROR")
    return Path(folder).expanduser() if folder else None
