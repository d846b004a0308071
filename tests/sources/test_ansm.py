from collections import Counter
from itertools import product

import pytest

from ddi_core.clinical import Severity
from ddi_core.errors import SourceError
from ddi_core.sources import ansm
from ddi_core.sources.ansm import Member, read_classes, read_grade, read_rules

NONE, MINOR, MODERATE, MAJOR, CONTRAINDICATED = Severity

SIDE = ("Name", "RxCUI", "Class Name", "Code")
RULE_COLUMNS = [f"Drug {side} {column}" for side in "12" for column in SIDE]
CLASS_ROWS = [
    "FENOFIBRATE|8703|FIBRATES|F",
    "GEMFIBROZIL |4719|FIBRATES|F",
    "BEZAFIBRATE|1525|FIBRATES|F",
    "SIMVASTATIN|36567|STATINS|SHARED",
    "PRAVASTATIN|42463|STATINS|SHARED",
    "EZETIMIBE|341248|ABSORPTION BLOCKERS|SHARED",
]
RULE_ROWS = [
    '1|||FIBRATES|F|||STATINS|SHARED|Contraindication:|"Muscle injury|',
    "2|||STATINS|SHARED|||FIBRATS|F||Muscle injury|",
    "3|||FIBRATES|F|||OTHER FIBRATES|X|Not recommended|Muscle injury|",
    "4|CALCIUM|1895|||DIGOXIN|3407|||Take into account|Arrhythmia|By vein",
]


@pytest.fixture
def thesaurus(tmp_path):
    """Writes a small thesaurus and our two tables; gives the readers' arguments."""

    def write(corrections=(), members=(), rules=RULE_ROWS):
        header = "|".join(["Drug Interaction ID", *RULE_COLUMNS, "Severity", "Description", "Comment"])
        tables = {
            ansm.RULES: [header, *rules],
            ansm.CLASSES: ["Drug Name|RxNorm|Class Name|Class Code", *CLASS_ROWS],
            ansm.CORRECTIONS: ["rules|drugs|partners|severity|reason", *corrections],
            ansm.MEMBERS: ["class|name|read_as|reason", *members],
        }
        for name, rows in tables.items():
            (tmp_path / name).write_text("\n".join(rows).replace("|", "\t"), encoding="utf-8")
        return {name: tmp_path / name for name in tables}, tmp_path

    return write


def about(rules, *pair):
    def names(side):
        return {member.name for member in side}

    return [
        rule
        for rule in rules
        if any(a in names(rule.first) and b in names(rule.second) for a, b in (pair, pair[::-1]))
    ]


def grade(rules, a, b):
    return max((rule.severity for rule in about(rules, a, b)), default=None)


@pytest.mark.parametrize(
    ("published", "severity"),
    [
        ("C0NTRAINDICATION", CONTRAINDICATED),
        ("Contraindication with:", CONTRAINDICATED),
        ("Nor recommended", MAJOR),
        ("Not recommeded:", MAJOR),
        ("Precaution of use", MODERATE),
        ("Precautions for use.", MODERATE),
        ("Tale into account", MINOR),
        ("Contraindication - Not recommended - Precaution for use", NONE),
        ("With high doses", NONE),
        ("", NONE),
    ],
)
def test_grades_survive_misspelling(published, severity):
    assert read_grade(published) is severity


def test_a_rule_keeps_what_was_published(thesaurus):
    (rule,) = about(read_rules(*thesaurus()), "calcium", "digoxin")
    sides = (Member("calcium", "1895", ""),), (Member("digoxin", "3407", ""),)
    assert rule == ("4", *sides, "Take into account", MINOR, "Arrhythmia", "By vein", "", "CALCIUM + DIGOXIN")


def test_a_rule_printed_twice_is_read_once_at_its_higher_grade(thesaurus):
    (rule,) = about(read_rules(*thesaurus()), "simvastatin", "gemfibrozil")
    assert (rule.id, rule.severity, rule.consequence) == ("1", CONTRAINDICATED, '"Muscle injury')


def test_a_class_is_found_by_name_before_a_shared_code(thesaurus):
    assert not about(read_rules(*thesaurus()), "ezetimibe", "gemfibrozil")


def test_an_unknown_name_with_a_shared_code_is_refused(thesaurus):
    with pytest.raises(SourceError, match=r"'STATTINS' .* is not one class"):
        read_rules(*thesaurus(rules=["1|||FIBRATES|F|||STATTINS|SHARED|||"]))


def test_a_class_against_itself_gives_each_pair_once(thesaurus):
    parts = [rule for rule in read_rules(*thesaurus(["3|gemfibrozil||minor|Why."])) if rule.id == "3"]
    pairs = [(*sorted((a.name, b.name)), r.severity) for r in parts for a, b in product(r.first, r.second)]
    assert sorted(pairs) == [
        ("bezafibrate", "fenofibrate", MAJOR),
        ("bezafibrate", "gemfibrozil", MINOR),
        ("fenofibrate", "gemfibrozil", MINOR),
    ]


