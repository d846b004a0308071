"""Whether an item is being taken. It is set aside only on plain words; on doubtful ones it is checked."""

from typing import NamedTuple

from ddi_core.regimen.reading.terms import NAMES, PUNCTUATION, SENTENCE, STRANGERS, Lexicon, Term, kind_at
from ddi_core.sources.words import Kind

MARKERS = {Kind.STOP, Kind.STOPPED, Kind.PAST, Kind.ALLERGY}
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


def announced(heading: list[Term]) -> Standing:
    """What a heading says of the entries under it."""
    kinds = [term.kind for term in heading]
    if not {Kind.NONE, Kind.NEGATION, Kind.CONDITION, Kind.PURPOSE, Kind.AVOID}.isdisjoint(kinds):
        return TAKEN
    if Kind.ALLERGY in kinds:
        # "Allergy medicines" are taken, and "medicines and allergies" are mixed.
        after, before = kinds[kinds.index(Kind.ALLERGY) :], kinds[: kinds.index(Kind.ALLERGY)]
        is_list = any(term.kind == Kind.HEADING and term.phrase != "list" for term in heading[-len(after) :])
        return TAKEN if is_list or Kind.JOINER in before or Kind.SLASH in before else ALLERGY
    if Kind.ACTIVE in kinds or MARKERS.isdisjoint(kinds):
        return TAKEN
    is_mixed = not {Kind.JOINER, Kind.SLASH, Kind.UNKNOWN, Kind.DIRECTION, Kind.NUMBER}.isdisjoint(kinds)
    is_planned = Kind.STOP in kinds and Kind.DATE in kinds
    return STOPPED.doubted() if is_mixed or is_planned or Kind.PAST in kinds else STOPPED


def inline_heading(terms: list[Term]) -> list[Term]:
    """The words before a colon that comes before any drug."""
    for position, term in enumerate(terms):
        if term.kind == Kind.COLON:
            return terms[:position]
        if term.kind in NAMES:
            break
    return []


def under(section: Standing, kinds: set[str]) -> Standing:
    """An entry that reads like a live order may mean that the section has ended without a heading."""
    if Kind.ACTIVE in kinds or (section.what == ALLERGY.what and not kinds.isdisjoint(DOSING)):
        return section.doubted()
    return section


def marked(terms: list[Term], lexicon: Lexicon) -> Standing:
    """What the item's own words say."""
    name = next((i for i, term in enumerate(terms) if term.kind in NAMES or term.kind in STRANGERS), None)
    if name is None:
        return TAKEN
    for position, term in enumerate(terms):
        if term.kind == Kind.ALLERGY:
            standing = _allergy(terms, position, name, lexicon)
        elif term.kind == Kind.STOPPED:
            standing = _stopped(terms, position, name)
        elif term.kind == Kind.STOP:
            standing = _stop(terms, position, name)
        else:
            continue
        if standing.what:
            return standing
    return TAKEN


def _allergy(terms: list[Term], position: int, name: int, lexicon: Lexicon) -> Standing:
    """ "Penicillin allergy" is one. "Cetirizine (allergy)" gives the reason for taking it."""
    kinds = {term.kind for term in terms}
    if any(
        term.kind in (Kind.PURPOSE, Kind.CONDITION, Kind.NEGATION, Kind.AVOID) for term in terms[:position]
    ):
        return TAKEN
    if position < name and terms[position].phrase.endswith((" to", " of")):
        return ALLERGY
    if any(label.split(" (")[0] in lexicon.allergy_treatments for label in terms[name].value):
        return TAKEN
    between = terms[min(position, name) + 1 : max(position, name)]
    if terms[position].phrase.endswith((" to", " of")) or kind_at(terms, position - 1) in STRANGERS - {
        terms[name].kind
    }:
        return TAKEN
    is_plain = kinds.isdisjoint(DOSING) and all(term.kind in PUNCTUATION | {Kind.SALT} for term in between)
    is_brand_variant = terms[name].kind == Kind.BRAND and position == name + 1
    return ALLERGY if is_plain and not is_brand_variant else ALLERGY.doubted()


def _stopped(terms: list[Term], position: int, name: int) -> Standing:
    """ "Stopped" must be said of the drug: not "bleeding stopped", "stopped smoking" or "to be stopped"."""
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
