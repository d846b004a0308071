"""Reading one item as a product: its medicines, what was not understood, and what to offer instead."""

from collections.abc import Iterable

from ddi_core.clinical import Line, Medicine, Status
from ddi_core.library.spelling import key, plain
from ddi_core.regimen.reading.doubts import MOST_SEARCHES, MOST_SUGGESTIONS, Speller, find_doubts, guess, runs
from ddi_core.regimen.reading.routes import routed
from ddi_core.regimen.reading.standing import Standing
from ddi_core.regimen.reading.terms import NAMES, STRANGERS, Lexicon, Term
from ddi_core.sources.words import Kind

# What a matched line still says about words that it did not use.
REMARKS = {Kind.MENTION: "Mentioned, and not read as taken", Kind.UNKNOWN: "Passed over as directions"}


class ProductReader:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.library = lexicon.library
        self.speller = Speller(lexicon)

    def read_label(self, text: str) -> Line | None:
        """A medicine's own label reads back as that medicine, whatever words it is made of."""
        medicine = Medicine.parse(text.lower())
        if medicine.drug not in self.library.index or self.lexicon.kind(medicine.drug) == Kind.VAGUE:
            return None
        if self.lexicon.absorption.get(str(medicine)) == "systemic":
            medicine = Medicine(medicine.drug)
        return Line(text, Status.MATCHED, (medicine,))

    def read(self, text: str, terms: list[Term], standing: Standing) -> Line:
        if standing.is_set_aside:
            return Line(text, Status.SKIPPED, reason=f"Read as {standing.what}.")
        kinds = {term.kind for term in terms}
        doubts = find_doubts(terms, self.speller)
        labels = [label for term in terms if term.kind in NAMES for label in term.value]
        if not labels and (line := self._without_name(text, terms, kinds, doubts)):
            return line
        medicines = routed(labels, terms, kinds, self.lexicon)
        rivals = [term for term in terms if term.kind == Kind.RIVAL]
        if doubts or rivals or standing.what or any(m.drug not in self.library.index for m in medicines):
            return self._in_doubt(text, terms, doubts, rivals, standing)
        remarks = (
            f"{remark}: {_quoted(words)}."
            for kind, remark in REMARKS.items()
            if kind in kinds and (words := [t.phrase for t in terms if t.kind == kind and len(t.phrase) > 2])
        )
        return Line(text, Status.MATCHED, medicines, reason=" ".join(remarks))

    def reconcile(self, text: str, lines: list[Line], rxcui: str, coded: list[str]) -> list[Line]:
        """The reading of a text whose order also carries a known code."""
        if lines and all(line.status is Status.SKIPPED for line in lines):
            return lines
        named = {medicine.drug: medicine for line in lines for medicine in line.medicines}
        terms = self.lexicon.scan(plain(text[:1000]))
        by_code = routed(coded, terms, {term.kind for term in terms}, self.lexicon)
        medicines = tuple(named.get(m.drug, m) for m in by_code if m.drug in self.library.index)
        missing = [drug for drug in coded if drug not in self.library.index]
        offered = {drug for line in lines for option in line.suggestions for drug in _drugs(option)}
        is_read = bool(named) and not any(line.unread for line in lines)
        if named.keys() >= set(coded) and (named.keys() != set(coded) or not is_read):
            return lines
        is_other = not named.keys() <= set(coded) or (offered and offered.isdisjoint(coded))
        if is_other or (is_read and len(named) < len(medicines)):
            reason = f"The text does not agree with RxCUI {rxcui}, which is {', '.join(coded)}."
            if not is_other:
                return [Line(text, Status.AMBIGUOUS, medicines, (_joined(medicines),), reason)]
            options = tuple(filter(None, (_joined(named.values()), _joined(medicines))))
            return [
                line._replace(status=Status.AMBIGUOUS, suggestions=options, reason=reason) for line in lines
            ]
        if missing:
            status = Status.AMBIGUOUS if medicines else Status.UNMATCHED
            return [Line(text, status, medicines, reason=self._lacks(missing))]
        return [Line(text, Status.MATCHED, medicines)]

    def _without_name(self, text: str, terms: list[Term], kinds: set[str], doubts: list[int]) -> Line | None:
        if doubts:
            return None
        if Kind.FLUID in kinds and Kind.ORAL in kinds:
            named = [self.lexicon.shadowed.get(term.phrase) for term in terms if term.kind == Kind.FLUID]
            if drugs := [drug for name in named if name for drug in name[1] if drug in self.library.index]:
                return Line(text, Status.MATCHED, (Medicine(drugs[0]),))
        elif Kind.FLUID in kinds:
            return Line(text, Status.SKIPPED, reason="A plain fluid.")
        elif Kind.CONTAINER in kinds and kinds.isdisjoint(STRANGERS | {Kind.UNIT, Kind.PROSE}):
            return Line(text, Status.SKIPPED, reason="A container, with no drug named.")
        elif Kind.NONE in kinds and kinds.isdisjoint(STRANGERS):
            return Line(text, Status.SKIPPED, reason="It says that there are none.")
        return Line(text, Status.UNMATCHED, reason="No drug name was recognised.")

    def _in_doubt(
        self, text: str, terms: list[Term], doubts: list[int], rivals: list[Term], standing: Standing
    ) -> Line:
        groups = runs(terms, doubts)
        guesses = [found for run in groups[:MOST_SEARCHES] for found in guess(terms, run, self.speller)]
        replaced = {position for _, span in guesses for position in span}
        labels = [
            label
            for i, term in enumerate(terms)
            if term.kind in NAMES and i not in replaced
            for label in term.value
        ]
        named = self._medicines(labels, terms)
        held = tuple(medicine for medicine in named if medicine.drug in self.library.index)
        reasons = []
        if doubts:
            phrases = (" ".join(terms[i].phrase for i in run) for run in groups[:MOST_SEARCHES])
            reasons.append(f"Not understood: {_quoted(phrases)}.")
        if len(held) < len(named):
            reasons.append(self._lacks([medicine.drug for medicine in named if medicine not in held]))
        if rivals:
            other = ", ".join(label for term in rivals for label in term.value)
            reasons.append(f"The name in brackets is another drug: {other}.")
        if standing.what:
            reasons.append(f"It may be {standing.what}; it is checked as if taken.")

        options = self._options(held, [found for found, _ in guesses], terms)
        if rivals:
            options.append(
                _joined(self._medicines([label for term in rivals for label in term.value], terms))
            )
        suggestions = tuple(option for option in dict.fromkeys(options) if self._is_matched(option))
        is_vague = any(
            terms[i].kind in (Kind.VAGUE, Kind.CHOICE) and terms[i].phrase.isalpha() for i in doubts
        )
        status = Status.AMBIGUOUS if held or suggestions or is_vague else Status.UNMATCHED
        return Line(text, status, held, suggestions[:MOST_SUGGESTIONS], " ".join(reasons))

    def _options(self, held: tuple[Medicine, ...], guesses: list[list[str]], terms: list[Term]) -> list[str]:
        """Each option stands for the whole item, so that accepting one drops nothing that was understood."""
        if not guesses:
            return [_joined(held)]
        first, *others = guesses
        options = []
        for name in first[: 4 * MOST_SUGGESTIONS]:
            labels = [
                label
                for guessed in (name, *(found[0] for found in others))
                for label in self._labels(guessed)
            ]
            options.append(_joined(self._medicines([*map(str, held), *labels], terms)))
        return [*options[: MOST_SUGGESTIONS - 1], _joined(held)] if held else options

    def _labels(self, name: str) -> list[str]:
        number = self.lexicon.phrases.get(name)
        return (
            name.split(" + ")
            if number is None or name in self.library.index
            else self.lexicon.meanings[number][1]
        )

    def _medicines(self, labels: list[str], terms: list[Term]) -> tuple[Medicine, ...]:
        return routed(labels, terms, {term.kind for term in terms}, self.lexicon)

    def _is_matched(self, option: str) -> bool:
        """A label that is also an ordinary word, such as "iron", reads back only on its own."""
        labels = option.split(" + ")
        are_names = len(labels) == 1 or all(self.lexicon.kind(key(drug)) in NAMES for drug in _drugs(option))
        return are_names and all(map(self.read_label, labels))

    def _lacks(self, drugs: list[str]) -> str:
        return f"Not in the {self.library.name} library: {', '.join(drugs)}."


def _joined(medicines: Iterable[Medicine]) -> str:
    return " + ".join(map(str, medicines))


def _drugs(option: str) -> list[str]:
    return [Medicine.parse(label).drug for label in option.split(" + ")]


def _quoted(phrases: Iterable[str]) -> str:
    return ", ".join(f"“{phrase}”" for phrase in phrases)
