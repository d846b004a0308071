"""Reading medication lists as people type and paste them."""

from collections.abc import Iterable

from ddi_core.clinical import Line, Status
from ddi_core.errors import InputError
from ddi_core.library.library import Library
from ddi_core.library.spelling import plain, spans
from ddi_core.regimen.reading.asides import aside
from ddi_core.regimen.reading.context import settle
from ddi_core.regimen.reading.items import divide
from ddi_core.regimen.reading.products import ProductReader
from ddi_core.regimen.reading.standing import TAKEN, Standing, standings
from ddi_core.regimen.reading.terms import LINKS, Lexicon, Term
from ddi_core.sources.words import Kind

MAX_BYTES = 5 * 1024 * 1024
MAX_LINES = 2000
LONGEST_LINE = 10_000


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
        if section == TAKEN and (line := self.products.read_label(text)):
            return [line], section
        terms = self.lexicon.scan(cleaned)
        settle(terms, self.lexicon)
        kinds = {term.kind for term in terms}
        if found := aside(terms, kinds, section, follows_entry):
            return [Line(text, Status.SKIPPED, reason=found.reason)], found.section
        items = divide(terms, self.lexicon)
        texts = [text] if len(items) == 1 else _texts(cleaned, items)
        each, section = standings(items, section, self.lexicon)
        return list(map(self.products.read, texts, items, each)), section


def _texts(cleaned: str, items: list[list[Term]]) -> list[str]:
    """Each item's share of the line, without the comma or "and" that ends it."""
    places = spans(cleaned)
    starts = [0, *(places[item[0].start][0] for item in items[1:]), len(cleaned)]
    texts = []
    for number, item in enumerate(items):
        is_linked = len(item) > 1 and item[-1].kind in (Kind.SEPARATOR, *LINKS)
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
