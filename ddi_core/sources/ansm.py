"""ANSM's interaction thesaurus, in WorldVistA's English, with our corrections applied.

The translation lost the conditions of many grades and garbled some names. Two of our own tables
repair it: ansm_corrections.tsv regrades rules, and ansm_members.tsv says which drug a name means.
"""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from ddi_core.clinical import Medicine, Severity
from ddi_core.errors import SourceError
from ddi_core.paths import DATA
from ddi_core.sources.tables import SEVERITIES, Row, read_rows

RULES, CLASSES = "ansm_rules.tsv", "ansm_classes.tsv"
CORRECTIONS, MEMBERS = "ansm_corrections.tsv", "ansm_members.tsv"

# Loose enough for the misspellings; a cell that gives several levels or a dose matches none.
LEVELS = {
    r"c[o0]ntra[a-z]+": Severity.CONTRAINDICATED,
    r"no[tr] recomm[a-z]+": Severity.MAJOR,
    r"precautions? (for|of) use": Severity.MODERATE,
    r"ta[a-z]e into account": Severity.MINOR,
}

# Codes in the rules whose class goes by another name and another code in the class file.
RECODED = {"COMT": "catomet", "L01XA": "ORGAPLA", "NO6AB": "N06AB", "PARAG": "N07BB0"}


class Member(NamedTuple):
    name: str
    rxcui: str
    route: str  # blank unless ANSM means one local form


class AnsmRule(NamedTuple):
    """Every member of `first` with every member of `second`. The parts of one rule share its id."""

    id: str
    first: tuple[Member, ...]
    second: tuple[Member, ...]
    published: str
    severity: Severity  # after our correction; NONE is supporting evidence only
    consequence: str
    comment: str
    correction: str  # our reason, or blank
    title: str


class Correction(NamedTuple):
    """A grade for the pairs of one of `drugs` and one of `partners`. An empty set is any drug."""

    drugs: frozenset[str]
    partners: frozenset[str]
    severity: Severity
    row: Row

    def covers(self, a: Member, b: Member) -> bool:
        return any(
            (not self.drugs or drug.name in self.drugs)
            and (not self.partners or partner.name in self.partners)
            for drug, partner in ((a, b), (b, a))
        )


def read_classes(files: Mapping[str, Path], data: Path = DATA) -> dict[str, tuple[Member, ...]]:
    return _Thesaurus(files, data).classes


def read_rules(files: Mapping[str, Path], data: Path = DATA) -> list[AnsmRule]:
    """The corrected rules. Under one id, no pair occurs twice and no drug meets itself."""
    published = list(_Thesaurus(files, data).rules())
    corrections = _read_corrections(data / CORRECTIONS, {rule.id: rule for rule in published})
    # The thesaurus prints most rules twice, once under each side; a correction holds for both.
    printings = defaultdict(list)
    for rule in published:
        printings[_sides(rule)].append(rule)
    return [
        part
        for sides, twins in printings.items()
        for part in _parts(max(twins, key=lambda rule: rule.severity), corrections[sides])
    ]


def read_grade(published: str) -> Severity:
    text = published.lower().rstrip(":. ").removesuffix(" with")
    return next((level for form, level in LEVELS.items() if re.fullmatch(form, text)), Severity.NONE)


