import csv
import io

import pytest

from ddi_core.export.tables import csv_cell, rows_to_csv


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "\t=1", "＝1"])
def test_text_cannot_start_a_formula(text):
    assert csv_cell(text).startswith("'")


def test_nor_can_it_in_a_spreadsheet_that_splits_on_semicolons():
    assert csv_cell("a;=1+1") == "a;'=1+1"


def test_everything_else_reads_back_unchanged():
    text = rows_to_csv([{"a": 'say "x",\r\ny', "b": -0.5}, {"b": None, "c": "007"}])
    assert list(csv.reader(io.StringIO(text, newline=""))) == [
        ["a", "b", "c"],
        ['say "x",\r\ny', "-0.5", ""],
        ["", "", "007"],
    ]
