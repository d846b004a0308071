"""Our own tables and the public files, joined into one corpus of drugs, records and rules."""

from dataclasses import dataclass

import numpy as np

from ddi_core.clinical import Drug, Medicine, Severity
from ddi_core.library.evidence import Evidence
from ddi_core.library.records import Note
from ddi_core.library.register import Register
from ddi_core.sources import ansm, ddinter, drugbank, onc, own, rxterms, who
from ddi_core.sources.catalogue import Files
from ddi_core.sources.moieties import Moieties
from ddi_core.sources.rules import DrugClass, Risk, Rule, read_classes, read_risks, read_rules
from ddi_core.sources.selectors import Selector

# With fewer graded records than this, and no entry of ours, finding nothing about a drug means little.
COVERED_RECORDS = 10


@dataclass
class Corpus:
    """n drugs, then f forms: an entity is a position among those n + f."""

    names: Register
    forms: dict[Medicine, int]
    barely_absorbed: dict[Medicine, str]  # with the reason
    records: np.ndarray
    notes: list[Note]
    entity_grades: np.ndarray  # (n + f) x (n + f): the highest published grade
    ruled: np.ndarray  # n x n: the highest grade among our rules
    labels: np.ndarray  # n x n: 1 moderate or worse, 0 not, NaN hidden
    twosides: np.ndarray | None
    kinds: np.ndarray  # m x 3: first drug, second drug, type
    kind_sentences: list[str]
    classes: list[DrugClass]
    rules: list[Rule]
    risks: list[Risk]
    atc_names: dict[str, str]
    unjoined: dict[str, list[str]]

    @property
    def drugs(self) -> list[Drug]:
        return self.names.drugs

    @property
    def graded(self) -> np.ndarray:
        return self.entity_grades[: len(self.drugs), : len(self.drugs)]

    @property
    def covered(self) -> np.ndarray:
        return np.array([drug.own for drug in self.drugs]) | well_recorded(self.graded)


def join(files: Files) -> Corpus:
    """With no files, this is the built-in library's corpus."""
    entries = drugbank.read_entries(files) if files else {}
    atc_names = who.read_atc_names(files) if files else {}
    register = Register(own.read_drugs(), entries, Moieties())
    forms = own.read_forms()
    evidence = _published(files, register, entries, atc_names, forms) if files else Evidence(register, forms)
    kinds, sentences = evidence.add_mechanisms(files)
    twosides = evidence.add_twosides(files)
    selector = Selector(register.drugs)
    rules, risks = read_rules(selector), read_risks(selector)
    if files:
        _widen_risks(risks, ansm.read_classes(files), evidence)
    evidence.inherit()

    n, records, notes = len(register.drugs), evidence.records.table(), evidence.records.notes
    grades = _highest(records, np.array([note.severity for note in notes]), n + len(evidence.forms))
    ruled = _rule_grades(rules, n)
    if files:
        labels = _labels(grades[:n, :n], records, notes)
    else:
        labels = (ruled >= Severity.MODERATE).astype(np.float32)
    np.fill_diagonal(labels, np.nan)
    return Corpus(
        names=register,
        forms=evidence.forms,
        barely_absorbed={
            form: forms[form].reason for form in evidence.forms if evidence.is_barely_absorbed(form)
        },
        records=records,
        notes=notes,
        entity_grades=grades,
        ruled=ruled,
        labels=labels,
        twosides=twosides,
        kinds=kinds,
        kind_sentences=sentences,
        classes=read_classes(selector),
        rules=rules,
        risks=risks,
        atc_names=atc_names,
        unjoined={source: sorted(names) for source, names in evidence.unjoined.items()},
    )


def _published(
    files: Files,
    register: Register,
    entries: dict[str, drugbank.Entry],
    atc_names: dict[str, str],
    forms: dict[Medicine, own.Form],
) -> Evidence:
    """Admit the approved drugs and every drug that a graded source names, then take their records."""
    for entry in sorted({entry for entry in entries.values() if "approved" in entry.groups}):
        register.admit(entry.name, entry.id)
    listings, pairs = ddinter.read(files)
    listed = {
        name: register.admit(name if register.knows(name) else listing.base, listing.drugbank)
        for name, listing in listings.items()
    }
    for pair in onc.read_pairs(files[onc.HIGH]):
        register.admit(pair.first, pair.first_id)
        register.admit(pair.second, pair.second_id)
    ansm_rules = ansm.read_rules(files)
    ingredients = rxterms.read_ingredient_names(files)
    for member in sorted({member for rule in ansm_rules for member in rule.first + rule.second}):
        if not register.find_all(member.name, rxcui=member.rxcui) and register.knows(member.name):
            register.admit(member.name)
    # Biologics have no structure, so the approved list lacks those that no graded source names.
    for name in sorted({name.lower() for name in ingredients.values()}.intersection(atc_names.values())):
        if register.knows(name):
            register.admit(name)
    register.close(ingredients, atc_names)

    evidence = Evidence(register, forms)
    evidence.add_ddinter(listings, listed, pairs)
    evidence.add_ansm(ansm_rules)
    evidence.add_onc(files)
    return evidence


def _widen_risks(risks: list[Risk], classes: dict[str, tuple[ansm.Member, ...]], evidence: Evidence) -> None:
    """ANSM's classes speak for the drugs that have no tags of ours."""
    drugs = evidence.register.drugs
    for risk in risks:
        members = {entity for name in risk.ansm_classes for entity in evidence.ansm_entities(classes[name])}
        others = {entity for entity in members if entity < len(drugs) and not drugs[entity].own}
        risk.groups[0] = sorted({*risk.groups[0], *others})


def _highest(records: np.ndarray, note_values: np.ndarray, size: int) -> np.ndarray:
    matrix = np.zeros((size, size), dtype=np.int8)
    np.maximum.at(matrix, (records["first"], records["second"]), note_values[records["note"]].astype(np.int8))
    return np.maximum(matrix, matrix.T)


def _rule_grades(rules: list[Rule], size: int) -> np.ndarray:
    matrix = np.zeros((size, size), dtype=np.int8)
    for rule in rules:
        block = np.ix_(rule.actors, rule.subjects)
        matrix[block] = np.maximum(matrix[block], rule.severity)
    np.fill_diagonal(matrix, 0)
    return np.maximum(matrix, matrix.T)


def well_recorded(graded: np.ndarray) -> np.ndarray:
    return np.count_nonzero(graded, axis=1) >= COVERED_RECORDS


def _labels(graded: np.ndarray, records: np.ndarray, notes: list[Note]) -> np.ndarray:
    """Silence is a negative only among DDInter's well-recorded drugs: no other source aims to be complete."""
    n = len(graded)
    records = records[(records["first"] < n) & (records["second"] < n)]
    listed = _highest(records, np.array([note.source == "DDInter" for note in notes]), n) > 0
    recorded = well_recorded(graded) & listed.any(axis=1)
    hidden = ~np.outer(recorded, recorded) | (listed & (graded == 0))
    return np.where(hidden, np.nan, graded >= Severity.MODERATE).astype(np.float32)
