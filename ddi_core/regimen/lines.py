"""Reading medication lists as people type and paste them."""

from collections.abc import Iterable

from ddi_core.clinical import Line, Status
from ddi_core.errors import InputError
from ddi_core.library.library import Library
from ddi_core.library.spelling import plain, spans
from ddi_core.regimen.reading import standing
from ddi_core.regimen.reading.context import settle
from ddi_core.regimen.reading.items import divide
from ddi_core.regimen.reading.products import ProductReader
from ddi_core.regimen.reading.standing import MARKERS, TAKEN, Standing
from ddi_core.regimen.reading.terms import NAMES, STRANGERS, Lexicon, Term
from ddi_core.sources.words import Kind

MAX_BYTES = 5 * 1024 * 1024
MAX_LINES = 2000
LONGEST_LINE = 10_000
DIRECTIONS = {Kind.DIRECTION, Kind.FREQUENCY, Kind.PURPOSE, Kind.CONDITION, Kind.NEGATION, Kind.AVOID}
DIRECTIONS |= {Kind.NUMBER, Kind.MEASURE, Kind.WITH, Kind.LOCAL, Kind.CAUSE, Kind.DATE, Kind.TITLE}


class LineReader:
    def __init__(self, library: Library) -> None:
        self.lexicon = Lexicon(library)
        self.products = ProductReader(self.lexicon)

    def read(self, text: str) -> list[Line]:
        """One Line for each product, and for each line that names none. A blank line gives nothing."""
        return self.read_all([text])

    def read_all(self, entries: Iterable[str | Line]) -> list[Line]:
        """The entries are consecutive lines, so a heading governs those after it. Lines pass through."""
        lines: list[Line] = []
        section, follows_entry, count = TAKEN, False, 0
        for entry in _limited(entries):
            if isinstance(entry, Line):
                lines.append(entry)
                section, follows_entry = TAKEN, False
                continue
            found, section = self._read_line(entry, section, follows_entry)
            lines += found
            follows_entry = bool(found) and (follows_entry or found[-1].status is not Status.SKIPPED)
            count += len(found)
            if count > MAX_LINES:
                raise _too_many_lines()
        return lines

    def read_coded(self, text: str, rxcui: str) -> list[Line]:
        """An order that has a display text, an RxCUI or both. The text gives the route."""
        text, rxcui = " ".join(text.split()), rxcui.strip()
        lines, coded = self.read(text), self.lexicon.ingredients(rxcui)
        if not coded:
            return lines or self.read(f"RxCUI {rxcui}" if rxcui else "")
        return self.products.reconcile(text or f"RxCUI {rxcui}", lines, rxcui, coded)

    def _read_line(self, text: str, section: Standing, follows_entry: bool) -> tuple[list[Line], Standing]:
        """The line's readings, and the section that the next line is in."""
        if len(text) > LONGEST_LINE:
            reason = f"Not read: a line may have at most {LONGEST_LINE:,} characters."
            return [Line(f"{text[:80]}…", Status.UNMATCHED, reason=reason)], TAKEN
        cleaned = plain(text)
        if not cleaned.strip():
            return [], TAKEN
        if not section.what and (line := self.products.read_label(text)):
            return [line], section
        terms = self.lexicon.scan(cleaned)
        settle(terms, self.lexicon)
        kinds = {term.kind for term in terms}
        if kinds.isdisjoint(NAMES) and (aside := _aside(text, terms, kinds, section, follows_entry)):
            return [aside[0]], aside[1]

        items = divide(terms, self.lexicon)
        texts = [text] if len(items) == 1 else _texts(cleaned, items)
        lines, scope = [], section
        for item, item_text in zip(items, texts, strict=True):
            item_kinds = kinds if len(items) == 1 else {term.kind for term in item}
            heading = standing.inline_heading(item) if Kind.COLON in item_kinds else []
            if any(term.kind in MARKERS or term.kind in (Kind.HEADING, Kind.ACTIVE) for term in heading):
                scope, section = standing.announced(heading), TAKEN
                item = item[len(heading) + 1 :]
                item_kinds = {term.kind for term in item}
            scope = standing.under(scope, item_kinds) if scope.what else scope
            own = TAKEN if item_kinds.isdisjoint(MARKERS) else standing.marked(item, self.lexicon)
            lines.append(
                self.products.read(
                    item_text, item, item_kinds, own if own.what and not scope.is_set_aside else scope
                )
            )
            if own == standing.ALLERGY and item[0].kind == Kind.ALLERGY:
                scope = own
            if Kind.NONE in item_kinds:
                scope = TAKEN
            elif item and item[-1].phrase == ".":
                scope = scope.doubted()
        if section.what and (
            not scope.is_sure or kinds.isdisjoint(NAMES) and Kind.UNKNOWN in kinds and Kind.UNIT not in kinds
        ):
            section = section.doubted()
        return lines, section


