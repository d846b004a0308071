import re
import shutil

import pytest

from ddi_core.clinical import Drug, Role
from ddi_core.errors import SourceError
from ddi_core.paths import DATA
from ddi_core.sources import own, rules
from ddi_core.sources.moieties import Moieties
from ddi_core.sources.selectors import Selector
from ddi_core.sources.tables import Row, read_rows


def read_everything(folder):
    drugs = own.read_drugs(folder)
    selector = Selector(drugs, folder)
    own.read_products({drug.name for drug in drugs}, folder)
    own.read_forms(folder)
    rules.read_classes(selector)
    rules.read_rules(selector, folder)
    rules.read_risks(selector, folder)


@pytest.mark.parametrize(
    ("file", "column", "value", "cause"),
    [
        ("drugs.tsv", "smiles", "C1CC(", "SMILES"),
        ("drugs.tsv", "atc", "nonsense", "not a valid atc"),
        ("drugs.tsv", "brands", "warfarin", "already stands for warfarin"),
        ("pharmacology.tsv", "roles", "CYP3A fierce inhibitor", "is not a role"),
        ("pharmacology.tsv", "tags", "spicy", "not in tags.tsv"),
        ("products.tsv", "ingredients", "warfarine", "not in drugs.tsv"),
        ("forms.tsv", "route", "sideways", "expected one of"),
        ("classes.tsv", "members", "class:Nothing", "not in classes.tsv"),
        ("rules.tsv", "severity", "severe", "expected one of"),
        ("rules.tsv", "actor", "warfarine", "not in drugs.tsv"),
        ("rules.tsv", "mechanism", "", "mechanism is empty"),
        ("rules.tsv", "management", "Stop {drug}.", "braces"),
        ("additive.tsv", "at_least", "two", "whole number"),
    ],
)
def test_a_bad_row_is_named_by_file_line_and_cause(tmp_path, file, column, value, cause):
    folder = shutil.copytree(DATA, tmp_path / "data")
    row = read_rows(folder / file, [column])[0]
    lines = (folder / file).read_text(encoding="utf-8").split("\n")
    lines[row.line - 1] = "\t".join((row.cells | {column: value}).values())
    (folder / file).write_text("\n".join(lines), encoding="utf-8")
    with pytest.raises(SourceError, match=f"{file}, line {row.line}: .*{re.escape(cause)}"):
        read_everything(folder)


def test_a_table_saved_by_a_spreadsheet_reads_the_same(tmp_path):
    path = tmp_path / "tags.tsv"
    path.write_bytes(
        '\ufeff"# Tags, in words"\t\t\r\nTag\tMeaning\t\r\n\t\t\r\nqt\t"Long ""QT"", known"\t\r\n'.encode()
    )
    assert own.read_tags(tmp_path) == {"qt": 'Long "QT", known'}


DRUGS = [
    Drug("a", atc=("C10AA01",), roles=(Role("CYP3A", "strong", "inhibitor"),), own=True),
    Drug("b", atc=("C10AA03",), roles=(Role("CYP3A", "weak", "inhibitor"),), own=True),
    Drug("c", atc=("C10AB05",)),
]


@pytest.mark.parametrize(
    ("selector", "names"),
    [
        ("a; b", "ab"),
        ("not a; atc:C10", "bc"),
        ("role:CYP3A inhibitor", "ab"),
        ("role:CYP3A strong inhibitor", "a"),
        ("atc:C10AA & role:CYP3A weak inhibitor; name:c; name:absent", "bc"),
    ],
)
def test_selectors(selector, names):
    assert Selector(DRUGS).select(selector, Row("rules.tsv", 1, {})) == {"abc".index(name) for name in names}


@pytest.mark.parametrize(
    ("name", "moiety"),
    [
        ("Losartan potassium", "losartan"),
        ("dexamethasone sodium phosphate", "dexamethasone"),
        ("potassium chloride", "potassium chloride"),
        ("isosorbide mononitrate", "isosorbide mononitrate"),
    ],
)
def test_salts_are_dropped_but_a_mineral_keeps_its_own(name, moiety):
    assert Moieties().stems(name)[-1] == moiety