class _Thesaurus:
    """The two files as published, except that names are read as ansm_members.tsv says."""

    def __init__(self, files: Mapping[str, Path], data: Path) -> None:
        self.rule_rows, class_rows = _read(files[RULES]), _read(files[CLASSES])
        fixes = read_rows(data / MEMBERS, ("class", "name", "read_as", "reason"))
        self.fixes = {(row["class"], row["name"]): row for row in fixes}
        self._check_fixes(class_rows)
        members: dict[str, list[Member]] = defaultdict(list)
        self.coded: dict[str, set[str]] = defaultdict(set)
        for row in class_rows:
            name = row["Class Name"]
            members[name] += self._members(row["Drug Name"], row["RxNorm"], name)
            self.coded[row["Class Code"]].add(name)
        self.classes = {name: tuple(dict.fromkeys(found)) for name, found in members.items()}
        self.named = {_letters(name): name for name in self.classes}

    def rules(self) -> Iterator[AnsmRule]:
        for row in self.rule_rows:
            (left, first), (right, second) = self._side(row, "Drug 1"), self._side(row, "Drug 2")
            yield AnsmRule(
                id=row["Drug Interaction ID"],
                first=first,
                second=second,
                published=row["Severity"],
                severity=read_grade(row["Severity"]),
                consequence=row["Description"],
                comment=row["Comment"],
                correction="",
                title=f"{left} + {right}",
            )

    def _check_fixes(self, class_rows: Sequence[dict[str, str]]) -> None:
        listed = {(row["Class Name"], row["Drug Name"].lower()) for row in class_rows}
        names = {name for _, name in listed}
        names |= {row[f"Drug {side} Name"].lower() for row in self.rule_rows for side in "12"}
        for (group, name), row in self.fixes.items():
            row.required("reason")
            if not ((group, name) in listed if group else name in names):
                raise row.error(f"{name!r} is not in {group or 'the thesaurus'}")

    def _members(self, name: str, rxcui: str, group: str = "") -> tuple[Member, ...]:
        name = name.lower()
        if fix := self.fixes.get((group, name)) or self.fixes.get(("", name)):
            return tuple(Member(drug, "", route) for drug, route in map(Medicine.parse, fix.items("read_as")))
        return (Member(name, rxcui, ""),) if name else ()

    def _side(self, row: dict[str, str], side: str) -> tuple[str, tuple[Member, ...]]:
        drug, group, code = row[f"{side} Name"], row[f"{side} Class Name"], row[f"{side} Code"]
        if not group:
            return drug, self._members(drug, row[f"{side} RxCUI"])
        name = self._class_name(group, code)
        return name, self.classes[name]

    def _class_name(self, group: str, code: str) -> str:
        """By name where it is spelt alike, since some codes stand for several classes."""
        if name := self.named.get(_letters(group)):
            return name
        names = self.coded[RECODED.get(code, code)]
        if len(names) != 1:
            raise SourceError(f"{RULES}: {group!r} (code {code}) is not one class of {CLASSES}")
        return next(iter(names))


def _read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        return [{column: " ".join(cell.split()) for column, cell in row.items()} for row in rows]


def _letters(group: str) -> str:
    return re.sub(r"^OTHER |\W", "", group.upper())


_Sides = frozenset[frozenset[str]]


def _sides(rule: AnsmRule) -> _Sides:
    return frozenset(frozenset(member.name for member in side) for side in (rule.first, rule.second))


def _read_corrections(path: Path, rules: Mapping[str, AnsmRule]) -> dict[_Sides, list[Correction]]:
    grades = {"none": Severity.NONE} | SEVERITIES
    corrections = defaultdict(list)
    for row in read_rows(path, ("rules", "drugs", "partners", "severity", "reason")):
        row.required("rules")
        row.required("reason")
        drugs, partners = frozenset(row.items("drugs")), frozenset(row.items("partners"))
        correction = Correction(drugs, partners, grades[row.choice("severity", grades)], row)
        unseen = drugs | partners
        for number in row.items("rules"):
            if not (rule := rules.get(number)):
                raise row.error(f"there is no rule {number}")
            if not any(correction.covers(a, b) for a, b in _pairs(rule)):
                raise row.error(f"rule {number} has no such pair")
            unseen = unseen.difference(*_sides(rule))
            corrections[_sides(rule)].append(correction)
        if unseen:
            raise row.error(f"{min(unseen)!r} is not in rule {row['rules']}")
    return corrections


def _pairs(rule: AnsmRule) -> Iterator[tuple[Member, Member]]:
    """Each pair of different drugs once, even where the two sides share members."""
    seen = set()
    for a, b in product(rule.first, rule.second):
        if a.name != b.name and (b, a) not in seen:
            seen.add((a, b))
            yield a, b


def _parts(rule: AnsmRule, corrections: Sequence[Correction]) -> Iterator[AnsmRule]:
    """The rule cut into blocks of one grade each. The last correction that covers a pair decides it."""
    partners = defaultdict(list)
    for a, b in _pairs(rule):
        grades = ((fix.severity, fix.row["reason"]) for fix in reversed(corrections) if fix.covers(a, b))
        partners[a, next(grades, (rule.severity, ""))].append(b)
    blocks = defaultdict(list)
    for (a, grade), second in partners.items():
        blocks[tuple(second), grade].append(a)
    for (shared, (severity, reason)), first in blocks.items():
        yield rule._replace(first=tuple(first), second=shared, severity=severity, correction=reason)
