"""Everything that a check can say, as flat rows with one set of fields."""

from typing import Any

from ddi_core.clinical import Line, Verdict
from ddi_core.regimen.check import MAX_DRUGS
from ddi_core.regimen.findings import Finding
from ddi_core.regimen.overlaps import AdditiveRisk, Duplicate
from ddi_core.regimen.verdicts import Pair
from ddi_core.regimen.wording import RULE_ORIGIN

Row = dict[str, Any]

# `item` is what a row is about when that is not a pair.
WORDS = ["item", "consequence", "mechanism", "management", "advice_source", "sources", "notes"]
BLANK: Row = {"kind": ""} | dict.fromkeys(Pair._fields) | dict.fromkeys(["a", "b", *WORDS], "")


def pair_row(finding: Finding) -> Row:
    return BLANK | {"kind": "pair"} | finding.summary()


def duplicate_row(duplicate: Duplicate) -> Row:
    return BLANK | {"kind": "duplicate", "item": duplicate.name, "notes": str(duplicate)}


def additive_row(risk: AdditiveRisk) -> Row:
    return BLANK | {
        "kind": "additive",
        "item": risk.name,
        "consequence": risk.consequence,
        "management": risk.management,
        "sources": RULE_ORIGIN,
        "notes": ", ".join(risk.drugs),
    }


def line_row(line: Line) -> Row:
    kind = {"kind": "unread", "verdict": Verdict.UNCHECKED} if line.unread else {"kind": line.status.value}
    return BLANK | kind | {"item": line.text, "notes": line_note(line)}


def refusal_row(drugs: int) -> Row:
    note = f"Not checked: {drugs} drugs, and a regimen may have at most {MAX_DRUGS}."
    return BLANK | {"kind": "refused", "verdict": Verdict.UNCHECKED, "notes": note}


def line_note(line: Line) -> str:
    read = f"Read as {' + '.join(line.drugs)}." * bool(line.drugs)
    offer = f"Did you mean {' or '.join(line.suggestions)}?" * bool(line.suggestions)
    reason = line.reason and f"{line.reason[0].upper()}{line.reason[1:].removesuffix('.')}."
    return " ".join(filter(None, [read, reason, offer]))
