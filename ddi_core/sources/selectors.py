"""The small language in which our classes, rules and additive risks name sets of drugs."""

import re
from collections.abc import Sequence
from pathlib import Path

from ddi_core.clinical import Drug
from ddi_core.paths import DATA
from ddi_core.sources.own import PATTERNS, keyed, known, parse_role, read_proteins, read_tags
from ddi_core.sources.tables import Row, read_rows


class Selector:
    """Turns `class:SSRIs; tag:qt & atc:N05; not sertraline` into positions in a list of drugs."""

    def __init__(self, drugs: Sequence[Drug], folder: Path = DATA) -> None:
        self.drugs = drugs
        self.class_rows = keyed(read_rows(folder / "classes.tsv", ("name", "members", "duplicates")), "name")
        self._positions = {drug.name: position for position, drug in enumerate(drugs)}
        self._own = {drug.name for drug in drugs if drug.own}
        self._proteins, self._tags = read_proteins(folder), read_tags(folder)
        self._terms: dict[str, set[int]] = {}
        self._open_classes: set[str] = set()

    def select(self, selector: str, row: Row) -> set[int]:
        terms = [term.strip() for term in selector.split(";") if term.strip()]
        if not terms:
            raise row.error("a list of drugs is empty")
        chosen: set[int] = set()
        removed: set[int] = set()
        for term in terms:
            parts = [self._term(part.strip(), row) for part in term.removeprefix("not ").split("&")]
            (removed if term.startswith("not ") else chosen).update(set.intersection(*parts))
        return chosen - removed

    def _term(self, term: str, row: Row) -> set[int]:
        if term not in self._terms:
            self._terms[term] = self._evaluate(term, row)
        return self._terms[term]

    def _evaluate(self, term: str, row: Row) -> set[int]:
        kind, _, value = term.rpartition(":")
        drugs = enumerate(self.drugs)
        match kind:
            case "":
                return {self._positions[known(value.lower(), self._own, "drugs.tsv", row)]}
            case "name":
                return {self._positions[value]} if value in self._positions else set()
            case "class":
                return self._class(known(value, self.class_rows, "classes.tsv", row), row)
            case "tag":
                known(value, self._tags, "tags.tsv", row)
                return {i for i, drug in drugs if value in drug.tags}
            case "atc" if re.fullmatch(f"[A-Z]|{PATTERNS['atc']}", value):
                return {i for i, drug in drugs if any(code.startswith(value) for code in drug.atc)}
            case "role":
                wanted = parse_role(value, self._proteins, row)
                return {
                    i
                    for i, drug in drugs
                    if any(wanted in (role, role._replace(strength="")) for role in drug.roles)
                }
        raise row.error(f"{term!r} is not a drug, or a class:, atc:, tag:, role: or name: term")

    def _class(self, name: str, row: Row) -> set[int]:
        if name in self._open_classes:
            raise row.error(f"the class {name!r} is defined through itself")
        self._open_classes.add(name)
        members = self.select(self.class_rows[name]["members"], self.class_rows[name])
        self._open_classes.remove(name)
        return members
