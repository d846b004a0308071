"""Where the two libraries live, and whether the one on a shelf can be trusted."""

from pathlib import Path

from xxhash import xxh3_64_hexdigest as digest

from ddi_core.library.store import Store, latest_edition, refusal
from ddi_core.paths import DATA, home

BUILT_IN, FULL = "built-in", "full"


def shelf(name: str) -> Path:
    return home() / name


def tables_stamp() -> str:
    return digest(b"".join(path.read_bytes() for path in sorted(DATA.glob("*.tsv"))))


def current_edition(name: str) -> Path:
    edition = latest_edition(shelf(name))
    if edition is None:
        raise refusal(shelf(name), "is missing")
    return edition


def require_same_tables(library: Store) -> None:
    """A corrected rule must not go unapplied without a word."""
    if library.about["tables"] != tables_stamp():
        raise refusal(library.edition.parent, "was built from other tables than the installed ones")
