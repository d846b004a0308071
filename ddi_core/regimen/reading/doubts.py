"""The words of an item that were not understood and could matter, and the names they may have been."""

from bisect import bisect
from collections import defaultdict
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from ddi_core.regimen.reading.terms import (
    NAME_PARTS,
    NAMES,
    SENTENCE,
    STRANGERS,
    Lexicon,
    Term,
    has_strength,
    kind_at,
)
from ddi_core.sources.words import Kind

MOST_SUGGESTIONS = 5
SLIP_LENGTHS = (4, 6, 13)  # the lengths from which a word may have one, two and three slips
LONG_NAME = 14
BRAND_WORDS = {Kind.PROSE, Kind.ALLERGY}
ORDER_OPENINGS = {Kind.NUMBER, Kind.FREQUENCY, Kind.ORAL, Kind.LOCAL_FORM, Kind.ROUTE, Kind.PURPOSE}
ADDITIONS = {"+", "plus", "takes", "taking", "start", "started", "add", "take", "uses", "with", "also", "on"}
MOST_SEARCHES = 6  # in one item, so that no text can keep the reader busy


class Guess(NamedTuple):
    names: list[str]
    span: range  # the terms that such a name would replace


class Speller:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

    @cached_property
    def _shelves(self) -> dict[tuple[str, str], list[str]]:
        """The names by their initial and by their last two letters. One slip cannot change both."""
        shelves = defaultdict(list)
        for name in self.lexicon.library.document("spellings"):
            shelves[name[0], ""].append(name)
            shelves["", name[-2:]].append(name)
        return dict(shelves)

    def completions(self, phrase: str) -> list[str]:
        return [
            name
            for name in self._shelves.get((phrase[0], ""), ())
            if name.startswith(phrase) and name != phrase
        ]

    def near(self, phrase: str, slips: int) -> list[str]:
        """The nearest names, at most `slips` keystrokes away."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        names = self._shelves.get((phrase[0], ""), []) + self._shelves.get(("", phrase[-2:]), [])
        found = process.extract(phrase, names, scorer=OSA.distance, score_cutoff=slips, limit=20)
        # Beyond one slip, a name with another initial is seldom the one meant.
        likely = [(name, distance) for name, distance, _ in found if distance < 2 or name[0] == phrase[0]]
        return list(dict.fromkeys(name for name, distance in likely if distance == likely[0][1]))

    def candidates(self, phrase: str) -> list[str]:
        """The names that the phrase may be, mistyped or cut short."""
        slips = bisect(SLIP_LENGTHS, len(phrase))
        completions = self.completions(phrase)
        return list(dict.fromkeys(self.near(phrase, min(slips, 1) if completions else slips) + completions))

    def resembles_drug(self, word: str) -> bool:
        """Stricter than `candidates`, since most unknown words in a sentence are ordinary ones."""
        if len(word) < 5:
            return False
        return (
            word.endswith(self.lexicon.endings)
            or bool(self.near(word, 1 + (len(word) > 7)))
            or (len(word) > 5 and bool(self.completions(word)))
        )


def find_doubts(terms: list[Term], speller: Speller) -> list[int]:
    """The positions of the doubtful terms. Only inside a sentence may an unknown word be let pass."""
    doubts, name, in_sentence, searches = [], None, False, 0
    for position, term in enumerate(terms):
        kind = term.kind
        if kind in NAMES:
            name, in_sentence = term, False
            continue
        if name and _extends(name, term, speller.lexicon):
            doubts.append(position)
        elif kind == Kind.UNKNOWN and not _stands_like_drug(terms, position):
            if len(term.phrase) > 2 or not term.phrase.isascii():
                searches += in_sentence
                if not in_sentence or searches > MOST_SEARCHES or _may_be_drug(terms, position, speller):
                    doubts.append(position)
        elif kind in STRANGERS:
            doubts.append(position)
        elif kind in SENTENCE:
            in_sentence = True
        # A brand's name may run on through ordinary words: Benadryl Allergy Plus Congestion.
        if name and kind not in NAME_PARTS and (name.kind == Kind.GENERIC or kind not in BRAND_WORDS):
            name = None
    return doubts


def _may_be_drug(terms: list[Term], position: int, speller: Speller) -> bool:
    """Alone or with a neighbour, as in "folc acid"."""
    words = [term.phrase for term in terms[position - 1 : position + 2]]
    pairs = (" ".join(pair) for pair in pairwise(words))
    return speller.resembles_drug(terms[position].phrase) or any(speller.near(pair, 1) for pair in pairs)


def _stands_like_drug(terms: list[Term], position: int) -> bool:
    after = kind_at(terms, position + 1)
    if position == 0 or after in NAMES or has_strength(terms, position):
        return True
    before = terms[position - 1]
    is_listed = before.kind in (Kind.SEPARATOR, Kind.JOINER) and after in ORDER_OPENINGS
    return is_listed or before.phrase in ADDITIONS


def _extends(name: Term, term: Term, lexicon: Lexicon) -> bool:
    """Whether the term after a name may make it the name of something else."""
    if term.kind in (Kind.UNKNOWN, Kind.TOPIC):
        return True
    if term.phrase not in lexicon.suffixes or term.kind in (Kind.SALT, Kind.SEPARATOR):
        return False
    is_time = term.kind in (Kind.FREQUENCY, Kind.MEASURE, Kind.UNIT) and term.phrase not in ("pm", "d")
    return name.kind != Kind.GENERIC or not (is_time or term.kind == Kind.JOINER)


def runs(terms: list[Term], doubts: list[int]) -> list[list[int]]:
    """The doubts, with neighbours grouped."""
    groups: list[list[int]] = []
    for position in doubts:
        if groups and groups[-1][-1] == position - 1:
            groups[-1].append(position)
        else:
            groups.append([position])
    return groups


def guess(terms: list[Term], run: list[int], speller: Speller) -> list[Guess]:
    """What a run of doubts may be. A neighbour may belong to it: "ethinil estradiol" is not estradiol."""
    start, end = run[0], run[-1] + 1
    before = start - (kind_at(terms, start - 1) in NAMES)
    after = end + (end < len(terms) and terms[end].phrase.isalpha() and terms[end].kind != Kind.JOINER)
    for span in (range(before, end), range(start, after)):
        if len(span) > len(run):
            parts = [terms[position].phrase for position in span]
            phrase = " ".join(parts)
            found = speller.completions(phrase) + speller.near(phrase, 1 + (len(phrase) > LONG_NAME))
            if found := [name for name in found if name not in parts]:
                return [Guess(found, span)]
    if len(run) == 1:
        # Beside a drug that was understood, a short word is too weak a clue to another.
        is_clue = len(terms[start].phrase) > 4 or terms[start].kind != Kind.UNKNOWN or _is_nameless(terms)
        found = _alternatives(terms[start], speller) if is_clue else []
        return [Guess(found, range(start, end))] if found else []
    if found := speller.candidates(" ".join(terms[position].phrase for position in run)):
        return [Guess(found, range(start, end))]
    return [
        Guess(found, range(position, position + 1))
        for position in run[:MOST_SEARCHES]
        if speller.resembles_drug(terms[position].phrase)
        and (found := _alternatives(terms[position], speller))
    ]


def _is_nameless(terms: list[Term]) -> bool:
    return all(term.kind not in NAMES for term in terms)


def _alternatives(term: Term, speller: Speller) -> list[str]:
    if term.kind == Kind.CHOICE:
        return list(term.value)
    if term.kind == Kind.UNKNOWN:
        return speller.candidates(term.phrase)
    _, drugs = speller.lexicon.shadowed.get(term.phrase, ("", []))
    return drugs + speller.completions(f"{term.phrase} ")
