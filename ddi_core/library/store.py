"""A built library on disk: plain arrays, JSON and bytes under a manifest of their hashes.

Each build is a new edition, written aside and then renamed into place, so a reader sees the old
library or the new one and never a mixture.
"""

import io
import json
import mmap
import shutil
import time
from pathlib import Path
from typing import Any

import numpy as np
from xxhash import xxh3_64_hexdigest as digest

from ddi_core.errors import LibraryError

FORMAT = 1
MANIFEST = "manifest.json"

# What the stages of a build hand to the store: arrays, bytes, and anything else as JSON.
Parts = dict[str, Any]


def latest_edition(shelf: Path) -> Path | None:
    """`shelf` is the folder of one library's editions."""
    return max(shelf.glob("[0-9]*-*"), default=None)


def refusal(shelf: Path, cause: str) -> LibraryError:
    remedy = "Run `ddi build` to rebuild it." if shelf.name == "full" else "Delete that folder to rebuild it."
    return LibraryError(f"The library in {shelf} {cause}. {remedy}")


def save(shelf: Path, about: dict[str, Any], parts: Parts) -> None:
    """Publish a new edition and drop the older ones. The caller holds the shelf's lock."""
    staging = shelf.with_suffix(".partial")
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir(parents=True)
    try:
        entries = {name: _write(staging, name, part) for name, part in parts.items()}
        manifest = json.dumps({"format": FORMAT, "about": about, "parts": entries}).encode()
        (staging / MANIFEST).write_bytes(manifest)
        shelf.mkdir(exist_ok=True)
        older = list(shelf.iterdir())
        staging.rename(shelf / f"{time.time_ns()}-{digest(manifest)}")
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    _drop(older)


def _drop(editions: list[Path]) -> None:
    # Windows keeps the files that a running dashboard has mapped; the next build removes them.
    for edition in editions:
        shutil.rmtree(edition, ignore_errors=True)


def _write(folder: Path, name: str, part: Any) -> dict[str, str]:
    if isinstance(part, np.ndarray):
        path = folder / f"{name}.npy"
        np.save(path, np.ascontiguousarray(part), allow_pickle=False)
    elif isinstance(part, bytes | bytearray):
        path = folder / f"{name}.bin"
        path.write_bytes(part)
    else:
        path = folder / f"{name}.json"
        path.write_text(json.dumps(part, separators=(",", ":")), encoding="ascii")
    return {"file": path.name, "hash": digest(path.read_bytes())}


class Store:
    """One edition. Its files are mapped at once, so it outlives its replacement, and checked on first use."""

    def __init__(self, edition: Path) -> None:
        self.edition = edition
        raw = self._map(MANIFEST)[:]
        if not edition.name.endswith(digest(raw)):
            raise self._damaged(MANIFEST)
        manifest = json.loads(raw)
        if manifest["format"] != FORMAT:
            raise refusal(
                self.edition.parent,
                f"has format {manifest['format']}, and this version reads format {FORMAT}",
            )
        self.about: dict[str, Any] = manifest["about"]
        self._entries: dict[str, dict[str, str]] = manifest["parts"]
        self._maps = {name: self._map(entry["file"]) for name, entry in self._entries.items()}
        self._loaded: dict[str, Any] = {}

    def has(self, name: str) -> bool:
        return name in self._entries

    def array(self, name: str) -> np.ndarray:
        """Read-only."""
        if name not in self._loaded:
            mapped = self._verified(name)
            header = io.BytesIO(mapped[:4096])
            np.lib.format.read_magic(header)
            shape, _, dtype = np.lib.format.read_array_header_1_0(header)
            self._loaded[name] = np.ndarray(shape, dtype, mapped, offset=header.tell())
        return self._loaded[name]

    def document(self, name: str) -> Any:
        """Shared between callers: do not change it."""
        if name not in self._loaded:
            self._loaded[name] = json.loads(self.blob(name))
        return self._loaded[name]

    def blob(self, name: str) -> bytes:
        return self._verified(name)[:]

    def verify(self) -> None:
        for name in self._entries:
            self._verified(name)

    def _verified(self, name: str) -> mmap.mmap:
        if digest(self._maps[name]) != self._entries[name]["hash"]:
            raise self._damaged(self._entries[name]["file"])
        return self._maps[name]

    def _map(self, file: str) -> mmap.mmap:
        try:
            with (self.edition / file).open("rb") as stream:
                return mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
        except (OSError, ValueError) as error:
            raise self._damaged(file) from error

    def _damaged(self, file: str) -> LibraryError:
        return refusal(self.edition.parent, f"is damaged: {file} is missing, unreadable or altered")
