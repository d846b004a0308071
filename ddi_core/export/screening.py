"""A screening's findings, written patient by patient."""

import json
from functools import lru_cache
from typing import TextIO

from ddi_core.export.tables import csv_cell, csv_line
from ddi_core.progress import Progress, silent
from ddi_core.regimen.batches import Spelling
from ddi_core.regimen.rows import BLANK
from ddi_core.regimen.screen import Screening

# Most cells recur: the same advice and the same sources stand on thousands of pairs.
_remembering = lru_cache(10_000, typed=True)


def write_screening(screening: Screening, out: TextIO, format: str, progress: Progress = silent) -> None:
    """One row a finding: as CSV, or as a JSON array with a row a line."""
    {"csv": _write_csv, "json": _write_json}[format](screening, out, progress)


def _write_csv(screening: Screening, out: TextIO, progress: Progress) -> None:
    out.write(csv_line(["patient", *BLANK]))
    for patient, rows in screening.findings(Spelling(lambda _: ",", _remembering(csv_cell)), progress):
        start = csv_cell(patient)
        out.write(start + f"\n{start}".join(rows) + "\n")


def _write_json(screening: Screening, out: TextIO, progress: Progress) -> None:
    out.write("[")
    separator = "\n"
    for patient, rows in screening.findings(Spelling(',"{}":'.format, _remembering(json.dumps)), progress):
        start = f'{{"patient":{json.dumps(patient)}'
        out.write(separator + start + f"}},\n{start}".join(rows) + "}")
        separator = ",\n"
    out.write("\n]\n")
