"""Our own classes, rules and additive risks, resolved against a list of drugs."""

import re
from pathlib import Path
from typing import NamedTuple

from ddi_core.clinical import Severity
from ddi_core.paths import DATA
from ddi_core.sources.own import keyed
from ddi_core.sources.selectors import Selector
from ddi_core.sources.tables import Row, read_rows

EFFECTS = ("raises", "lowers", "binds", "opposes", "adds")


class DrugClass(NamedTuple):
    name: str
    members: list[int]
    duplicates: bool  # two members together are duplicate therapy, and one can stand in for another


class Rule(NamedTuple):
    id: str
    actors: list[int]
    subjects: list[int]
    effect: str
    severity: Severity
    consequence: str
    mechanism: str
    management: str


class Risk(NamedTuple):
    """It takes `at_least` drugs in all, and a different drug from each group."""

    name: str
    groups: list[list[int]]
    at_least: int
    ansm_classes: tuple[str, ...]
    consequence: str
    management: str


def read_classes(selector: Selector) -> list[DrugClass]:
    return [
        DrugClass(
            name,
            sorted(selector.select(f"class:{name}", row)),
            row.choice("duplicates", ("yes", "no")) == "yes",
        )
        for name, row in selector.class_rows.items()
    ]


def read_rules(selector: Selector, folder: Path = DATA) -> list[Rule]:
    columns = ("id", "actor", "subject", "effect", "severity", "consequence", "mechanism", "management")
    return [
        Rule(
            id=name,
            actors=sorted(selector.select(row["actor"], row)),
            subjects=sorted(selector.select(row["subject"], row)),
            effect=row.choice("effect", EFFECTS),
            severity=row.severity(),
            consequence=_template(row, "consequence"),
            mechanism=_template(row, "mechanism"),
            management=_template(row, "management"),
        )
        for name, row in keyed(read_rows(folder / "rules.tsv", columns), "id").items()
    ]


def read_risks(selector: Selector, folder: Path = DATA) -> list[Risk]:
    risks = []
    for name, row in keyed(read_rows(folder / "additive.tsv", Risk._fields), "name").items():
        if not row["at_least"].isdecimal():
            raise row.error("at_least is not a whole number")
        groups = [sorted(selector.select(group, row)) for group in row["groups"].split("|")]
        advice = row.required("consequence"), row.required("management")
        risks.append(Risk(name, groups, int(row["at_least"]), row.items("ansm_classes"), *advice))
    return risks


def _template(row: Row, column: str) -> str:
    if re.search(r"[{}]", re.sub(r"\{(actor|subject)\}", "", row[column])):
        raise row.error(f"{column} has braces other than {{actor}} and {{subject}}")
    return row.required(column)
