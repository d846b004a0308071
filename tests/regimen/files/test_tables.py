import io
import zipfile
from datetime import datetime

import openpyxl
import pytest

from ddi_core.clinical import Status
from ddi_core.errors import InputError
from ddi_core.regimen.files.regimen import MAX_BYTES, read_regimen

TABLE = "Patient,Drug,Dose,Status\n007,warfarin,5 µg,active\n007,codeine,30 mg,stopped\n007,aspirin,81 mg,\n"
BOTH = ["warfarin", "aspirin"]


@pytest.fixture
def read(builtin):
    return lambda data: read_regimen(builtin, data.encode() if isinstance(data, str) else data, "list.csv")


def drugs(lines):
    return [drug for line in lines for drug in line.drugs]


def unread(lines):
    return [line for line in lines if line.unread]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        TABLE,
        "warfarin 5 µg\0\naspirin",
        "[ ] warfarin\n[ ] aspirin",
        *(TABLE.replace(",", separator) for separator in [";", "\t", "|", ", "]),
        *(TABLE.replace("\n", end) for end in ["\r\n", "\r", "\n\n", ",\n", "\n,,,\n"]),
        *(TABLE.encode(encoding) for encoding in ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"]),
        "Ward 3 medication list\nPrinted:,2024-01-31\n\n" + TABLE + "Total,3,,\n",
        "sep=;\n" + TABLE.replace(",", ";"),
        TABLE + TABLE.splitlines()[0],
        "ORDER_STATUS,medicationName\nActive,warfarin\nD/C'd,codeine\nOn hold,aspirin",
        "Name,Dose,Active\nwarfarin,5 mg,Y\ncodeine,30 mg,N\naspirin,81 mg,",
        "MRN,Lääke,Stopped\n1,warfarin,no\n1,codeine,yes\n1,aspirin,0",
        "Brand name,Generic name\nCoumadin,warfarin\nZzbrand,aspirin",
        "Drug,Allergy,Notes\nwarfarin,codeine,avoid ibuprofen\naspirin,codeine,",
        "Drug,Dose\nwarfarin,#DIV/0!\naspirin,zzz",
        "| Drug | Dose |\n|---|---|\n| warfarin | 5 mg |\n| aspirin | 81 mg |",
        "drug 1,drug 2\nwarfarin,aspirin",
        "rxcui\n11289\n1191.0",
        "Code,Description\n1191,warfarin\n11289,aspirin",
        "warfarin, aspirin",
        "warfarin, dose, frequency\naspirin",
        "Medications\nwarfarin, aspirin",
        "warfarin,5 mg\naspirin,81 mg",
        "Patient: A. Example\nMRN: 12\nwarfarin\naspirin",
    ],
)
def test_one_list_however_it_is_saved(read, data):
    lines = read(data)
    assert drugs(lines) == BOTH
    assert not unread(lines)


def test_a_stopped_order_is_listed_with_its_reason(read):
    (line,) = [line for line in read(TABLE) if line.status is Status.SKIPPED]
    assert (line.text, line.reason) == ("codeine 30 mg", "Its status is stopped.")


def test_a_route_column_counts(read):
    assert drugs(read("Route,Drug,Dose\ntopical,diclofenac,zzz\noral,warfarin")) == [
        "diclofenac (topical)",
        "warfarin",
    ]


def test_a_code_column_is_used_when_it_agrees_with_the_names(read):
    assert drugs(read("Code,Drug\n11289,warfarin\n1191,aspirin\n2670,")) == [*BOTH, "codeine"]


@pytest.mark.parametrize(
    ("data", "checked"),
    [
        ("Drug,Dose\nwarfarin,5 mg\n,10 mg,\nzzdrug,1 mg", ["warfarin"]),
        ("Drug,Dose,Route\nwarfarin,5 mg,PO\n,10 mg,PO", ["warfarin"]),
        ("Drug,Dose\nwarfarin,5 mg,aspirin,81 mg", BOTH),
        ("aspirin,81 mg\nDrug,Dose\nwarfarin,5 mg", ["warfarin"]),
        ("Drug,Dose,Bedtime\nwarfarin,5 mg,aspirin", ["warfarin"]),
        ("Medications, active\nwarfarin, aspirin", ["warfarin"]),
        ("Drug 1,Drug 2\nwarfarin,zzdrug", ["warfarin"]),
    ],
)
def test_no_row_that_may_hold_a_drug_vanishes(read, data, checked):
    lines = read(data)
    assert drugs(lines) == checked
    assert unread(lines)


@pytest.mark.parametrize(
    "data",
    [
        "Patient ID,Drug\n007,warfarin\n7,aspirin",
        "Name,Medication\nAnn Example,warfarin\nBob Example,aspirin",
        "First name,Last name,Drug\nAnn,Example,warfarin\nBob,Example,aspirin",
        "ID,Drug\n1,warfarin\n1,codeine\n2,aspirin",
        "P1,warfarin\nP2,aspirin",
        "00000000-4df1-0000-0000-000000000001,warfarin\n00000000-4df1-0000-0000-000000000002,aspirin",
        "1001;warfarin\n1002;aspirin",
        "warfarin,P1\naspirin,P2",
        "Patient: A\nwarfarin\nPatient: B\naspirin",
        "Patient: A\nDrug,Dose\nwarfarin,5 mg\nPatient: B\nDrug,Dose\naspirin,81 mg",
    ],
)
def test_patients_are_never_merged(read, data):
    with pytest.raises(InputError, match="patients"):
        read(data)


def test_a_workbook_with_a_cover_sheet_a_title_and_dates(read):
    rows = [["Ward list"], [], ["Medicine", "End date"], ["warfarin", datetime(2999, 1, 1)]]
    rows += [["codeine", datetime(2020, 1, 2)], [], ["aspirin"]]
    lines = read(workbook(Cover=[["Printed by pharmacy"]], Orders=rows))
    assert drugs(lines) == BOTH
    assert "It stopped on 2020-01-02." in [line.reason for line in lines]


def test_sheets_are_joined_only_when_they_name_the_same_patient(read):
    header = ["MRN", "Drug"]
    assert drugs(read(workbook(A=[header, [1, "warfarin"]], B=[header, [1, "aspirin"]]))) == BOTH
    with pytest.raises(InputError, match="Several sheets"):
        read(workbook(A=[["warfarin"]], B=[["aspirin"]]))


def zipped(content):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", content)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: "Drug,Dose\n", "no medication"),
        (lambda: b"a" * (MAX_BYTES + 1), "5 MB"),
        (lambda: "Drug,Dose\n" + "warfarin,1\n" * 1001, "at most"),
        (lambda: b"%PDF-1.7", "PDF"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", r"\.xls"),
        (lambda: bytes(range(256)) * 9, "not text"),
        (lambda: '<?xml version="1.0"?><Bundle/>', "XML"),
        (lambda: zipped(b" " * 4 * MAX_BYTES), "too large"),
        (lambda: zipped(b"x"), "not an xlsx"),
        (lambda: '```\n{"resourceType": "Bundle"}', "malformed at line 1"),
        (lambda: "[" * 100_000, "nested"),
        (lambda: 'Drug,Note\nwarfarin,"see\naspirin,', "Line 2 has a stray quotation mark"),
    ],
)
def test_a_file_that_cannot_be_used_names_the_cause(read, make, cause):
    with pytest.raises(InputError, match=f"^list.csv: .*{cause}"):
        read(make())
