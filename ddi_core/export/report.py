"""One regimen's dated report, as HTML, CSV or JSON."""

import json
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ddi_core.clinical import Verdict
from ddi_core.export.tables import rows_to_csv
from ddi_core.figures import palette
from ddi_core.regimen import rows, wording
from ddi_core.regimen.check import Report
from ddi_core.regimen.findings import describe

if TYPE_CHECKING:
    from jinja2 import Template

TEMPLATE = Path(__file__).with_name("report.html.jinja")


def to_dict(report: Report) -> dict[str, Any]:
    return {"generated": _now().isoformat(timespec="seconds")} | report.to_dict()


def to_json(report: Report) -> str:
    return json.dumps(to_dict(report), indent=2) + "\n"


def to_csv(report: Report) -> str:
    """Every pair, whatever its verdict, and then all else that the report holds; `kind` tells which."""
    library = report.library
    notes = [("uncovered", drug, wording.MEANINGS[Verdict.UNCHECKED]) for drug in report.uncovered]
    notes += [
        ("about", "summary", report.summary),
        ("about", "generated", _now().isoformat(timespec="seconds")),
        ("about", "library", wording.banner(library)),
        (
            "about",
            "verdict none",
            f"{wording.verdict(library, Verdict.NONE)}. {wording.MEANINGS[Verdict.NONE]}",
        ),
        ("about", "notice", wording.NOTICE),
    ]
    return rows_to_csv(
        [
            *(rows.pair_row(describe(library, pair)) for pair in report.pairs),
            *map(rows.duplicate_row, report.duplicates),
            *map(rows.additive_row, report.additive),
            *map(rows.line_row, report.lines),
            *({"kind": kind, "item": item, "notes": note} for kind, item, note in notes),
        ]
    )


def to_html(report: Report) -> str:
    """One file that loads nothing and runs nothing."""
    by_verdict = {verdict: [pair for pair in report.pairs if pair.verdict is verdict] for verdict in Verdict}
    return _template().render(
        report=report,
        generated=_now().strftime("%Y-%m-%d %H:%M %Z"),
        library=wording.provenance(report.library),
        graded=[finding for finding in report.findings if finding.pair.severity],
        predicted=by_verdict[Verdict.PREDICTED],
        unchecked=by_verdict[Verdict.UNCHECKED],
        quiet=by_verdict[Verdict.NONE],
        local_forms={
            medicine: reason
            for medicine in report.medicines
            if (reason := report.library.place(medicine).barely_absorbed)
        },
    )


@cache
def _template() -> "Template":
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    shared = {"palette": palette, "wording": wording, "Verdict": Verdict, "line_note": rows.line_note}
    return environment.from_string(TEMPLATE.read_text(encoding="utf-8"), shared)


def _now() -> datetime:
    return datetime.now().astimezone()
