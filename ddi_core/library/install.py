"""Putting a library in its place, unless the one there was made from the same inputs."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from filelock import FileLock, Timeout

from ddi_core.errors import LibraryError
from ddi_core.library import store
from ddi_core.library.shelves import BUILT_IN, FULL, current_edition, require_same_tables, shelf, tables_stamp
from ddi_core.paths import home
from ddi_core.progress import Progress, portion, silent
from ddi_core.sources.catalogue import Files, Source, library_sources


def install_builtin(progress: Progress = silent) -> None:
    # It takes seconds, so a second caller waits and then finds the work done.
    with _writing(BUILT_IN, wait=True):
        _install(BUILT_IN, [], {}, {}, progress)


def install_full(mirror: Path | None = None, progress: Progress = silent) -> None:
    from ddi_core.sources.download import fetch

    sources = library_sources()
    missing: dict[str, str] = {}
    with _writing(FULL, wait=False):
        files = fetch(
            sources,
            mirror,
            portion(progress, 0, 0.1),
            lambda source, cause: missing.update({source.file: cause}),
        )
        _install(FULL, sources, files, missing, portion(progress, 0.1, 1))


def _install(
    name: str, sources: Sequence[Source], files: Files, missing: dict[str, str], progress: Progress
) -> None:
    inputs = {source.file: source.sha256 for source in sources if source.file in files}
    with suppress(LibraryError):
        library = store.Store(current_edition(name))
        require_same_tables(library)
        library.verify()
        if library.about["inputs"] == inputs:
            progress(f"The {name} library is up to date", 1)
            return
    from ddi_core.library.build import build

    about = {
        "name": name,
        "built": date.today().isoformat(),
        "tables": tables_stamp(),
        "inputs": inputs,
        "sources": [source._asdict() for source in sources],
        "missing": missing,
    }
    coverage, parts = build(files, portion(progress, 0, 0.98))
    progress("Saving the library", 0.98)
    store.save(shelf(name), about | {"coverage": coverage}, parts)
    progress(f"The {name} library is ready", 1)


@contextmanager
def _writing(name: str, wait: bool) -> Iterator[None]:
    try:
        home().mkdir(parents=True, exist_ok=True)
        with FileLock(shelf(name).with_suffix(".lock"), timeout=-1 if wait else 0):
            yield
    except Timeout as error:
        raise LibraryError(f"Another build of the {name} library is running in {home()}.") from error
    except OSError as error:
        cause = f"{error.strerror or error} ({error.filename or home()})"
        raise LibraryError(
            f"The {name} library cannot be written: {cause}. DDI_HOME names another folder."
        ) from error
