"""The words of an item that were not understood and could matter, and the names they may have been."""

from functools import cached_property

from ddi_core.regimen.reading.terms import NAMES, SENTENCE, STRANGERS, Lexicon, Term, has_strength, kind_at
from ddi_core.sources.words import Kind

MOST_SUGGESTIONS = 5
MOST_SEARCHES = 6  # in one item, so that no text can keep the reader busy
NAME_PARTS = {Kind.SALT, Kind.MODIFIER}


class Speller:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon

    @cached_property
    def _spellings(self) -> list[str]:
        return self.lexicon.library.document("spellings")

    @cached_property
    def _by_opening(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for spelling in self._spellings:
            groups.setdefault(spelling[:2], []).append(spelling)
        return groups

    def completions(self, phrase: str) -> list[str]:
        return [
            name
            for name in self._by_opening.get(phrase[:2], ())
            if name.startswith(phrase) and name != phrase
        ]

    def near(self, phrase: str, slips: int) -> list[str]:
        """The nearest names, at most `slips` keystrokes away."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        found = process.extract(phrase, self._spellings, scorer=OSA.distance, score_cutoff=slips, limit=10)
        return [name for name, distance, _ in found if distance == found[0][1]]

    def candidates(self, phrase: str) -> list[str]:
        """The names that the phrase may be, mistyped or cut short."""
        slips = min(len(phrase) // 3, 2) + (len(phrase) > 10) if len(phrase) > 3 else 0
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
        elif name and _extends(name, terms, position, speller.lexicon):
            doubts.append(position)
        elif kind == Kind.UNKNOWN:
            after = kind_at(terms, position + 1)
            if after in NAMES or has_strength(terms, position):
                doubts.append(position)
            elif len(term.phrase) > 2 or not term.phrase.isascii():
                searches += 1
                is_added = position > 0 and terms[position - 1].phrase in (
                    "+",
                    "plus",
                    "takes",
                    "taking",
                    "start",
                )
                if (
                    not in_sentence
                    or is_added
                    or searches > MOST_SEARCHES
                    or speller.resembles_drug(term.phrase)
                ):
                    doubts.append(position)
        elif kind in STRANGERS:
            doubts.append(position)
        elif kind in SENTENCE:
            in_sentence = True
        if kind not in NAMES and kind not in NAME_PARTS:
            name = None
    return doubts


def _extends(name: Term, terms: list[Term], position: int, lexicon: Lexicon) -> bool:
    """Whether the term after a name may make it the name of something else."""
    term = terms[position]
    if term.kind in (Kind.UNKNOWN, Kind.TOPIC):
        return True
    if term.phrase not in lexicon.suffixes or term.kind == Kind.SALT:
        return False
    if term.kind == Kind.JOINER:
        return position + 1 < len(terms) or term.end == terms[-1].end and name.kind != Kind.GENERIC
    return name.kind != Kind.GENERIC or term.kind == Kind.PROSE or term.phrase in ("pm", "d")


def runs(terms: list[Term], doubts: list[int]) -> list[list[int]]:
    """The doubts, with neighbours grouped."""
    groups: list[list[int]] = []
    for position in doubts:
        if groups and groups[-1][-1] == position - 1:
            groups[-1].append(position)
        else:
            groups.append([position])
    return groups


def guess(terms: list[Term], run: list[int], speller: Speller) -> tuple[list[str], range]:
    """The names that a run of doubts may be, and the positions that such a name would replace.

    The words on either side may be part of it: "ethinil estradiol" is not estradiol.
    """
    start, end = run[0], run[-1] + 1
    if len(run) == 1 and terms[start].kind == Kind.CHOICE:
        return list(terms[start].value), range(start, end)
    before = start - (kind_at(terms, start - 1) in NAMES)
    after = end + (end < len(terms) and terms[end].phrase.isalpha() and terms[end].kind != Kind.JOINER)
    for span in dict.fromkeys([range(before, end), range(start, after)]):
        if len(span) > len(run):
            phrase = " ".join(terms[position].phrase for position in span)
            found = speller.completions(phrase) + speller.near(phrase, 1 + (len(phrase) > 14))
            if found := [name for name in found if all(name != terms[position].phrase for position in span)]:
                return found, span
    for span in dict.fromkeys([range(start, end), range(start, start + 1), range(end - 1, end)]):
        phrase = " ".join(terms[position].phrase for position in span)
        if len(phrase) > 3 or (before == start and len(phrase) > 1):
            is_word = terms[span[0]].kind != Kind.UNKNOWN and len(span) == 1
            if found := speller.completions(f"{phrase} ") if is_word else speller.candidates(phrase):
                return found, span
    return [], range(start, end)
