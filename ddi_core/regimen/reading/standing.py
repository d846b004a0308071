"""Whether an item is being taken. It is set aside only on plain words; on doubtful ones it is checked."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from ddi_core.clinical import Medicine
from ddi_core.regimen.reading.terms import (
    ASIDES,
    LINKS,
    NAMES,
    PUNCTUATION,
    SENTENCE,
    STRANGERS,
    Lexicon,
    Term,
    has_strength,
    kind_at,
)
from ddi_core.sources.words import Kind

MARKERS = {Kind.STOP, Kind.STOPPED, Kind.PAST, Kind.ALLERGY}
HEADINGS = MARKERS | {Kind.HEADING, Kind.ACTIVE}
MOST_MARKERS = 4  # read in one item
# Before a name, these may begin another statement: "on warfarin", "uses albuterol".
INTRODUCTIONS = (SENTENCE | STRANGERS) - MARKERS
DOSING = {Kind.UNIT, Kind.FREQUENCY}


class Standing(NamedTuple):
    what: str = ""  # blank for a drug that is taken
    is_sure: bool = True

    @property
    def is_set_aside(self) -> bool:
        return bool(self.what) and self.is_sure

    def doubted(self) -> "Standing":
        return Standing(self.what, not self.what)


TAKEN, ALLERGY, STOPPED = Standing(), Standing("an allergy"), Standing("a stopped order")


def standings(
    items: list[list[Term]], section: Standing, lexicon: Lexicon
) -> tuple[list[Standing], Standing]:
    """The standing of each item of a line, and the section that the next line is in."""
    found, scope = [], section
    for number, item in enumerate(items):
        kinds = {term.kind for term in item}
        if Kind.COLON in kinds and (heading := _inline_heading(item)):
            scope, section = announced(heading), TAKEN
            item = item[len(heading) + 1 :]
            kinds = {term.kind for term in item}
        if scope.what and _may_be_past_end(scope, item, kinds):
            scope, section = scope.doubted(), section.doubted()
        own = TAKEN if kinds.isdisjoint(MARKERS) else _marked(item, lexicon)
        # Only a list's own punctuation carries a standing on: not "codeine stopped - Meds: warfarin".
        if number and items[number - 1][-1].kind not in (Kind.SEPARATOR, Kind.SLASH):
            scope, own = scope.doubted(), own.doubted()
        found.append(own if own.what and not scope.is_set_aside else scope)
        if own.is_set_aside and item[0].kind in MARKERS and not scope.what:
            # "Allergic to" governs a list. After "stop warfarin," the next drug may be its replacement.
            scope = own if own == ALLERGY else own.doubted()
        if Kind.NONE in kinds:
            scope = section = TAKEN
        elif scope.what and item and item[-1].phrase == ".":
            scope = scope.doubted()
        if section.what and Kind.UNIT not in kinds and kinds.isdisjoint(NAMES | {Kind.VAGUE}):
            section = section.doubted()  # the line may be a heading that is not known
    return found, section


def announced(heading: list[Term]) -> Standing:
    """What a heading says of the entries under it."""
    kinds = [term.kind for term in heading]
    if MARKERS.isdisjoint(kinds) or not {Kind.NONE, *ASIDES}.isdisjoint(kinds):
        return TAKEN
    if Kind.ALLERGY in kinds:
        # "Allergy medicines" are taken, and "medicines and allergies" are mixed.
        position = kinds.index(Kind.ALLERGY)
        is_of_medicines = any(
            term.kind == Kind.HEADING and term.phrase != "list" for term in heading[position:]
        )
        if is_of_medicines or not LINKS.isdisjoint(kinds[:position]):
            return TAKEN
        runs_on = Kind.ACTIVE in kinds[position:] or Kind.COLON in kinds[:-1]
        return ALLERGY.doubted() if runs_on else ALLERGY
    if any(term.kind == Kind.ACTIVE and term.phrase != "taking" for term in heading):
        return TAKEN
    is_mixed = not {*LINKS, *STRANGERS, Kind.SEPARATOR, Kind.DIRECTION, Kind.NUMBER}.isdisjoint(kinds)
    is_planned = Kind.STOP in kinds and Kind.DATE in kinds
    return STOPPED.doubted() if is_mixed or is_planned or Kind.PAST in kinds else STOPPED


def _inline_heading(terms: list[Term]) -> list[Term]:
    """The words before a colon that comes before any drug, if they read as a heading."""
    for position, term in enumerate(terms):
        if term.kind == Kind.COLON and any(word.kind in HEADINGS for word in terms[:position]):
            return terms[:position]
        if term.kind in NAMES:
            break
    return []


def _may_be_past_end(scope: Standing, item: list[Term], kinds: set[str]) -> bool:
    """Whether an entry under a heading reads like a live order, or opens with words of its own."""
    is_prescribed = scope.what == ALLERGY.what and not kinds.isdisjoint({*DOSING, Kind.PURPOSE})
    opening = {term.kind for term in takewhile(lambda term: term.kind not in NAMES, item)}
    is_introduced = not kinds.isdisjoint(NAMES) and not opening.isdisjoint(INTRODUCTIONS)
    is_live = not kinds.isdisjoint({Kind.ACTIVE, Kind.HEADING})
    return is_prescribed or is_live or Kind.COLON in opening or is_introduced


def _marked(terms: list[Term], lexicon: Lexicon) -> Standing:
    """What the item's own words say."""
    name = next((i for i, term in enumerate(terms) if term.kind in NAMES or term.kind in STRANGERS), None)
    if name is None:
        return TAKEN
    readers: dict[str, Callable[[list[Term], int, int], Standing]] = {
        Kind.ALLERGY: partial(_allergy, lexicon=lexicon),
        Kind.STOPPED: _stopped,
        Kind.STOP: _stop,
    }
    for position in [i for i, term in enumerate(terms) if term.kind in readers][:MOST_MARKERS]:
        standing = readers[terms[position].kind](terms, position, name)
        if standing.what:
            opening = terms[position + 1 if position < name else 0 : name]
            is_apart = any(term.kind in INTRODUCTIONS - {Kind.DATE} for term in opening)
            return standing.doubted() if is_apart or _has_other_drug(terms, name) else standing
    return TAKEN


