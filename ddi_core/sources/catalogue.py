"""The public files that the project uses, with their pinned addresses and hashes."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ddi_core.paths import DATA
from ddi_core.sources.tables import read_rows

# Verified files, by their name in the catalogue.
Files = Mapping[str, Path]
USES = ("essential", "supporting", "benchmark", "test")


class Source(NamedTuple):
    file: str
    use: str
    gives: str
    publisher: str
    release: str
    licence: str
    bytes: int
    sha256: str
    url: str


@cache
def catalogue() -> dict[str, Source]:
    sources = {}
    for row in read_rows(DATA / "sources.tsv", Source._fields):
        if not row["bytes"].isdecimal():
            raise row.error("bytes is not a whole number")
        file, gives, publisher, release, licence, sha256, url = map(
            row.required, ("file", "gives", "publisher", "release", "licence", "sha256", "url")
        )
        use = row.choice("use", USES)
        sources[file] = Source(file, use, gives, publisher, release, licence, int(row["bytes"]), sha256, url)
    return sources


def library_sources() -> list[Source]:
    return [source for source in catalogue().values() if source.use in ("essential", "supporting")]
