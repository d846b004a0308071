"""Our rules against well-known pairs and against the published grades. `pytest -s` prints the figures."""

import re

import numpy as np
import pytest

from ddi_core.clinical import Severity, Verdict
from ddi_core.library.join import join
from ddi_core.paths import DATA
from ddi_core.regimen.verdicts import VERDICTS, Places, judge
from ddi_core.sources import onc, own
from ddi_core.sources.tables import read_rows

# Severities in order, so that a case can give the lowest and the highest that is right.
NONE, MINOR, MODERATE, MAJOR, CONTRAINDICATED = Severity


@pytest.fixture(scope="module")
def ours():
    return join({})


@pytest.fixture(scope="module")
def published(files):
    return join(files)


@pytest.fixture(scope="module")
def graded(ours, published):
    """The highest published grade of each pair of our drugs, which come first in the full library."""
    n = len(ours.drugs)
    assert [drug.name for drug in published.drugs[:n]] == [drug.name for drug in ours.drugs]
    return published.graded[:n, :n]


@pytest.fixture(scope="module")
def most_prescribed(ours, samples):
    """The pairs among the ingredients of the most prescribed medicines, local forms left out."""
    chosen = np.zeros(len(ours.drugs), dtype=bool)
    for line in (samples / "most-prescribed.txt").read_text(encoding="utf-8").lower().splitlines():
        if not line.endswith(("topical", "ophthalmic", "nasal")):
            for name in re.split(r"[-/](?=[a-z])", line):
                position = ours.names.find(name)
                assert position is not None, name
                chosen[position] = True
    return pairs_among(chosen)


def pairs_among(chosen):
    return np.triu(np.outer(chosen, chosen), 1)


def share(label, hits):
    print(f"\n{label}: {np.sum(hits)} of {len(hits)} ({np.mean(hits):.1%})")
    return np.mean(hits)


@pytest.mark.parametrize(
    ("first", "second", "lowest", "highest"),
    [
        ("phenelzine", "meperidine", CONTRAINDICATED, CONTRAINDICATED),
        ("phenelzine", "fluoxetine", CONTRAINDICATED, CONTRAINDICATED),
        ("tizanidine", "fluvoxamine", CONTRAINDICATED, CONTRAINDICATED),
        ("tizanidine", "ciprofloxacin", CONTRAINDICATED, CONTRAINDICATED),
        ("isosorbide mononitrate", "tadalafil", CONTRAINDICATED, CONTRAINDICATED),
        ("nitroglycerin", "sildenafil", CONTRAINDICATED, CONTRAINDICATED),
        ("simvastatin", "clarithromycin", CONTRAINDICATED, CONTRAINDICATED),
        ("sacubitril", "lisinopril", CONTRAINDICATED, CONTRAINDICATED),
        ("febuxostat", "azathioprine", CONTRAINDICATED, CONTRAINDICATED),
        ("dofetilide", "trimethoprim", CONTRAINDICATED, CONTRAINDICATED),
        ("nirmatrelvir", "carbamazepine", CONTRAINDICATED, CONTRAINDICATED),
        ("mavacamten", "fluconazole", CONTRAINDICATED, CONTRAINDICATED),
        ("voclosporin", "clarithromycin", CONTRAINDICATED, CONTRAINDICATED),
        ("viloxazine", "duloxetine", CONTRAINDICATED, CONTRAINDICATED),
        ("samidorphan", "oxycodone", CONTRAINDICATED, CONTRAINDICATED),
        ("apomorphine", "ondansetron", CONTRAINDICATED, CONTRAINDICATED),
        ("calcium gluconate", "ceftriaxone", MAJOR, MAJOR),
        ("methadone", "voriconazole", MAJOR, MAJOR),
        ("warfarin", "amiodarone", MAJOR, MAJOR),
        ("oxycodone", "alprazolam", MAJOR, MAJOR),
        ("clopidogrel", "omeprazole", MAJOR, MAJOR),
        ("paroxetine", "sertraline", MAJOR, MAJOR),
        ("metoprolol", "diltiazem", MODERATE, MAJOR),
        ("flecainide", "bisoprolol", MODERATE, MODERATE),
        ("finerenone", "losartan", MODERATE, MODERATE),
        ("pravastatin", "clarithromycin", MINOR, MODERATE),
        ("pitavastatin", "erythromycin", MODERATE, MAJOR),
        ("aspirin", "lisinopril", MINOR, MODERATE),
        ("simvastatin", "azithromycin", NONE, MINOR),
        ("clopidogrel", "pantoprazole", NONE, MINOR),
        ("darunavir", "ritonavir", NONE, NONE),
        ("amoxicillin", "loratadine", NONE, NONE),
        ("metformin", "atorvastatin", NONE, NONE),
    ],
)
def test_well_known_pairs_get_their_grade(ours, first, second, lowest, highest):
    assert lowest <= ours.ruled[ours.names.find(first), ours.names.find(second)] <= highest


