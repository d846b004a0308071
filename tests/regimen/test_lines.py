"""What single lines and short lists are read as.

A reading lists its lines, split by " | ". Each is its drugs, after the mark of its status.
"""

import csv
from pathlib import Path

import pytest

from ddi_core.clinical import Line, Medicine, Status
from ddi_core.errors import InputError
from ddi_core.regimen.lines import LONGEST_LINE, MAX_BYTES, MAX_LINES

MARKS = {Status.MATCHED: "", Status.AMBIGUOUS: "?", Status.UNMATCHED: "!", Status.SKIPPED: "-"}
TYPED = list(
    csv.DictReader(
        Path(__file__).with_name("typed-lines.tsv").read_text("utf-8").splitlines(), delimiter="\t"
    )
)

NAMES = {
    "Tylenol": "acetaminophen",
    "Tylenol PM": "acetaminophen; diphenhydramine",
    "Tylenol #3": "acetaminophen; codeine",
    "Tylenol 3 times a day": "acetaminophen",
    "Tylenol Cold": "?acetaminophen",
    "Zantac": "?",
    "MTX 15 mg weekly": "?",
    "MSO4 2 mg IV": "?",
    "cannabis": "?",
    "Take blorptan with warfarin": "?warfarin",
    "Zyrtec Allergy Plus": "?cetirizine",
    "vitamin K": "phytonadione",
    "vitamin K antagonist": "!",
    "vitamin B-12 1,000 mcg": "cyanocobalamin",
    "isosorbide": "?",
    "insulin": "?",
    "calcium": "?",
    "potassium 20 mEq": "?",
    "iron 65 mg": "?",
    "Lantus insulin 10 units": "insulin glargine",
    "ferrous sulfate 325 mg (65 mg iron)": "ferrous sulfate",
    "lisinopril (ACE inhibitor)": "lisinopril",
    "lisinopril potassium": "?lisinopril",
    "Methylprednisolone Na Succ.": "methylprednisolone",
    "omeprazole DR 20 mg": "omeprazole",
    "ethinil estradiol": "?",
    "hydroxy chloroquine": "?",
    "warfarin (Lipitor)": "?warfarin",
    "warfarin 5 mg Commonly known as: COUMADIN": "warfarin",
    "• Lipitor®\u00a020 mg — at night": "atorvastatin",
    "war\u200bfarin": "warfarin",
    "St. John’s Wort": "st. john's wort",
    "paracétamol": "acetaminophen",
    "blood pressure pill": "!",
    "RxCUI 11289": "warfarin",
    "11289, 1191": "warfarin | aspirin",
    "DB00682": "warfarin",
    "12": "!",
}
PRODUCTS = {
    "warfarin + aspirin": "warfarin | aspirin",
    "warfarin/aspirin": "warfarin | aspirin",
    "warfarin aspirin": "warfarin | aspirin",
    "Eliquis plus aspirin": "apixaban | aspirin",
    "warfarin 5 mg, take with food; aspirin 81 mg": "warfarin | aspirin",
    "amlodipine, atorvastatin": "amlodipine | atorvastatin",
    "amlodipine 5 mg daily and atorvastatin 20 mg nocte": "amlodipine | atorvastatin",
    "amlodipine 5mg / valsartan 80mg tablets": "amlodipine; valsartan",
    "acetaminophen 325 mg-oxycodone 5 mg tablet": "acetaminophen; oxycodone",
    "HYDROcodone-acetaminophen (NORCO) 5-325 mg": "hydrocodone; acetaminophen",
    "Tylenol and Percocet": "acetaminophen | oxycodone; acetaminophen",
    "losartan potassium chloride": "losartan | potassium chloride",
    "warfarin, asprin, zzdrug 10 mg": "warfarin | ? | !",
    "warfarin take one daily with asprin": "?warfarin",
    "warfarin take one daily, zzdrug for pain": "?warfarin",
    "heparin 25,000 units in D5W 250 mL": "heparin",
    "{20 (nirmatrelvir 150 MG Tablet) / 10 (ritonavir 100 MG Tablet)} Pack": "nirmatrelvir; ritonavir",
    "cholecalciferol, vitamin D3, 25 mcg": "cholecalciferol",
    "insulin isophane, human 70 UNT/ML / insulin, regular, human 30 UNT/ML [Humulin]": "insulin human",
    "D5 1/2NS": "-",
    "Syringe (0.9% Sodium Chloride)": "-",
}
SENTENCES = {
    "lisinopril take one tablet by mouth twice daily with food for blood pressure": "lisinopril",
    "lisinopril 10 mg, hold if SBP < 100 or potassium > 5.5 mmol/L, Dr Smith": "lisinopril",
    "alendronate 70 mg today with a full glass of water": "alendronate",
    "metronidazole 400 mg tds, avoid alcohol": "metronidazole",
    "metronidazole 500 mg. Do not drink alcohol.": "metronidazole",
    "simvastatin with grapefruit juice": "simvastatin | grapefruit",
    "apixaban 5 mg (replaces warfarin)": "apixaban",
    "ciprofloxacin 500 mg; avoid dairy, antacids, or zinc": "ciprofloxacin",
    "warfarin, avoid alcohol and aspirin 81 mg daily": "warfarin | aspirin",
    "avoid grapefruit with simvastatin": "simvastatin",
    "no warfarin on Sundays": "warfarin",
    "naltrexone 50 mg for alcohol dependence": "naltrexone",
}
ROUTES = {
    "eye drops and ciprofloxacin": "ciprofloxacin",
    "ear drops, ciprofloxacin 500 bid": "ciprofloxacin",
    "ciprofloxacin 500 mg, eye drops": "ciprofloxacin",
    "ciprofloxacin 3 mg/mL, eye drops": "ciprofloxacin (ophthalmic)",
    "ibuprofen gel": "ibuprofen (topical)",
    "ibuprofen liqui-gels": "ibuprofen",
    "miconazole oral gel": "miconazole",
    "clotrimazole troche": "clotrimazole",
    "hydrocortisone rectal cream": "hydrocortisone",
    "nitroglycerin sublingual spray": "nitroglycerin",
    "doxycycline 100 mg for dry eye": "doxycycline",
    "fluconazole 150 mg for vaginal thrush": "fluconazole",
    "latanoprost 1 drop in both eyes": "latanoprost (ophthalmic)",
    "fluticasone 2 sprays each nostril": "fluticasone (nasal)",
    "albuterol inhale 2 puffs by mouth": "albuterol (inhaled)",
    "diclofenac 50 mg (gel did not help)": "diclofenac",
    "diclofenac 75 mg bid, gel not tolerated": "diclofenac",
    "diclofenac (gel)": "diclofenac (topical)",
    "warfarin topical diclofenac": "warfarin | diclofenac",
}
STANDINGS = {
    "STOP warfarin": "-",
    "warfarin 5 mg, discontinued due to bleeding": "-",
    "warfarin stopped, start apixaban": "- | apixaban",
    "warfarin stopped - asprin 81 mg": "?warfarin",
    "warfarin stop on Friday": "warfarin",
    "warfarin do not stop": "warfarin",
    "prednisone 40 mg for 5 days then stop": "prednisone",
    "clopidogrel to be stopped in June": "clopidogrel",
    "bupropion 1 mg - stopped smoking": "?bupropion",
    "codeine allergy": "-",
    "allergic to codeine and morphine": "- | -",
    "allergic to sulfa, warfarin 5 mg daily": "?warfarin",
    "allergic to codeine, on warfarin": "- | ?warfarin",
    "allergic to nuts and on lithium": "?lithium",
    "penicillin allergy - on azithromycin": "?azithromycin",
    "Allergies: latex; uses digoxin": "- | ?digoxin",
    "stopped smoking, on bupropion": "?bupropion",
    "stopped insulin; metformin 500": "?metformin",
    "allergic to codeine - on warfarin": "- | ?warfarin",
    "takes warfarin - allergy: latex": "?warfarin",
    "stopped smoking, Meds: warfarin": "?warfarin",
    "aspirin stopped - Meds: warfarin": "aspirin | ?warfarin",
    "codeine allergy - Current: warfarin": "codeine | ?warfarin",
    "Allergies: codeine, warfarin for AF": "- | ?warfarin",
    "Allergies: latex; now on:\nwarfarin": "- | ?warfarin",
    "Allergies: codeine (rash), morphine - itch / tramadol": "- | - | -",
    "stopped smoking\nwarfarin 5 mg daily": "- | ?warfarin",
    "peanut allergy\nwarfarin": "- | ?warfarin",
    "cetirizine (allergies)": "cetirizine",
    "Allergies: codeine, morphine\nwarfarin": "- | - | warfarin",
    "Allergies: codeine. Medications: warfarin, aspirin": "- | warfarin | aspirin",
    "Allergies:\ncodeine\n\nwarfarin": "- | - | warfarin",
    "Allergies:\nNKDA\nwarfarin": "- | - | warfarin",
    "Allergies:\ncodeine\nwarfarin 5 mg daily\naspirin": "- | - | ?warfarin | ?aspirin",
    "Allergy medications:\ncetirizine": "- | cetirizine",
    "STOP taking these medications\nwarfarin 5 mg\nContinue\ndigoxin": "- | - | - | digoxin",
    "Discontinued:\nwarfarin\nCardiology\ndigoxin": "- | - | - | ?digoxin",
    "Medicines to stop if unwell:\nmetformin": "- | metformin",
    "D/C meds:\nwarfarin": "- | warfarin",
    "warfarin 5 mg\n  take one daily\n\n": "warfarin | -",
}


