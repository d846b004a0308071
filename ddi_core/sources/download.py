"""Getting catalogue files, from their pinned URLs or a mirror folder, and proving they are unchanged."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

import pooch
import requests

from ddi_core.errors import SourceError
from ddi_core.paths import default_mirror, home
from ddi_core.progress import Progress, silent
from ddi_core.sources.catalogue import Source

TIMEOUT = (4, 20)  # seconds to connect, and of silence during a download
OFFLINE_HINT = "With no network, copy the files to a folder and name it with --mirror or DDI_MIRROR."

pooch.get_logger().setLevel("WARNING")


class UnavailableError(SourceError):
    """A file that did not arrive, as opposed to a file that is not what it should be."""


def fetch(
    sources: Sequence[Source],
    mirror: Path | None = None,
    progress: Progress = silent,
    go_without: Callable[[Source, str], None] | None = None,
) -> dict[str, Path]:
    """Verified copies of `sources` in the download folder, by file name.

    Any failure raises, except that a supporting file that cannot be had is handed, with the
    cause, to `go_without` when that is given.
    """
    mirror = mirror or default_mirror()
    if mirror and not mirror.is_dir():
        raise SourceError(f"The mirror {mirror} is not a folder.")
    files = {}
    total, done = sum(source.bytes for source in sources), 0
    for source in sources:
        progress(f"Getting {source.file}", done / total)
        try:
            files[source.file] = _retrieve(source, mirror)
        except UnavailableError as error:
            if not go_without or source.use != "supporting":
                raise
            go_without(source, str(error))
        done += source.bytes
    return files


def _retrieve(source: Source, mirror: Path | None) -> Path:
    def get(url: str, target: str, pup: pooch.Pooch | None) -> None:
        if mirror:
            _check_mirrored(source, mirror / source.file)
            shutil.copyfile(mirror / source.file, target)
        else:
            pooch.HTTPDownloader(timeout=TIMEOUT, chunk_size=1 << 16)(url, target, pup)

    # An earlier copy stands in for a supporting file that a mirror lacks, and hides no other fault of it.
    if mirror and (source.use != "supporting" or (mirror / source.file).exists()):
        _check_mirrored(source, mirror / source.file)
    try:
        return Path(
            pooch.retrieve(source.url, source.sha256, source.file, home() / "downloads", downloader=get)
        )
    except requests.HTTPError as error:
        status = error.response.status_code if error.response is not None else "an error"
        raise UnavailableError(f"{source.file}: the server answered {status}. {OFFLINE_HINT}") from error
    except requests.exceptions.ChunkedEncodingError as error:
        raise UnavailableError(f"{source.file}: the download was cut short. Try again.") from error
    except requests.RequestException as error:
        cause = "the server cannot be reached, or stopped answering"
        raise UnavailableError(f"{source.file}: {cause}. {OFFLINE_HINT}") from error
    except ValueError as error:
        cause = f"the download is truncated or altered: its SHA-256 is not {source.sha256}"
        raise SourceError(f"{source.file}: {cause}.") from error


def _check_mirrored(source: Source, path: Path) -> None:
    if not path.is_file():
        raise UnavailableError(f"{source.file} is missing from the mirror {path.parent}.")
    if (size := path.stat().st_size) < source.bytes:
        raise SourceError(f"{source.file} is truncated: {size:,} bytes of {source.bytes:,}.")
    if (found := pooch.file_hash(str(path))) != source.sha256:
        raise SourceError(f"{source.file} is altered: its SHA-256 is {found}, expected {source.sha256}.")
