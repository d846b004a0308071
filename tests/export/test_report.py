import csv
import io
import json
import re
import subprocess
import sys
from datetime import date

import pytest
from markupsafe import escape

from ddi_core.export.report import to_csv, to_html, to_json
from ddi_core.regimen import wording

HOSTILE = "=<img src=x onerror=alert(1)>"
LINES = ["warfarin", "amiodarone", "Tylenol", "Percocet", "lisinopril", "furosemide", "ibuprofen", HOSTILE]


@pytest.fixture
def report(library):
    return library.check(LINES)


def test_html_holds_everything_worst_first(report):
    page = to_html(report)
    graded = [finding for finding in report.findings if finding.pair.severity]
    positions = [page.index(f"{finding.pair.a} + {finding.pair.b} <") for finding in graded]
    assert positions == sorted(positions)
    texts = [date.today().isoformat(), wording.NOTICE, wording.banner(report.library), "Not checked"]
    texts += [str(report.duplicates[0]), report.additive[0].management, *(line.text for line in report.lines)]
    texts += [text for finding in graded for text in (finding.advice.management, finding.sources)]
    assert [text for text in texts if escape(text) not in page] == []


def test_html_loads_nothing_and_keeps_text_as_text(report):
    assert not re.search(r"<(img|script|link|a)\b|url\(", to_html(report))


def test_an_empty_result_is_not_called_safe(builtin):
    page = to_html(builtin.check(["amoxicillin", "loratadine"]))
    assert "Nothing found by the limited built-in rules" in page
    assert "safe" not in page.lower()


def test_csv_holds_everything(report):
    rows = list(csv.DictReader(io.StringIO(to_csv(report))))
    assert sum(row["kind"] == "pair" for row in rows) == len(report.pairs)
    assert {"duplicate", "additive", "unread", "matched", "about"} <= {row["kind"] for row in rows}
    assert not any(cell.startswith("=") for row in rows for cell in row.values())


def test_json_is_dated(report):
    document = json.loads(to_json(report))
    assert document["generated"].startswith(date.today().isoformat())
    assert len(document["pairs"]) == len(report.pairs)


def test_reports_need_nothing_heavy():
    code = "import sys, ddi_core.export.report; print({'pandas', 'plotly', 'pyarrow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
