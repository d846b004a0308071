import csv
import io
import json
import subprocess
import sys

import pytest

from ddi_core import cli
from ddi_core.paths import ROOT


@pytest.fixture
def ddi(builtin, monkeypatch, capfd):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["ddi", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return stop.value.code or 0, *capfd.readouterr()

    return run


def test_json_lists_every_line_and_every_pair(ddi):
    code, out, _ = ddi("check", "Coumadin 5 mg", "amiodarone", "loratadine", "--format", "json")
    report = json.loads(out)
    assert (code, report["library"]["name"], len(report["pairs"])) == (0, "built-in", 3)
    line = {"text": "Coumadin 5 mg", "status": "matched", "drugs": ["warfarin"], "suggestions": []}
    assert line.items() <= report["lines"][0].items()
    worst = report["pairs"][0]
    assert {
        "a": "amiodarone",
        "b": "warfarin",
        "verdict": "expected",
        "severity": "major",
    }.items() <= worst.items()
    assert (
        0 <= worst["probability"] <= 1
        and worst["propagated"] >= 0
        and isinstance(worst["above_cutoff"], bool)
    )
    assert report["duplicates"] == []


@pytest.mark.parametrize("form", ["table", "json", "csv", "html"])
def test_an_unread_line_is_printed_with_the_result_and_exits_1(ddi, form):
    code, out, err = ddi("check", "warfarin", "aspirin", "zzdrug", "--format", form)
    assert code == 1
    assert "zzdrug" in out and "warfarin" in out and "built-in" in out.lower()
    assert "zzdrug" in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check"], "nothing to check"),
        (["check", "--file", "absent.csv"], "absent.csv"),
        (["check", "warfarin", "--format", "pdf"], "pdf"),
        (["explain", "warfarin", "hydralzine"], "Did you mean hydralazine"),
        (["explain", "warfarin", "Coumadin"], "Both are warfarin"),
        (["explain", "warfarin", "Bactrim"], "name one drug"),
        (["explain", "warfarin", "aspirin", "--evidence", "twosides"], "no 'twosides' evidence"),
        (["build", "--mirror", "nowhere"], "not a folder"),
        (["molecule", "C1CC("], "SMILES"),
    ],
)
def test_no_result_exits_2_with_one_line_that_says_why(ddi, arguments, cause):
    code, out, err = ddi(*arguments)
    assert (code, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err


def test_control_codes_in_a_line_do_not_reach_the_terminal(ddi):
    _, out, err = ddi("check", "warfarin", "\x1b[2Jzzdrug [bold]")
    assert "\x1b" not in out + err
    assert "zzdrug [bold]" in out


def test_contributions_sum_to_the_propagated_score(ddi):
    explanation = json.loads(ddi("explain", "simvastatin", "clarithromycin", "--format", "json")[1])
    checked = json.loads(ddi("check", "simvastatin", "clarithromycin", "--format", "json")[1])["pairs"][0]
    assert "lovastatin" in [part["drug"] for part in explanation["contributions"][:5]]
    assert sum(part["value"] for part in explanation["contributions"]) == pytest.approx(
        checked["propagated"], abs=1e-5
    )
    assert explanation["propagated"] == pytest.approx(checked["propagated"], abs=1e-5)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["explain", "simvastatin", "clarithromycin"], "lovastatin, similar to simvastatin"),
        (["check", "warfarin", "amiodarone", "--remove", "amiodarone"], "Stopping amiodarone can lower"),
        (["substitute", "simvastatin", "simvastatin", "clarithromycin"], "pravastatin"),
        (["molecule", "CC(C)Cc1ccc(cc1)C(C)C(=O)OC"], "ibuprofen"),
    ],
)
def test_tables(ddi, arguments, expected):
    code, out, _ = ddi(*arguments)
    assert code == 0
    assert expected in out


def test_screen_keeps_patients_apart(ddi, tmp_path):
    path = tmp_path / "ward.csv"
    path.write_text("patient,drug\n01,warfarin\n02,amiodarone\n01,aspirin\n")
    code, out, _ = ddi("screen", path)
    rows = [row for row in csv.DictReader(io.StringIO(out)) if row["severity"]]
    assert (code, [(row["patient"], row["a"], row["b"]) for row in rows]) == (
        0,
        [("01", "aspirin", "warfarin")],
    )


def test_a_check_loads_none_of_the_heavy_libraries(builtin):
    command = [sys.executable, "-X", "importtime", "-m", "ddi_core", "check", "warfarin", "aspirin"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
    assert "numpy" in imported
    assert not imported & {
        "pandas",
        "scipy",
        "sklearn",
        "xgboost",
        "rdkit",
        "streamlit",
        "plotly",
        "requests",
    }
