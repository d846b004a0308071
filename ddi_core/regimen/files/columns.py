"""Finding a table's header, and what each of its columns holds."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ddi_core.regimen.files.orders import drugs_in, drugs_named
from ddi_core.regimen.lines import LineReader

Row = list[str]

HEADER_WITHIN = 50  # rows
MAX_COLUMNS = 1000
PROBED = 20  # distinct cells of a column that are read to learn whether it holds drugs

_DRUG = (
    "((drug|medication|medicine|med|product|preparation|medikament|arzneimittel|praparat|medicament|"
    "medicamento|farmaco|geneesmiddel)s?)"
)
_PATIENT = "(patient|pat|pt|subject|person|resident|member|client|paciente|paziente)"
_ID = "(id|identifier|number|num|no|nr|code|key|ref)"
_ENDED = "(stop|stopped|end|ended|discontinued?|discontinuation|dc|ceased?|finish)"
_DATE = "(date|datetime|time|dt|dttm|ts|on|at)"
# Each is matched against a whole column name in lower case, without accents, spaces or punctuation.
ROLES = {
    "drug": f"(current|home|active|ordered|prescribed|dispensed|nameof)?{_DRUG}"
    "(name|nm|description|desc|display|displayname|text|label|list|ordered|prescribed)?"
    "((name)?(and)?(strength|dose|dosage|form))*",
    "synonym": f"{_DRUG}?(name)?(generic|brand|trade|label|proprietary|nonproprietary){_DRUG}?(name)?"
    "|(active)?(ingredient|substance)s?(name)?|inn|wirkstoff|drugbank(id)?",
    "further drug": f"{_DRUG}(name)?([0-9]+|[a-d])|(other|otc|second){_DRUG}|otc|supplements?",
    "perhaps drug": "name|description|desc|display|text|rx|(item|order|prescription|rx|treatment|therapy)"
    "(name|description)?",
    "patient id": f"{_PATIENT}{_ID}|(patient)?mrn|pid|(medicalrecord|nhs|hospital|chart|ur){_ID}",
    "patient name": f"{_PATIENT}s?(name)?|{_PATIENT}?((last|first|family|given|full|sur|fore)name)"
    "|dob|dateofbirth|birthdate",
    "bed": f"(bed|room){_ID}?",
    "id": "id",
    "strength": f"{_DRUG}?(prod)?(strength|dose|dosage|dosis)",
    "unit": "(strength|dose)?units?",
    "form": f"({_DRUG}|dose|dosage)?(form|formulation)",
    "route": f"({_DRUG}|admin|administration)?route(ofadministration|name|description)?",
    "rxcui": f"{_DRUG}?(rxcui|rxnorm(cui|{_ID})?)",
    "code": f"{_DRUG}?code",
    "status": f"({_DRUG}|order|rx|prescription)?status|(order|rx)state",
    "active": "(is|currently|still)?(active|current|taking)(flag|yn)?",
    "stop": f"({_DRUG}|order|rx|is|drugexposure)?({_ENDED}{_DATE}?|date(of)?{_ENDED})(flag|yn)?|until|todate",
    "remark": ".*(allerg|note|comment|remark|reason|indication|diagnos|class|categor|instruction|direction|"
    "manufactur|prescriber).*|sig",
    "schedule": f"frequency|freq|schedule|quantity|qty|start(ed)?{_DATE}?|date",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in ROLES.items()}
# Numbers and hexadecimal ids have none, though one may happen to spell an RxCUI or an abbreviation.
WORD = re.compile("[g-z][a-z]{2}|[a-z]{2}[g-z]", re.IGNORECASE)
NAMING = {"drug", "synonym", "further drug", "rxcui"}


class Columns(NamedTuple):
    """Positions in a row."""

    products: list[list[int]]  # for each product in a row, the columns that word it
    strength: list[int]
    form: list[int]
    rxcui: list[int]
    patient: list[int]
    status: list[int]
    active: list[int]
    stop: list[int]
    unread: list[int]  # they hold drugs, under a name that does not say that the patient takes them


def role(name: str) -> str:
    """What a column of this name holds; blank when unknown."""
    plain = unicodedata.normalize("NFKD", re.sub(r"\(.*\)", "", name[:80])).lower()
    squashed = re.sub("[^a-z0-9]", "", plain)
    return next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(squashed)), "")


def header_strength(row: Row) -> int:
    """How plainly the row is a header; 0 when it is not. A lone "Medications" is only a list's title."""
    roles = [] if any(row[MAX_COLUMNS:]) else [role(cell) for cell in row if cell]
    known = set(roles) - {"", "remark"}
    if len(roles) < 2:
        return int(known == {"rxcui"})
    if known & NAMING:
        return 100 + len(known)
    return len(known) if len(known) > 1 or "patient id" in known or known & {"perhaps drug"} else 0