def test_both_libraries_give_our_drugs_the_same_rule_grades(ours, published):
    n = len(ours.drugs)
    assert np.array_equal(published.ruled[:n, :n], ours.ruled)


def test_every_rule_reaches_a_pair_in_the_full_library(published):
    idle = [
        rule.id
        for rule in published.rules
        if not any(actor != subject for actor in rule.actors for subject in rule.subjects)
    ]
    assert idle == []


@pytest.mark.parametrize(
    ("table", "column"),
    [("classes", "members"), ("rules", "actor"), ("rules", "subject"), ("additive", "groups")],
)
def test_every_name_term_is_a_drug_of_the_full_library_only(published, table, column):
    """The build lets a name: term match nothing, so a misspelt one would silence a warning."""
    selectors = [row[column] for row in read_rows(DATA / f"{table}.tsv", (column,))]
    named = {name.strip() for selector in selectors for name in re.findall(r"name:([^;&|]+)", selector)}
    assert named - {drug.name for drug in published.drugs if not drug.own} == set()


def test_every_form_is_of_a_drug_of_the_full_library(published):
    assert {form.drug for form in own.read_forms()} - {drug.name for drug in published.drugs} == set()


@pytest.mark.parametrize(("severity", "target"), [(MODERATE, 0.85), (MAJOR, 0.92)])
def test_the_sources_grade_the_rule_pairs_they_cover(published, severity, target):
    """The sources cover a pair when each of its drugs has a graded record. Any grade counts.

    The target is held over our own drugs. The figure over all drugs is lower, and is only printed:
    many of the others have few records, and a class warning holds for them all the same.
    """

    def agreement(scope, chosen):
        hits = published.graded[pairs_among(chosen) & (published.ruled >= severity)] > NONE
        return share(f"Rule pairs at {severity.word} or worse that a source grades, {scope}", hits)

    covered = published.graded.any(axis=1)
    agreement("all drugs", covered)
    assert agreement("our drugs", covered & [drug.own for drug in published.drugs]) >= target


def test_the_rules_grade_onc_high_priority_pairs_major_or_worse(ours, files):
    """A pair with a drug that our tables lack counts as missed."""
    find = ours.names.find
    positions = {
        frozenset((pair.first_id, pair.second_id)): (
            find(pair.first, drugbank=pair.first_id),
            find(pair.second, drugbank=pair.second_id),
        )
        for pair in onc.read_pairs(files[onc.HIGH])
    }
    hits = [None not in pair and ours.ruled[pair] >= MAJOR for pair in positions.values()]
    assert len(hits) == 1150
    assert share("ONC high-priority pairs that the rules grade major or worse", hits) >= 0.80


def test_the_rules_find_ddinter_major_pairs_among_the_most_prescribed(ours, published, most_prescribed):
    is_major = np.array([(note.source, note.severity) == ("DDInter", MAJOR) for note in published.notes])
    records = published.records[is_major[published.records["note"]]]
    major = np.zeros(published.entity_grades.shape, dtype=bool)
    major[records["first"], records["second"]] = major[records["second"], records["first"]] = True
    n = len(ours.drugs)
    hits = ours.ruled[most_prescribed & major[:n, :n]] >= MODERATE
    assert share("DDInter Major pairs that the rules grade moderate or worse", hits) >= 0.75


def test_few_pairs_of_the_most_prescribed_are_predicted(library, most_prescribed):
    judged = judge(library, *map(Places.systemic, np.nonzero(most_prescribed)))
    hits = judged.verdict == VERDICTS.index(Verdict.PREDICTED)
    assert share(f"Most prescribed pairs that the {library.name} library predicts", hits) <= 0.03


def test_few_pairs_of_the_most_prescribed_are_major_or_worse(ours, graded, most_prescribed):
    hits = np.maximum(graded, ours.ruled)[most_prescribed] >= MAJOR
    assert share("Most prescribed pairs at major or worse, by sources or rules", hits) <= 0.07
