"""Lines that are plainly no medicine: headings, details of the record, and directions that ran over."""

from typing import NamedTuple

from ddi_core.regimen.reading.standing import MARKERS, TAKEN, Standing, announced
from ddi_core.regimen.reading.terms import NAMES, STRANGERS, Term
from ddi_core.sources.words import Kind

# How a line of directions begins.
DIRECTIONS = {Kind.DIRECTION, Kind.FREQUENCY, Kind.NUMBER, Kind.MEASURE, Kind.WITH, Kind.LOCAL, Kind.TITLE}
DIRECTIONS |= {Kind.PURPOSE, Kind.CONDITION, Kind.NEGATION, Kind.CAUSE, Kind.DATE, Kind.ACTIVE}
ONE_MEDICINE = {"medication", "medicine", "med"}


class Aside(NamedTuple):
    reason: str
    section: Standing  # that of the next line


def aside(terms: list[Term], kinds: set[str], section: Standing, follows_entry: bool) -> Aside | None:
    if not kinds.isdisjoint(NAMES):
        return None
    words = [term for term in terms if term.phrase[0].isalpha()]
    if not words:
        return None if Kind.NUMBER in kinds or Kind.VAGUE in kinds else Aside("No words.", section.doubted())
    is_known, is_marked = kinds.isdisjoint(STRANGERS), not kinds.isdisjoint(MARKERS)
    is_titled = is_marked or Kind.HEADING in kinds or kinds == {Kind.ACTIVE}
    if is_known and Kind.NONE in kinds:
        return Aside("It says that there are none.", TAKEN)
    if terms[-1].kind == Kind.COLON and (is_known or is_titled) and Kind.UNIT not in kinds:
        return Aside("A heading.", announced(terms))
    if words[0].kind == Kind.LABEL and Kind.COLON in kinds and Kind.UNIT not in kinds and not is_marked:
        return Aside("A detail of the record, not a medicine.", TAKEN)
    if not is_known or Kind.FLUID in kinds:
        return None
    if Kind.MENTION in kinds:
        return Aside("It names only what is not to be taken.", section.doubted())
    if is_titled and _is_title(words, kinds):
        return _title(terms, kinds, follows_entry)
    if kinds == {Kind.FREQUENCY} and not follows_entry:
        return Aside("A heading.", section.doubted())
    if follows_entry and terms[0].kind in DIRECTIONS and not _is_numbered(terms):
        return Aside("Directions that name no drug.", section.doubted() if Kind.ACTIVE in kinds else section)
    return None


def _is_title(words: list[Term], kinds: set[str]) -> bool:
    """Tells "Home medications" from "blood pressure medication", which is a drug without its name."""
    is_described = Kind.PROSE in kinds or Kind.PURPOSE in kinds
    is_drug = is_described and any(word.phrase in ONE_MEDICINE for word in words)
    return kinds.isdisjoint({Kind.UNIT, Kind.ORAL, Kind.ROUTE}) and not is_drug


def _title(terms: list[Term], kinds: set[str], follows_entry: bool) -> Aside:
    """Without a colon, a lone "discontinued" or "allergy" under an order may be about that order."""
    if Kind.COLON in kinds or Kind.NUMBER in kinds:
        return Aside("It names no drug.", TAKEN)
    is_remark = Kind.PROSE in kinds  # "stopped smoking", "peanut allergy"
    is_placed = not follows_entry or terms[-1].phrase.endswith("ies")
    is_plain = Kind.HEADING in kinds or (is_placed and not is_remark)
    return Aside("A heading.", announced(terms) if is_plain else announced(terms).doubted())


def _is_numbered(terms: list[Term]) -> bool:
    """A list number, as in "4. heart pill", starts an entry of its own."""
    return terms[0].kind == Kind.NUMBER and terms[1].kind in (Kind.PROSE, Kind.CLOSE, Kind.ROUTE)