def find_header(reader: LineReader, rows: Sequence[Row]) -> int | None:
    """The position of the plainest header near the top."""
    strengths = [header_strength(row) for row in rows[:HEADER_WITHIN]]
    if not any(strengths):
        return None
    position = strengths.index(max(strengths))
    # "Medications, warfarin, aspirin" is a list.
    cells = [cell for cell in rows[position] if cell]
    drugs = [cell for cell in cells if not role(cell) and drugs_named(reader, cell)]
    is_list = 2 * len(drugs) >= len(cells) if NAMING.intersection(map(role, cells)) else drugs
    return None if is_list else position


def find_columns(reader: LineReader, header: Row, body: Sequence[Row]) -> Columns | None:
    """By name where names tell, else by what the first rows hold. None when no column holds drugs."""
    found: dict[str, list[int]] = defaultdict(list)
    for position, name in enumerate(header):
        found[role(name)].append(position)
    body = [row for row in body if len(row) >= len(header)]
    vague = found["perhaps drug"] + found[""]
    holding = [position for position in vague if _holds_drugs(reader, body, position)]
    named = found["drug"] + found["synonym"]
    names = named + [position for position in holding if position in found["perhaps drug"]]
    products = [names] * bool(names) + [[position] for position in found["further drug"]]
    if len({header[position].lower() for position in found["drug"]}) < len(found["drug"]):
        products = [[position] for position in found["drug"] + found["further drug"]]
    products = products or [[position] for position in holding or found["perhaps drug"][-1:]]
    if not products and not found["rxcui"]:
        return None
    used = {position for product in products for position in product}
    person = [at for at in found["perhaps drug"] if at not in used and header[at].lower() == "name"]
    repeating = [at for at in found["id"] if len({row[at] for row in body}) < len(body)]
    codes = [at for at in found["code"] if products and _holds_rxcuis(reader, body, at, products[0][0])]
    others = vague + found["status"] + found["active"] + found["schedule"]
    return Columns(
        products=products or [[]],
        strength=found["strength"] + found["unit"],
        form=found["form"] + found["route"],
        rxcui=(found["rxcui"] or codes)[:1],
        patient=_filled(found["patient id"], body)[:1]
        or found["patient name"] + person
        or found["bed"]
        or repeating,
        status=found["status"],
        active=found["active"],
        stop=found["stop"],
        unread=[at for at in others if at not in used and _adds_drugs(reader, body, at, used)],
    )


def _filled(positions: list[int], body: Sequence[Row]) -> list[int]:
    return [position for position in positions if any(row[position] for row in body)]


def _probe(body: Sequence[Row], column: int) -> list[Row]:
    return list({row[column]: row for row in body if WORD.search(row[column])}.values())[:PROBED]


def _holds_drugs(reader: LineReader, body: Sequence[Row], column: int) -> bool:
    rows = _probe(body, column)
    return 2 * sum(bool(drugs_named(reader, row[column])) for row in rows) >= len(rows) > 0


def _adds_drugs(reader: LineReader, body: Sequence[Row], column: int, used: set[int]) -> bool:
    return any(
        drugs_named(reader, row[column]).difference(*(drugs_named(reader, row[at]) for at in used))
        for row in _probe(body, column)
    )


def _holds_rxcuis(reader: LineReader, body: Sequence[Row], code: int, name: int) -> bool:
    """A column called "code" holds RxCUIs if, read as such, it agrees with the names beside it."""
    coded = list({row[code]: row[name] for row in body if row[code].isdecimal()}.items())[:PROBED]
    agreeing = sum(
        drugs_in(reader.read_coded("", rxcui)) == drugs_named(reader, text) != set() for rxcui, text in coded
    )
    return 2 * agreeing > len(coded)
