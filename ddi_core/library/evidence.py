"""Joining each source's pairs to the library's drugs and forms."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from ddi_core.clinical import Medicine, Severity
from ddi_core.library.records import Note, Records
from ddi_core.library.register import Register
from ddi_core.sources import ansm, ddinter, deepddi, drugbank, onc, twosides
from ddi_core.sources.catalogue import Files, catalogue
from ddi_core.sources.own import Form

UNGRADED = "listed, not graded"


class Evidence:
    """Collects records about entities: the drugs, then each form that has records or is barely absorbed."""

    def __init__(self, register: Register, forms: Mapping[Medicine, Form]) -> None:
        self.register = register
        self.records = Records()
        self.forms: dict[Medicine, int] = {}
        self.unjoined: dict[str, set[str]] = defaultdict(set)
        self._absorption = {medicine: form.absorption for medicine, form in forms.items()}
        for medicine in forms:
            if (position := register.find(medicine.drug)) is not None:
                self._entities([position], medicine.route)

    def is_barely_absorbed(self, form: Medicine) -> bool:
        return self._absorption.get(form) == "barely"

    def inherit(self) -> None:
        for form, entity in self.forms.items():
            if not self.is_barely_absorbed(form):
                self.records.inherit(entity, self.register.by_name[form.drug])

    def add_ddinter(
        self,
        listings: Mapping[str, ddinter.Listing],
        drugs: Mapping[str, list[int]],
        pairs: list[ddinter.Pair],
    ) -> None:
        """Call this first: it asks which pairs already have a record."""
        entities = {name: self._entities(drugs[name], listing.route) for name, listing in listings.items()}
        plain = {
            name for name in listings if [self.register.drugs[i].name for i in drugs[name]] == [name.lower()]
        }
        of_forms = []
        for first, second, severity, file in pairs:
            about = "" if plain.issuperset((first, second)) else f"{first} with {second}"
            note = _note(
                "DDInter", file, severity, severity.name.title() if severity else UNGRADED, about=about
            )
            self.records.add(entities[first], entities[second], note)
            if listings[first].route or listings[second].route:
                of_forms.append((drugs[first], drugs[second], note))
        # An unknown route must not lose a warning that exists only under a form, as dorzolamide's do.
        for firsts, seconds, note in [row for row in of_forms if not self.records.has(row[0][0], row[1][0])]:
            self.records.add(firsts, seconds, note)

    def add_ansm(self, rules: list[ansm.AnsmRule]) -> None:
        for rule in rules:
            texts = rule.title, rule.consequence, rule.comment, rule.correction
            note = _note("ANSM", "ansm_rules.tsv", rule.severity, rule.published, *texts)
            self.records.add(self.ansm_entities(rule.first), self.ansm_entities(rule.second), note)

    def ansm_entities(self, members: tuple[ansm.Member, ...]) -> list[int]:
        return [
            entity
            for member in members
            for entity in self._entities(self._found("ANSM", member.name, rxcui=member.rxcui), member.route)
        ]

    def add_onc(self, files: Files) -> None:
        lists = [(onc.HIGH, Severity.MAJOR, "high priority"), (onc.LOW, Severity.NONE, "low priority")]
        for file, severity, published in lists:
            source = f"ONC {published}"
            for pair in onc.read_pairs(files[file]) if file in files else ():
                firsts = self._found(source, pair.first, pair.first_id)
                seconds = self._found(source, pair.second, pair.second_id)
                self.records.add(firsts, seconds, _note("ONC", file, severity, published))

    def add_mechanisms(self, files: Files) -> tuple[np.ndarray, list[str]]:
        """Returns (first drug, second drug, type) rows, and each type's sentence."""
        pairs, sentences = deepddi.read(files) if {deepddi.PAIRS, deepddi.TYPES} <= files.keys() else ([], [])
        notes = [_note("DrugBank", deepddi.PAIRS, Severity.NONE, UNGRADED, consequence=s) for s in sentences]
        drugs = {
            code: self._found("DrugBank", "", code) for code in {code for pair in pairs for code in pair[:2]}
        }
        kinds = set()
        for first, second, kind in pairs:
            self.records.add(drugs[first], drugs[second], notes[kind])
            kinds |= {(a, b, kind) for a in drugs[first] for b in drugs[second] if a != b}
        return np.array(sorted(kinds), dtype=np.int32).reshape(-1, 3), sentences

    def add_twosides(self, files: Files) -> np.ndarray | None:
        """Returns labels over the library's drugs: 1 reported, 0 not, NaN for a drug that TWOSIDES lacks."""
        if not {twosides.PAIRS, twosides.DRUGS} <= files.keys():
            return None
        drugs, reported = twosides.read(files)
        compounds = drugbank.read_pubchem(files)
        positions = {}
        for row, (compound, name) in enumerate(drugs):
            # Some names are cryptic, and one compound can be several drugs: it counts only when it is one.
            by_compound = {self.register.find(drugbank=code) for code in compounds.get(compound, ())} - {None}
            position = self.register.find(name)
            if position is None and len(by_compound) == 1:
                position = by_compound.pop()
            if position is None:
                self.unjoined["TWOSIDES"].add(name)
            else:
                positions[row] = position
        rows, places = np.array(list(positions)), np.array(list(positions.values()))
        labels = np.full((len(self.register.drugs),) * 2, np.nan, dtype=np.float32)
        labels[np.ix_(places, places)] = 0
        firsts, seconds = np.nonzero(reported[np.ix_(rows, rows)])
        labels[places[firsts], places[seconds]] = 1
        np.fill_diagonal(labels, np.nan)
        note = _note("TWOSIDES", twosides.PAIRS, Severity.NONE, "reported together, not graded")
        for position in places.tolist():
            self.records.add([position], np.flatnonzero(labels[position] == 1).tolist(), note)
        return labels

    def _found(self, source: str, name: str, drugbank: str = "", rxcui: str = "") -> list[int]:
        positions = self.register.find_all(name, drugbank, rxcui)
        if not positions:
            self.unjoined[source].add(name.lower() or drugbank)
        return positions

    def _entities(self, positions: list[int], route: str) -> list[int]:
        entities = []
        for position in positions:
            form = Medicine(self.register.drugs[position].name, route)
            if route and self._absorption.get(form) != "systemic":
                position = self.forms.setdefault(form, len(self.register.drugs) + len(self.forms))
            entities.append(position)
        return entities


def _note(
    source: str,
    file: str,
    severity: Severity,
    published: str,
    about: str = "",
    consequence: str = "",
    comment: str = "",
    correction: str = "",
) -> Note:
    return Note(
        source, catalogue()[file].release, severity, published, about, consequence, comment, correction
    )
