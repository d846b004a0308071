from types import SimpleNamespace

import numpy as np
import pytest

from ddi_core.clinical import Medicine, Severity
from ddi_core.errors import InputError
from ddi_core.regimen.classes import compare_sets, least_implicated, members_of, overview, pairs_of, tally
from ddi_core.regimen.verdicts import judge_against
from ddi_core.sources.rules import DrugClass


def compared(library, rows, columns, cutoff=0.5):
    sides = (members_of(library, names) for names in (rows, columns))
    return compare_sets(library, *sides, library.array("probability"), cutoff)


def test_the_figures_agree_with_checking_each_pair(library):
    found = compared(library, ["Statins"], ["Macrolides"])
    columns = [Medicine(library.names[drug]) for drug in found.columns]
    pairs = [
        pair for row in found.rows for pair in judge_against(library, Medicine(library.names[row]), columns)
    ]
    figures, probabilities = tally(found), np.array([pair.probability for pair in pairs])
    assert set(pairs_of(found)) == set(pairs)
    assert figures.pairs == sum(figures.findings.values()) == len(pairs)
    assert figures.graded == sum(bool(pair.severity) for pair in pairs)
    assert figures.above_cutoff == (probabilities >= 0.5).sum()
    assert (figures.mean, figures.spread) == pytest.approx(
        (probabilities.mean(), probabilities.std()), abs=1e-4
    )


def test_overlapping_sets_count_each_pair_once_and_no_drug_against_itself(library):
    found = compared(library, ["warfarin", "aspirin", "ibuprofen"], ["aspirin", "ibuprofen", "digoxin"], 0)
    assert tally(found).pairs == tally(found).above_cutoff == 6
    assert len({frozenset(pair[:2]) for pair in pairs_of(found)}) == 6


def test_the_least_implicated_member_is_the_one_with_the_mildest_findings(library):
    members = compared(library, ["simvastatin", "pravastatin", "lovastatin"], ["clarithromycin"]).members(
        True
    )
    assert [member.drug for member in least_implicated(members)] == ["pravastatin"]
    assert members[-1].worst is Severity.CONTRAINDICATED


def test_members_that_do_not_differ_have_no_least_implicated(library):
    assert not least_implicated(
        compared(library, ["simvastatin", "lovastatin"], ["clarithromycin"]).members(True)
    )


def test_a_drug_with_few_records_is_never_least_implicated(full):
    unknown = full.names[np.flatnonzero(~full.array("well_recorded"))[0]]
    members = compared(full, [unknown, "simvastatin", "pravastatin"], ["clarithromycin"]).members(True)
    assert [member.drug for member in least_implicated(members)] == ["pravastatin"]


def test_cutting_down_keeps_the_most_implicated(library):
    found = compared(library, ["pravastatin", "simvastatin"], ["azithromycin", "clarithromycin"]).leading(
        1, True
    )
    assert [library.names[drug] for drug in found.rows + found.columns] == ["simvastatin", "clarithromycin"]
    assert found.judged.severity.tolist() == [[Severity.CONTRAINDICATED]]


def test_an_empty_class_is_named():
    library = SimpleNamespace(index={}, name="built-in", find_class=lambda name: DrugClass(name, [], False))
    with pytest.raises(InputError, match="Gepants has no member"):
        members_of(library, ["Gepants"])


def test_the_overview_agrees_with_the_members(library):
    found, members = overview(library), compared(library, ["Statins"], ["Macrolides"])
    cell = found.classes.index("Statins"), found.classes.index("Macrolides")
    assert found.flagged["major or worse"][cell] == (members.judged.severity >= Severity.MAJOR).sum() > 0
    assert (found.checked == found.checked.T).all()