def _aside(
    text: str, terms: list[Term], kinds: set[str], section: Standing, follows_entry: bool
) -> tuple[Line, Standing] | None:
    """A line that is plainly no drug, with the section that the next line is in."""

    def skipped(reason: str, following: Standing) -> tuple[Line, Standing]:
        return Line(text, Status.SKIPPED, reason=reason), following

    words = [term for term in terms if term.phrase[0].isalpha()]
    is_known = kinds.isdisjoint(STRANGERS)
    if not words and Kind.NUMBER not in kinds and is_known:
        return skipped("No words.", TAKEN)
    if not words:
        return None
    if Kind.NONE in kinds and is_known:
        return skipped("It says that there are none.", TAKEN)
    if (
        words[0].kind == Kind.LABEL
        and Kind.COLON in kinds
        and Kind.UNIT not in kinds
        and kinds.isdisjoint(MARKERS)
    ):
        return skipped("A detail of the record, not a medicine.", TAKEN)
    ends_in_colon = terms[-1].kind == Kind.COLON
    is_titled = Kind.HEADING in kinds or not kinds.isdisjoint(MARKERS)
    if (ends_in_colon and (is_known or is_titled)) or (is_known and is_titled and _is_title(words, kinds)):
        opens_section = ends_in_colon or kinds.isdisjoint({Kind.COLON, Kind.NUMBER})
        # A lone "discontinued" under an order may be that order's status.
        is_status = (
            follows_entry and not ends_in_colon and Kind.HEADING not in kinds and Kind.ALLERGY not in kinds
        )
        announced = standing.announced(terms) if opens_section else TAKEN
        return skipped("A heading.", announced.doubted() if is_status else announced)
    if is_known and Kind.MENTION in kinds:
        return skipped("It names only what is not to be taken.", section.doubted())
    if is_known and Kind.FLUID not in kinds and follows_entry and terms[0].kind in DIRECTIONS:
        return skipped("Directions that name no drug.", section)
    return None


def _is_title(words: list[Term], kinds: set[str]) -> bool:
    """ "Home medications" is one, and "blood pressure medication" is a drug without its name."""
    is_unnamed_drug = any(
        word.phrase in ("medication", "medicine", "med") for word in words
    ) and not kinds.isdisjoint({Kind.PROSE, Kind.PURPOSE})
    return kinds.isdisjoint({Kind.UNIT, Kind.ORAL, Kind.FLUID}) and not is_unnamed_drug


def _texts(cleaned: str, items: list[list[Term]]) -> list[str]:
    places = spans(cleaned)
    starts = [0, *(places[item[0].start][0] for item in items[1:]), len(cleaned)]
    texts = []
    for number, item in enumerate(items):
        is_linked = len(item) > 1 and item[-1].kind in (Kind.SEPARATOR, Kind.JOINER, Kind.SLASH, Kind.WITH)
        end = places[item[-1].start][0] if is_linked else starts[number + 1]
        texts.append(cleaned[starts[number] : end].strip(" \t-"))
    return texts


def _limited(entries: Iterable[str | Line]) -> list[str | Line]:
    """The entries line by line, once all are known to be within the limits."""
    lines: list[str | Line] = []
    size = count = 0
    for entry in entries:
        if isinstance(entry, Line):
            lines.append(entry)
            continue
        size += len(entry.encode(errors="replace")) + 1
        if size > MAX_BYTES + 1:
            raise InputError("The list is larger than 5 MB.")
        for text in entry.splitlines() or [""]:
            text = text.strip()
            count += bool(text)
            if count > MAX_LINES:
                raise _too_many_lines()
            if text or (lines and lines[-1]):
                lines.append(text)
    return lines


def _too_many_lines() -> InputError:
    return InputError(f"The list has more than {MAX_LINES:,} lines.")