def test_a_later_correction_narrows_an_earlier_one_under_either_id(thesaurus):
    rules = read_rules(*thesaurus(["2|||moderate|Usual.", "1|simvastatin|gemfibrozil|major|Worse."]))
    for pair, expected in {
        ("gemfibrozil", "simvastatin"): (MAJOR, "Worse."),
        ("gemfibrozil", "pravastatin"): (MODERATE, "Usual."),
        ("fenofibrate", "simvastatin"): (MODERATE, "Usual."),
    }.items():
        (rule,) = about(rules, *pair)
        assert (rule.severity, rule.correction, rule.published) == (*expected, "Contraindication:")


def test_a_name_can_be_replaced_everywhere_or_dropped_from_one_class(thesaurus):
    arguments = thesaurus(
        members=["|calcium|calcium citrate; calcium chloride (topical)|Salts.", "STATINS|pravastatin||Wrong."]
    )
    assert read_classes(*arguments)["STATINS"] == (Member("simvastatin", "36567", ""),)
    (rule,) = about(read_rules(*arguments), "calcium citrate", "digoxin")
    assert rule.first == (Member("calcium citrate", "", ""), Member("calcium chloride", "", "topical"))


@pytest.mark.parametrize(
    ("table", "row", "cause"),
    [
        ("corrections", "9|||minor|Why.", "there is no rule 9"),
        ("corrections", "|||minor|Why.", "rules is empty"),
        ("corrections", "1|digoxin||minor|Why.", "rule 1 has no such pair"),
        ("corrections", "1|simvastatin|pravastatin|minor|Why.", "rule 1 has no such pair"),
        ("corrections", "1|simvastatin; lovastatin||minor|Why.", "'lovastatin' is not in rule 1"),
        ("corrections", "1|||mild|Why.", "severity is 'mild'"),
        ("corrections", "1|||minor|", "reason is empty"),
        ("members", "|aspirin||Why.", "'aspirin' is not in the thesaurus"),
        ("members", "STATINS|ezetimibe||Why.", "'ezetimibe' is not in STATINS"),
        ("members", "|calcium||", "reason is empty"),
    ],
)
def test_a_bad_row_is_named(thesaurus, table, row, cause):
    with pytest.raises(SourceError, match=f"ansm_{table}.tsv, line 2: {cause}"):
        read_rules(*thesaurus(**{table: [row]}))


@pytest.fixture(scope="module")
def rules(files):
    return read_rules(files)


@pytest.mark.parametrize(
    ("a", "b", "severity"),
    [
        ("sildenafil", "nitroglycerin", CONTRAINDICATED),
        ("tadalafil", "isosorbide mononitrate", CONTRAINDICATED),
        ("simvastatin", "clarithromycin", CONTRAINDICATED),
        ("simvastatin", "gemfibrozil", CONTRAINDICATED),
        ("colchicine", "clarithromycin", CONTRAINDICATED),
        ("pimozide", "citalopram", CONTRAINDICATED),
        ("amiodarone", "sotalol", CONTRAINDICATED),
        ("naltrexone", "oxycodone", CONTRAINDICATED),
        ("methylene blue", "pethidine", CONTRAINDICATED),
        ("lisinopril", "sacubitril", CONTRAINDICATED),
        ("calcium chloride", "digoxin", CONTRAINDICATED),
        ("metoprolol", "diltiazem", MAJOR),
        ("acetylsalicylic acid", "warfarin", MAJOR),
        ("escitalopram", "hydroxyzine", MAJOR),
        ("oxycodone", "alprazolam", MAJOR),
        ("lithium", "furosemide", MAJOR),
        ("calcium carbonate", "digoxin", MODERATE),
        ("atorvastatin", "fenofibrate", MODERATE),
        ("acetylsalicylic acid", "clopidogrel", MODERATE),
        ("clonidine", "zolpidem", MINOR),
        ("lisinopril", "hydrochlorothiazide", MINOR),
        ("naloxone", "diazepam", None),
    ],
)
def test_known_pairs(rules, a, b, severity):
    assert grade(rules, a, b) is severity


def test_the_sedative_rule_is_minor_for_most_pairs(rules):
    pairs = Counter()
    for rule in rules:
        if rule.id == "1368":
            pairs[rule.severity] += len(rule.first) * len(rule.second)
    assert pairs[MAJOR] < 400 < 6000 < pairs[MINOR]


def test_every_change_of_grade_has_a_reason(rules):
    changed = [rule for rule in rules if rule.severity is not read_grade(rule.published)]
    assert changed
    assert all(rule.correction for rule in changed)


def test_classes_that_share_a_code_stay_apart(files):
    classes = read_classes(files)
    assert {member.name for member in classes["DOPAMINERGICS, EXCEPT PARKINSON"]} == {
        "cabergoline",
        "quinagolide",
    }
    assert "ropinirole" in {member.name for member in classes["DOPAMINERGICS"]}
