"""A screening's findings, written patient by patient."""

import json
from typing import TextIO

from ddi_core.export.tables import csv_cell, csv_line
from ddi_core.progress import Progress, silent
from ddi_core.regimen.rows import BLANK
from ddi_core.regimen.screen import Screening


def write_screening(screening: Screening, out: TextIO, format: str, progress: Progress = silent) -> None:
    """One row a finding: as CSV, or as a JSON array with a row a line."""
    {"csv": _write_csv, "json": _write_json}[format](screening, out, progress)


def _write_csv(screening: Screening, out: TextIO, progress: Progress) -> None:
    out.write(csv_line(["patient", *BLANK]))
    for patient, rows in screening.findings(lambda row: csv_line(row.values()), progress):
        out.write(f"{csv_cell(patient)},".join(["", *rows]))


def _write_json(screening: Screening, out: TextIO, progress: Progress) -> None:
    out.write("[")
    first = True
    for patient, rows in screening.findings(lambda row: json.dumps(row).removeprefix("{"), progress):
        text = f',\n{{"patient": {json.dumps(patient)}, '.join(["", *rows])
        out.write(text.removeprefix(",") if first else text)
        first = first and not rows
    out.write("\n]\n")
