"""Files that could exhaust memory, given to a whole `ddi` process that has little of it."""

import io
import os
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from ddi_core.paths import ROOT

resource = pytest.importorskip("resource")
CAP = 500 << 20


def workbook(rows):
    """A workbook whose one sheet has these rows of XML."""
    empty, packed = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(empty)
    with zipfile.ZipFile(empty) as source, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            part = source.read(name)
            if "worksheets/" in name:
                part = part.replace(b"<sheetData></sheetData>", b"<sheetData/>")
                part = part.replace(b"<sheetData/>", b"<sheetData>%b</sheetData>" % rows)
            target.writestr(name, part)
    return packed.getvalue()


def check(path):
    return subprocess.run(
        [sys.executable, "-m", "ddi_core", "check", "--file", path],
        cwd=ROOT,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # each thread reserves memory of its own
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (CAP, CAP)),
        capture_output=True,
        text=True,
    )


def test_a_file_larger_than_the_memory_is_refused(builtin, tmp_path):
    with (path := tmp_path / "list").open("wb") as file:
        file.truncate(2 * CAP)
    run = check(path)
    assert (run.returncode, run.stdout) == (2, "")
    assert "5 MB" in run.stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b'{"entry":[' * 400_000, "nested"),
        (lambda: b"[" + b"{}," * 1_500_000 + b"{}]", "10,000 parts"),
        (lambda: b"drug,dose\n" + b"warfarin,5\n" * 400_000, "10,000 rows"),
        (lambda: workbook(b"<row/>" * 10_000_000), "too large"),
        (lambda: workbook(b'<row><c r="XFD1"><v>1</v></c></row>' * 100_000), "too large"),
    ],
    ids=["deep JSON", "wide JSON", "long CSV", "packed workbook", "sparse workbook"],
)
def test_a_small_file_that_would_swell_is_refused(builtin, tmp_path, content, cause):
    (path := tmp_path / "list").write_bytes(content())
    run = check(path)
    assert (run.returncode, run.stdout, len(run.stderr.splitlines())) == (2, "", 1)
    assert cause in run.stderr
