"""A built library, opened for reading."""

import re
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ddi_core.clinical import Drug, Medicine, Role, Severity
from ddi_core.errors import InputError
from ddi_core.library.records import Note, pair_key
from ddi_core.library.store import Store
from ddi_core.sources.rules import DrugClass, Risk, Rule


class Place(NamedTuple):
    """Where a medicine sits in the library's arrays."""

    drug: int
    entity: int  # its row among the grades: its drug's, unless the form has a row of its own
    barely_absorbed: str = ""  # the reason, when it is


class Record(NamedTuple):
    note: Note
    first: int  # the entity that the note's text calls {first}
    inherited: bool


class Library(Store):
    @property
    def name(self) -> str:
        """Either "built-in" or "full"."""
        return self.about["name"]

    @property
    def is_full(self) -> bool:
        return self.name == "full"

    @property
    def names(self) -> list[str]:
        return self.document("names")

    @cached_property
    def index(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}

    @cached_property
    def drugs(self) -> list[Drug]:
        rows = (
            [tuple(cell) if isinstance(cell, list) else cell for cell in row]
            for row in self.document("drugs")
        )
        drugs = map(Drug._make, rows)
        return [drug._replace(roles=tuple(map(Role._make, drug.roles))) for drug in drugs]

    @cached_property
    def classes(self) -> dict[str, DrugClass]:
        return {row[0]: DrugClass(*row) for row in self.document("classes")}

    @cached_property
    def peer_classes(self) -> dict[str, list[str]]:
        """For each drug, the classes whose members duplicate or replace one another, narrowest first."""
        peers: dict[str, list[str]] = {}
        for drug_class in sorted(self.classes.values(), key=lambda drug_class: len(drug_class.members)):
            for position in drug_class.members if drug_class.duplicates else ():
                peers.setdefault(self.names[position], []).append(drug_class.name)
        return peers

    @cached_property
    def risks(self) -> list[Risk]:
        return [Risk(*row) for row in self.document("risks")]

    @cached_property
    def forms(self) -> dict[Medicine, Place]:
        """The forms that have records of their own or are barely absorbed."""
        return {
            Medicine(drug, route): Place(self.index[drug], entity, reason)
            for drug, route, entity, reason in self.document("forms")
        }

    def place(self, medicine: Medicine) -> Place:
        if medicine.drug not in self.index:
            raise InputError(f"{medicine.drug!r} is not in the {self.name} library.")
        return self.forms.get(medicine) or Place(self.index[medicine.drug], self.index[medicine.drug])

    def records(self, first: int, second: int) -> list[Record]:
        """What the sources say about two entities."""
        key = np.int32(pair_key(first, second))
        start, end = np.searchsorted(self.array("record_keys"), np.array([key, key + 1]))
        records = []
        for _, leader, _, number, inherited in self.array("records")[start:end].tolist():
            source, release, severity, *texts = self.document("notes")[number]
            records.append(Record(Note(source, release, Severity(severity), *texts), leader, inherited))
        return records

    def rules(self, actor: int, subject: int) -> list[Rule]:
        """The rules by which one drug acts on another. Their lists of members are left empty."""
        matching = np.flatnonzero(self.array("rule_actors")[actor] & self.array("rule_subjects")[subject])
        rules = (Rule(*self.document("rules")[number]) for number in matching)
        return [rule._replace(severity=Severity(rule.severity)) for rule in rules]

    @cached_property
    def atc_classes(self) -> dict[str, DrugClass]:
        """Every ATC class that has a member, by code. Named, where known, "C09A: ACE inhibitors, plain"."""
        members: dict[str, set[int]] = {}
        for position, drug in enumerate(self.drugs):
            for prefix in {code[:length] for code in drug.atc for length in (1, 3, 4, 5)}:
                members.setdefault(prefix, set()).add(position)
        names = self.document("atc_names")
        return {
            code: DrugClass(
                f"{code}: {_plain_case(names[code])}" if code in names else code, sorted(found), False
            )
            for code, found in sorted(members.items())
        }

    def find_class(self, name: str) -> DrugClass:
        """One of our classes, or an ATC class by its code or its full name."""
        ours = {key.lower(): drug_class for key, drug_class in self.classes.items()}
        found = ours.get(name.strip().lower()) or self.atc_classes.get(
            re.split(r"[:\s]", name.strip())[0].upper()
        )
        if not found:
            raise InputError(
                f"{name!r} is not a class, or an ATC code with members, in the {self.name} library."
            )
        return found


def _plain_case(name: str) -> str:
    return name.capitalize() if name.isupper() else name
