"""Gathering drug names from sources of unequal trust into one table of phrases.

A name means its ingredients, as labels of medicines. An ingredient that the library lacks keeps the
source's name for it, so that the reader can say what went unchecked.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ddi_core.clinical import Medicine
from ddi_core.library.register import Register
from ddi_core.library.spelling import bare, key
from ddi_core.sources.words import Kind

# What may follow a name without changing its ingredients.
PACKING = {Kind.NUMBER, Kind.UNIT, Kind.MEASURE, Kind.SLASH, Kind.FORM, Kind.CONTAINER, Kind.ORAL}
QUALIFIERS = {Kind.SALT, Kind.MODIFIER, Kind.SEPARATOR, Kind.OPEN, Kind.CLOSE}
TRAILING = PACKING | QUALIFIERS | {Kind.SYSTEMIC, Kind.ROUTE, Kind.LOCAL_FORM, Kind.GEL, Kind.LOCAL}
NAMING = {Kind.UNKNOWN, Kind.MINERAL, Kind.VAGUE, Kind.MAKER}
SHORTEST_STEM = 4
LOOSE_NAME_LENGTHS = range(5, 41)

Ingredients = tuple[str, ...]


class Meaning(NamedTuple):
    kind: str
    value: tuple[str, ...] = ()


class Phrasebook:
    """Names arrive from the most trusted source to the least, and the first to claim a phrase keeps it."""

    def __init__(self, register: Register, words: dict[str, Meaning]) -> None:
        self.register = register
        self.words = words
        self.drugs = {drug.name: drug for drug in register.drugs}
        self.names: dict[str, Meaning] = {}

    def add(self, kind: str, named: Iterable[tuple[str, Ingredients]]) -> None:
        """A name is filed as written and without its punctuation."""
        written = [(key(name), ingredients) for name, ingredients in named]
        self._claim(kind, written)
        self._claim(kind, [(bare(phrase), ingredients) for phrase, ingredients in written])

    def add_listed(self) -> None:
        """A name that the join folds into one drug is its synonym, and one that it spreads is a choice."""
        for name, moieties in self.register.moieties.listed.items():
            if drugs := tuple(drug for drug in moieties if drug in self.drugs):
                kind = Kind.GENERIC if len(moieties) == 1 else Kind.CHOICE
                self.names.setdefault(key(name), Meaning(kind, drugs))

    def add_pack_names(self) -> None:
        """File "Nikki 28 Day" as "Nikki" too, unless that name is taken."""
        stems = [
            (stem, without_routes(found))
            for phrase, (kind, found) in self.names.items()
            if kind == Kind.BRAND
            for stem in [self._stem(phrase, PACKING)]
            if len(stem) >= SHORTEST_STEM and phrase.removeprefix(stem).strip()[:1].isdigit()
        ]
        self._claim(Kind.RARE, stems)

    def add_doubtful(self, brands: Mapping[str, set[str]], combined: set[str]) -> None:
        """A brand from a loose source is trusted only when it cannot be a combination in disguise."""
        filed: dict[str, set[str]] = defaultdict(set)
        for brand, drugs in brands.items():
            filed[self._stem(key(brand), TRAILING)].update(self.ingredients(drugs))
        for phrase in self.distinct(filed):
            found = sorted(filed[phrase])
            if all(drug in self.drugs for drug in found):
                is_sure = len(found) == 1 and found[0] not in combined
                options = found if len(found) == 1 else [" + ".join(found), *found]
                self.names[phrase] = Meaning(Kind.RARE if is_sure else Kind.CHOICE, tuple(options))

    def doubt_namesakes(self, phrases: Iterable[str]) -> None:
        """A source may file a substance under its relative: cannabis under nabilone."""
        for phrase in phrases:
            kind, found = self.names[phrase]
            if kind != Kind.GENERIC and len(found) == 1 and self.register.is_other_substance(phrase, *found):
                self.names[phrase] = Meaning(Kind.CHOICE, found)

    def distinct(self, phrases: Iterable[str]) -> list[str]:
        """The phrases that are no abbreviation, no formula, and not a known name, mistyped or extended."""
        slips = {slip for phrase in self.names for slip in _slips(phrase)}
        return [
            phrase
            for phrase in phrases
            if len(phrase) in LOOSE_NAME_LENGTHS
            and phrase.replace(" ", "").isalpha()
            and not self.is_wording(phrase)
            and slips.isdisjoint(_slips(phrase))
            and not any(word in self.names and word not in self.words for word in phrase.split())
        ]

    def ingredients(self, names: Iterable[str]) -> Ingredients:
        """The library's names for a source's ingredients."""
        return tuple(dict.fromkeys(drug for name in names for drug in self._ingredient(name)))

    def essential(self) -> dict[str, Meaning]:
        """Without the names that only add a form or salt to another, and would hide it from the reader."""

        def is_extension(phrase: str, meaning: Meaning) -> bool:
            stem = self._stem(phrase, TRAILING - {Kind.OPEN, Kind.CLOSE})
            if stem == phrase or stem in self.words or stem not in self.names:
                return False
            kind, found = self.names[stem]
            return kind != Kind.CHOICE and set(meaning.value) in (set(found), set(without_routes(found)))

        return {
            phrase: meaning for phrase, meaning in self.names.items() if not is_extension(phrase, meaning)
        }

    def spellings(self) -> list[str]:
        """The names worth suggesting: our own drugs first, and a drug's name before its other names."""
        drugs = {
            phrase: without_routes(meaning.value)
            for phrase, meaning in self.essential().items()
            if meaning.kind in (Kind.GENERIC, Kind.BRAND)
            and phrase == bare(phrase)
            and phrase not in self.words
        }
        usable = {phrase: found[0] for phrase, found in drugs.items() if all(d in self.drugs for d in found)}
        return sorted(usable, key=lambda name: (not self.drugs[usable[name]].own, name != key(usable[name])))

    def is_wording(self, phrase: str) -> bool:
        """Whether ordinary directions could hold the phrase."""
        return phrase in self.words or NAMING.isdisjoint(map(self._kind, phrase.split()))

    def _ingredient(self, name: str) -> Ingredients:
        for phrase in (key(name), self._stem(key(name), QUALIFIERS)):
            if phrase in self.names and self.names[phrase].kind == Kind.GENERIC:
                return self.names[phrase].value
            if (position := self.register.find(name if phrase == key(name) else phrase)) is not None:
                return (self.register.drugs[position].name,)
        return (name.lower(),)

    def _claim(self, kind: str, named: list[tuple[str, Ingredients]]) -> None:
        claims: dict[str, dict[frozenset[str], Ingredients]] = defaultdict(dict)
        for phrase, ingredients in named:
            if phrase not in self.names:
                claims[phrase][frozenset(ingredients)] = ingredients
        for phrase, rivals in claims.items():
            if len(rivals) > 1:
                self.names[phrase] = Meaning(Kind.CHOICE, tuple(sorted(map(" + ".join, rivals.values()))))
            else:
                is_everyday = kind == Kind.BRAND and self.is_wording(phrase)
                self.names[phrase] = Meaning(Kind.RARE if is_everyday else kind, *rivals.values())

    def _stem(self, phrase: str, trailing: set[str]) -> str:
        """A closing letter stays: the D of Claritin D is an ingredient, not a day."""
        words = phrase.split()
        while len(words) > 1 and self._kind(words[-1]) in trailing and not _is_letter(words[-1]):
            words.pop()
        return phrase if self.is_wording(" ".join(words)) else " ".join(words)

    def _kind(self, word: str) -> str:
        if word in self.words:
            return self.words[word].kind
        return Kind.NUMBER if word[0].isdigit() else Kind.UNKNOWN


def without_routes(ingredients: Ingredients) -> Ingredients:
    return tuple(Medicine.parse(label).drug for label in ingredients)


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.isalpha()


def _slips(phrase: str) -> set[str]:
    """Two phrases that are one keystroke apart have one of these in common."""
    return {phrase[:i] + phrase[i + 1 :] for i in range(len(phrase) + 1)}
