import csv
import io
import json
import random

import pytest

from ddi_core.errors import InputError
from ddi_core.export.screening import write_screening
from ddi_core.regimen import batches, rows
from ddi_core.regimen import screen as screen_module
from ddi_core.regimen.screen import screen


def export(tmp_path, orders, header=("patient", "drug")):
    path = tmp_path / "export.csv"
    with path.open("w", newline="") as stream:
        csv.writer(stream).writerows([header, *orders])
    return path


def written(screening, format="json"):
    write_screening(screening, out := io.StringIO(), format)
    out.seek(0)
    return json.load(out) if format == "json" else list(csv.DictReader(out))


def test_each_patient_gets_the_findings_of_a_check(library, tmp_path, monkeypatch):
    monkeypatch.setattr(screen_module, "ROWS_A_BATCH", 50)
    monkeypatch.setattr(batches, "REMEMBERED", 50)
    draw = random.Random(0)
    common = [
        "Percocet",
        "Tylenol",
        "Bactrim",
        "diclofenac gel",
        "ibuprofen",
        "naproxen",
        "lisinopril",
        "zzdrug",
    ]
    common += ["furosemide", "sertraline", "tramadol", "warfarin", "Flonase", "ritonavir", "ondansetron"]
    lists = {
        f"{number:03}": draw.choices(common, k=draw.randint(1, 7)) + draw.sample(library.names, number % 6)
        for number in range(80)
    }
    orders = [(patient, text) for patient, texts in lists.items() for text in texts]
    draw.shuffle(orders)
    found = written(screen(library, export(tmp_path, orders)))
    assert {row["kind"] for row in found} == {"pair", "duplicate", "additive", "unread"}
    for patient in lists:
        report = library.check([text for owner, text in orders if owner == patient])
        expected = [
            *map(rows.pair_row, report.findings),
            *map(rows.duplicate_row, report.duplicates),
            *map(rows.additive_row, report.additive),
            *map(rows.line_row, report.unread),
        ]
        assert [row for row in found if row["patient"] == patient] == [
            {"patient": patient} | x for x in expected
        ]


def test_what_was_not_checked_is_visible_and_stops_nobody_else(builtin, tmp_path):
    orders = [("big", name, "") for name in builtin.names[:120]]
    orders += [("007", "warfarin", ""), ("007", "amiodarone", ""), ("007", "aspirin", "2020-01-01")]
    orders += [("=1+1", "=zzdrug", ""), ("", "fluconazole", "")]
    screening = screen(builtin, export(tmp_path, orders, ("MRN", "Medication", "Stop date")))
    assert [(row["patient"], row["kind"], row["a"] or row["item"]) for row in written(screening, "csv")] == [
        ("big", "refused", ""),
        ("007", "pair", "amiodarone"),
        ("'=1+1", "unread", "'=zzdrug"),
        ("", "unread", "fluconazole"),
    ]
    assert (screening.orders, screening.skipped, screening.unread, screening.refused) == (125, 1, 2, 1)


@pytest.mark.parametrize("drug", ["warfarin", "zzdrug"])
def test_an_export_with_no_pair(builtin, tmp_path, drug):
    assert len(written(screen(builtin, export(tmp_path, [("1", drug)])))) == (drug == "zzdrug")


def test_a_missing_patient_column_or_file_is_an_error(builtin, tmp_path):
    with pytest.raises(InputError, match="patient column"):
        screen(builtin, export(tmp_path, [("warfarin", "5 mg")], ("drug", "dose")))
    with pytest.raises(InputError, match="cannot be read"):
        screen(builtin, tmp_path / "absent.csv")


def test_the_synthea_sample(library, samples):
    path = samples / "synthea-medications.csv"
    orders = list(csv.DictReader(io.StringIO(path.read_text())))
    screening = screen(library, path)
    assert {regimen.patient for regimen in screening.regimens} == {order["PATIENT"] for order in orders}
    assert screening.skipped >= sum(bool(order["STOP"]) for order in orders)
