"""Cutting a line into terms: the longest phrases that the lexicon knows, each with the part it plays."""

from collections.abc import Sequence
from dataclasses import dataclass

from ddi_core.library.library import Library
from ddi_core.library.spelling import tokens
from ddi_core.sources.words import Kind

NAMES = frozenset({Kind.GENERIC, Kind.BRAND, Kind.RARE})
# What may be a drug, though not one that was recognised.
STRANGERS = frozenset({Kind.UNKNOWN, Kind.VAGUE, Kind.CHOICE, Kind.CLASS})
NAME_PARTS = frozenset({Kind.SALT, Kind.MODIFIER})
# What opens a remark about something other than the product: "for", "if", "not", "avoid".
ASIDES = frozenset({Kind.PURPOSE, Kind.CONDITION, Kind.NEGATION, Kind.AVOID})
POINTERS = frozenset({Kind.ROUTE, Kind.SITE, Kind.LOCAL_FORM, Kind.GEL})  # to a local route
LINKS = frozenset({Kind.JOINER, Kind.SLASH, Kind.WITH})
PUNCTUATION = frozenset({Kind.SEPARATOR, Kind.SLASH, Kind.OPEN, Kind.CLOSE, Kind.COLON})
SENTENCE = frozenset(
    {Kind.PROSE, Kind.DIRECTION, Kind.PURPOSE, Kind.CAUSE, Kind.DATE, Kind.CONDITION, Kind.NEGATION}
    | {Kind.AVOID, Kind.TITLE, Kind.LABEL, Kind.HEADING, Kind.TOPIC, Kind.MENTION}
    | {Kind.STOP, Kind.STOPPED, Kind.PAST, Kind.ACTIVE, Kind.ALLERGY, Kind.NONE}
)


@dataclass(slots=True)
class Term:
    kind: str
    phrase: str
    value: Sequence[str]  # a name's ingredients, or a word's value in the table
    start: int  # its first token
    end: int


class Lexicon:
    def __init__(self, library: Library) -> None:
        stored = library.document("lexicon")
        self.library = library
        self.phrases: dict[str, int] = stored["phrases"]
        self.meanings: list[tuple[str, list[str]]] = stored["meanings"]
        self.openings = set(stored["openings"])
        self.shadowed: dict[str, tuple[str, list[str]]] = stored["shadowed"]  # names that are also words
        self.combinations = set(map(frozenset, stored["combinations"]))
        self.absorption: dict[str, str] = stored["absorption"]
        self.allergy_treatments = set(stored["allergy_treatments"])
        self.suffixes = set(stored[Kind.SUFFIX])
        self.foods = set(stored[Kind.FOOD])
        self.endings = tuple(stored[Kind.ENDING])

    def kind(self, phrase: str) -> str:
        return self.meanings[self.phrases[phrase]][0] if phrase in self.phrases else Kind.UNKNOWN

    def ingredients(self, code: str) -> list[str]:
        """What an RxCUI or DrugBank id stands for; nothing when it is not known."""
        found = self.library.document("codes").get(code)
        return found.split("|") if found else []

    def scan(self, text: str) -> list[Term]:
        words, terms, start = tokens(text), [], 0
        while start < len(words):
            phrase, end = words[start], start + 1
            if phrase in self.openings:
                phrase, end = self._longest(words, start)
            if phrase in self.phrases:
                kind, value = self.meanings[self.phrases[phrase]]
            else:
                kind, value = Kind.NUMBER if phrase[0].isdigit() else Kind.UNKNOWN, []
            terms.append(Term(kind, phrase, value, start, end))
            start = end
        return terms

    def _longest(self, words: list[str], start: int) -> tuple[str, int]:
        phrase, end = longest = words[start], start + 1
        while phrase in self.openings and end < len(words):
            phrase, end = f"{phrase} {words[end]}", end + 1
            if phrase in self.phrases and not self._is_amount(words[end - 1 : end + 1]):
                longest = phrase, end
        return longest

    def _is_amount(self, words: list[str]) -> bool:
        """The number in "Tylenol 3 times a day" is no part of the name."""
        return words[0][0].isdigit() and self.kind(words[-1]) in (Kind.UNIT, Kind.MEASURE)


def kind_at(terms: Sequence[Term], position: int) -> str:
    """Blank beyond either end."""
    return terms[position].kind if 0 <= position < len(terms) else ""


def has_strength(terms: Sequence[Term], position: int) -> bool:
    """Whether a strength comes straight after the term."""
    return kind_at(terms, position + 1) == Kind.NUMBER and kind_at(terms, position + 2) == Kind.UNIT
