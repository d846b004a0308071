"""What can go wrong round a build. The minutes of training are replaced by the built-in library's parts."""

import errno
import json
import multiprocessing
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from filelock import FileLock

import ddi_core
from ddi_core.errors import LibraryError, SourceError
from ddi_core.library import build, install, shelves, store
from ddi_core.regimen import wording
from ddi_core.sources import download
from ddi_core.sources.catalogue import library_sources

PAIR = ["simvastatin", "clarithromycin"]


@pytest.fixture
def home(builtin, tmp_path, monkeypatch):
    """A home with both libraries, where a build takes a moment and downloads nothing."""
    readers = {".npy": np.load, ".bin": Path.read_bytes, ".json": lambda path: json.loads(path.read_bytes())}
    files = [path for path in builtin.edition.iterdir() if path.name != store.MANIFEST]
    parts = {path.stem: readers[path.suffix](path) for path in files}
    monkeypatch.setattr(build, "build", lambda files, progress: (builtin.about["coverage"], parts))
    monkeypatch.setattr(download, "_retrieve", lambda source, mirror: tmp_path / source.file)
    monkeypatch.setenv("DDI_HOME", str(tmp_path))
    shutil.copytree(builtin.edition.parent, tmp_path / "built-in")
    install.install_full()
    return tmp_path


@pytest.fixture
def new_release(home, monkeypatch):
    sources = [source._replace(sha256="new") for source in library_sources()]
    monkeypatch.setattr(install, "library_sources", lambda: sources)


def answers():
    library = ddi_core.open_library()
    return library.name, library.check(PAIR).pairs[0].severity >= ddi_core.Severity.MAJOR


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


def test_nothing_is_rebuilt_when_nothing_changed(home):
    edition = shelves.current_edition("full")
    install.install_full()
    assert shelves.current_edition("full") == edition


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize(
    ("module", "stage"),
    [(download, "_retrieve"), (build, "build"), (np, "save"), (Path, "rename"), (store, "_drop")],
    ids=["download", "training", "saving", "publishing", "cleaning up"],
)
def test_a_killed_build_leaves_a_working_library_and_the_next_one_succeeds(home, new_release, module, stage):
    def die_at_stage():
        setattr(module, stage, lambda *_, **__: os._exit(9))
        install.install_full()

    process = multiprocessing.get_context("fork").Process(target=die_at_stage)
    process.start()
    process.join()
    assert process.exitcode == 9
    assert answers() == ("full", True)
    install.install_full()
    assert set(ddi_core.open_library().about["inputs"].values()) == {"new"}
    assert not (home / "full.partial").exists()


def test_a_second_build_is_refused_while_one_runs(home):
    with FileLock(home / "full.lock"), pytest.raises(LibraryError, match="Another build"):
        install.install_full()


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_is_named_and_loses_nothing(home, new_release, monkeypatch, code):
    monkeypatch.setattr(np, "save", failing(OSError(code, os.strerror(code))))
    with pytest.raises(LibraryError, match=os.strerror(code)):
        install.install_full()
    assert answers() == ("full", True)
    assert not (home / "full.partial").exists()


def test_a_failed_download_leaves_the_library_working(home, new_release, monkeypatch):
    monkeypatch.setattr(download, "_retrieve", failing(download.UnavailableError("gone")))
    with pytest.raises(SourceError):
        install.install_full()
    assert answers() == ("full", True)


def test_a_library_built_without_a_supporting_source_says_so(home, monkeypatch):
    def retrieve(source, mirror):
        if source.file.startswith("offsides"):
            raise download.UnavailableError("answered 404")
        return home / source.file

    monkeypatch.setattr(download, "_retrieve", retrieve)
    install.install_full()
    library = ddi_core.open_library()
    assert "without off-label side effects" in wording.banner(library)
    assert library.check(PAIR).to_dict()["library"]["missing"] == {"offsides_decagon.csv.gz": "answered 404"}


def flip_a_byte(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


DAMAGE = {
    "flipped": lambda edition: flip_a_byte(edition / "ruled.npy"),
    "cut short": lambda edition: os.truncate(edition / "probability.npy", 1000),
    "emptied": lambda edition: os.truncate(edition / "names.json", 0),
    "file lost": lambda edition: (edition / "graded.npy").unlink(),
    "manifest altered": lambda edition: flip_a_byte(edition / store.MANIFEST),
    "edition lost": shutil.rmtree,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_full_library_is_refused_until_it_is_rebuilt(home, damage):
    DAMAGE[damage](shelves.current_edition("full"))
    with pytest.raises(LibraryError, match="ddi build"):
        answers()
    install.install_full()
    assert answers() == ("full", True)


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_builtin_library_rebuilds_itself(home, damage):
    shutil.rmtree(home / "full")
    DAMAGE[damage](shelves.current_edition("built-in"))
    assert answers() == ("built-in", True)


@pytest.mark.parametrize(
    ("module", "name", "value", "cause"),
    [(store, "FORMAT", 999, "format"), (shelves, "DATA", Path(__file__).parent, "other tables")],
)
def test_a_library_of_another_format_or_other_tables_is_refused(
    home, monkeypatch, module, name, value, cause
):
    monkeypatch.setattr(module, name, value)
    with pytest.raises(LibraryError, match=cause):
        answers()
    shutil.rmtree(home / "full")
    assert answers() == ("built-in", True)


def test_an_open_library_outlives_its_replacement(home, new_release):
    old = ddi_core.open_library()
    install.install_full()
    assert ddi_core.open_library().edition != old.edition
    assert old.explain(*PAIR).finding == ddi_core.open_library().explain(*PAIR).finding