def written(lines):
    return " | ".join(MARKS[line.status] + "; ".join(line.drugs) for line in lines)


@pytest.mark.parametrize("row", TYPED, ids=lambda row: row["line"])
def test_faults_that_other_checkers_shipped(library, row):
    (line,) = library.reader.read(row["line"])
    assert (line.status, "; ".join(sorted(line.drugs))) == (row["status"], row["drugs"])


@pytest.mark.parametrize(("text", "reading"), (NAMES | PRODUCTS | SENTENCES | ROUTES | STANDINGS).items())
def test_reading(library, text, reading):
    lines = library.reader.read(text)
    assert written(lines) == reading
    assert all(line.reason for line in lines if line.status is not Status.MATCHED)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("hydralzine 25 mg", "hydralazine"),
        ("MTX 15 mg weekly", "methotrexate"),
        ("Propra", "propranolol"),
        ("timolo eye drops", "timolol (ophthalmic)"),
        ("insulin glargin", "insulin glargine"),
        ("Hydrochlorothi/Triamterene", "triamterene + hydrochlorothiazide"),
        ("warfarin and asprin", "warfarin + aspirin"),
    ],
)
def test_a_suggestion_stands_for_the_whole_line(library, text, first):
    (line,) = library.reader.read(text)
    assert line.suggestions[0] == first
    assert not any(found.unread for option in line.suggestions for found in library.reader.read(option))