def _has_other_drug(terms: list[Term], name: int) -> bool:
    """Whether a word that is no part of the stated reason could be a second drug."""
    if terms[name].kind in STRANGERS and any(term.kind in NAMES for term in terms):
        return True
    in_reason = False
    for position, term in enumerate(terms):
        if term.kind in (Kind.CAUSE, Kind.SEPARATOR):
            in_reason = term.kind == Kind.CAUSE
        elif term.kind in STRANGERS and position != name and (not in_reason or has_strength(terms, position)):
            return True
    return False


def _allergy(terms: list[Term], position: int, name: int, lexicon: Lexicon) -> Standing:
    """A "penicillin allergy" is one, but "cetirizine (allergy)" gives the reason for taking the drug."""
    if any(term.kind in ASIDES for term in terms[:position]):
        return TAKEN
    if terms[position].phrase.endswith((" to", " of")):
        return ALLERGY if position < name else TAKEN
    if any(Medicine.parse(label).drug in lexicon.allergy_treatments for label in terms[name].value):
        return TAKEN
    between = terms[min(position, name) + 1 : max(position, name)]
    is_plain = all(term.kind in PUNCTUATION | {Kind.SALT} for term in between)
    is_dosed = any(term.kind in DOSING for term in terms)
    is_brand_variant = terms[name].kind == Kind.BRAND and position == name + 1
    may_be_heading = position > name and (
        kind_at(terms, position + 1) == Kind.COLON or terms[position].phrase.endswith("ies")
    )
    return ALLERGY if is_plain and not (is_dosed or is_brand_variant or may_be_heading) else ALLERGY.doubted()


def _stopped(terms: list[Term], position: int, name: int) -> Standing:
    """It must be said of the drug, unlike in "bleeding stopped", "stopped smoking" or "to be stopped"."""
    for term in reversed(terms[:position]):
        if term.kind in (Kind.CONDITION, Kind.NEGATION):
            return TAKEN
        if term.kind in PUNCTUATION:
            break
    before, after = kind_at(terms, position - 1), kind_at(terms, position + 1)
    has_other_subject = position - 1 > name and (
        before in SENTENCE | STRANGERS or terms[position - 1].phrase in ("dose", "doses")
    )
    sequels = ("", *PUNCTUATION, Kind.NUMBER, Kind.DATE, Kind.CAUSE, Kind.PURPOSE)
    has_other_object = position > name and after not in sequels and terms[position + 1].phrase != "after"
    is_resumed = any(term.kind == Kind.ACTIVE for term in terms[position:]) or any(
        term.phrase in ("until", "till", "temporarily", "then") for term in terms
    )
    return STOPPED.doubted() if has_other_subject or has_other_object or is_resumed else STOPPED


def _stop(terms: list[Term], position: int, name: int) -> Standing:
    """A bare "stop" is an order to stop now. With a time or a condition, the drug is still taken."""
    kinds = [term.kind for term in terms]
    said = kinds[: kinds.index(Kind.CAUSE)] if Kind.CAUSE in kinds[position:] else kinds
    others = said[:position] + said[position + 1 :]
    if not SENTENCE.isdisjoint(others) or Kind.JOINER in others:
        return TAKEN
    if position < name:
        return (
            STOPPED
            if Kind.MEASURE not in others and Kind.FREQUENCY not in said[: name + 2]
            else STOPPED.doubted()
        )
    if not PUNCTUATION.issuperset(said[position + 1 :]):
        return TAKEN
    return STOPPED.doubted() if Kind.MEASURE in others else STOPPED