@pytest.mark.parametrize(
    "aside",
    ["codeine stopped", "stop codeine", "codeine allergy", "Allergies: nuts", "Stopped: codeine 30 mg"],
)
@pytest.mark.parametrize("joint", [" ", ", ", " - ", " / ", "\t", " but "])
def test_a_live_drug_beside_an_allergy_or_a_stop_is_checked(builtin, aside, joint):
    for live in (
        "Rx: warfarin",
        "Current: warfarin",
        "switched to warfarin",
        "warfarin instead",
        "on warfarin",
    ):
        for text in aside + joint + live, live + joint + aside:
            assert "warfarin" in [drug for line in builtin.reader.read(text) for drug in line.drugs], text


def test_the_reason_names_what_was_not_understood(builtin):
    assert "zzdrug" in builtin.reader.read("warfarin zzdrug 5 mg")[0].reason


def test_each_product_keeps_its_own_text(builtin):
    lines = builtin.reader.read("Warfarin 5 mg, with food, aspirin 81 mg and digoxin")
    assert [line.text for line in lines] == ["Warfarin 5 mg, with food", "aspirin 81 mg", "digoxin"]


def test_entries_are_consecutive_lines_and_ready_lines_pass_through(builtin):
    ready = Line("from a file", Status.MATCHED, (Medicine("digoxin"),))
    assert (
        written(builtin.reader.read_all(["Allergies:", "codeine", ready, "aspirin"]))
        == "- | - | digoxin | aspirin"
    )


@pytest.mark.parametrize(
    ("text", "rxcui", "reading"),
    [
        ("", "11289", "warfarin"),
        ("warfarin", "", "warfarin"),
        ("warfarin", "999999999", "warfarin"),
        ("Zzbrand 5 mg", "11289", "warfarin"),
        ("Zzbrand 1% cream", "3355", "diclofenac (topical)"),
        ("aspirin", "11289", "?aspirin"),
        ("hydralzine", "11289", "?"),
        ("warfarin / zzdrug", "11289", "?warfarin"),
        ("", "999999999", "!"),
        ("", "", ""),
    ],
)
def test_text_with_a_code(library, text, rxcui, reading):
    assert written(library.reader.read_coded(text, rxcui)) == reading


def test_a_brand_that_is_also_a_word_is_not_taken_from_a_sentence(full):
    assert written(full.reader.read("Mom takes warfarin")) == "?warfarin"
    assert written(full.reader.read("MOM 30 mL prn")) == "magnesium hydroxide"


@pytest.mark.parametrize("name", ["DHT", "mevastatin", "Erwinaze"])
def test_a_name_that_a_source_files_under_another_substance_is_not_applied(full, name):
    assert written(full.reader.read(name)) == "?"


def test_a_product_code_gives_every_ingredient(full):
    assert sorted(full.reader.read("1049221")[0].drugs) == ["acetaminophen", "oxycodone"]


@pytest.mark.parametrize(
    "text", ["x" * (MAX_BYTES + 1), "warfarin\n" * (MAX_LINES + 1), ("digoxin, " * 900 + "\n") * 3], ids=len
)
def test_limits(builtin, text):
    with pytest.raises(InputError):
        builtin.reader.read(text)


def test_a_huge_line_is_reported_unread(builtin):
    assert written(builtin.reader.read("warfarin " * LONGEST_LINE)) == "!"


def test_the_most_prescribed_medicines_are_one_product_each(library, samples):
    for text in (samples / "most-prescribed.txt").read_text().splitlines():
        assert [line.status for line in library.reader.read(text)] == [Status.MATCHED], text


def test_most_hospital_orders_are_read(full, samples):
    texts = (samples / "hospital-drug-names.txt").read_text().splitlines()
    matched = [text for text in texts if {line.status for line in full.reader.read(text)} == {Status.MATCHED}]
    assert len(matched) > 0.85 * len(texts)
