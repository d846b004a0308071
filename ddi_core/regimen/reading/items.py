"""Dividing a line's terms into items, each of which is one product or none."""

from dataclasses import dataclass
from itertools import pairwise

from ddi_core.clinical import Medicine
from ddi_core.regimen.reading.standing import HEADINGS
from ddi_core.regimen.reading.terms import (
    LINKS,
    NAME_PARTS,
    NAMES,
    POINTERS,
    SENTENCE,
    STRANGERS,
    Lexicon,
    Term,
    kind_at,
)
from ddi_core.sources.words import Kind

MOST_INGREDIENTS = 8
LONGEST_GLOSS = 24  # terms
STRENGTH = {Kind.NUMBER, Kind.UNIT, Kind.MEASURE, Kind.LOCAL}


@dataclass
class _Product:
    first: int  # the positions of its first and last names
    last: int
    drugs: set[str]
    brand: str


def divide(terms: list[Term], lexicon: Lexicon) -> list[list[Term]]:
    kinds = [term.kind for term in terms]
    if Kind.SEPARATOR not in kinds and Kind.COLON not in kinds:
        return _products(terms, lexicon)
    return [item for entry in _entries(terms) for item in _products(entry, lexicon)]


def _entries(terms: list[Term]) -> list[list[Term]]:
    """The entries of a list. A clause that names nothing belongs to the entry before it."""
    entries: list[list[Term]] = []
    is_open = False
    for clause in _clauses(terms):
        opens = _opens_entry(clause) and not (entries and _is_apposition(entries[-1], clause, terms))
        if not entries or (opens and is_open):
            entries.append([])
        entries[-1] += clause
        is_open = is_open or opens
    return entries


def _clauses(terms: list[Term]) -> list[list[Term]]:
    cuts, depth = {0, len(terms)}, 0
    for position, term in enumerate(terms):
        if term.kind == Kind.OPEN:
            depth += 1
        elif term.kind == Kind.CLOSE:
            depth = max(depth - 1, 0)
        elif term.kind == Kind.SEPARATOR and not depth and not _is_within_name(terms, position):
            cuts.add(position + 1)
        elif term.kind == Kind.COLON and kind_at(terms, position + 1) in NAMES | STRANGERS:
            start = position
            while kind_at(terms, start - 1) in HEADINGS:
                start -= 1
            if start < position and kind_at(terms, start - 1) not in (Kind.NEGATION, Kind.CONDITION):
                cuts.add(start)
    return [terms[start:end] for start, end in pairwise(sorted(cuts))]


def _is_within_name(terms: list[Term], position: int) -> bool:
    """As the comma of RxNorm's "insulin isophane, human 70 UNT/ML" is."""
    before, after, then = (kind_at(terms, position + step) for step in (-1, 1, 2))
    return before in NAMES and (after, then) == (Kind.MODIFIER, Kind.NUMBER)


def _is_apposition(entry: list[Term], clause: list[Term], terms: list[Term]) -> bool:
    """The second name of "cholecalciferol, vitamin D3, 25 mcg" is no second entry."""
    is_synonym = (
        len(entry) == len(clause) == 2 and entry[0].kind in NAMES and entry[0].value == clause[0].value
    )
    return is_synonym and kind_at(terms, terms.index(clause[1]) + 1) == Kind.NUMBER


def _opens_entry(clause: list[Term]) -> bool:
    kinds = {term.kind for term in clause}
    if clause[0].kind in (Kind.ALLERGY, Kind.NONE):
        return Kind.COLON in kinds or clause[0].kind == Kind.NONE or not kinds.isdisjoint(NAMES)
    return not kinds.isdisjoint(NAMES) or (clause[0].kind in STRANGERS and kinds.isdisjoint(SENTENCE))


def _products(terms: list[Term], lexicon: Lexicon) -> list[list[Term]]:
    names = [position for position, term in enumerate(terms) if term.kind in NAMES]
    if len(names) < 2:
        return [terms]
    current, *others = _combined(terms, names, lexicon)
    cuts = [0]
    for product in others:
        gap = terms[current.last + 1 : product.first]
        in_brackets = _is_gloss(terms, current, product)
        is_nested = current.drugs <= product.drugs or product.drugs <= current.drugs
        if (in_brackets and is_nested) or _is_repeat(current, product, gap):
            current.drugs |= product.drugs
        elif in_brackets and not _is_pack_seam(gap):
            for term in terms[product.first : product.last + 1]:
                term.kind = Kind.RIVAL if term.kind in NAMES else term.kind
        else:
            cuts.append(product.first - _lead_in(gap))
            current = product
        current.last = product.last
    return [terms[start:end] for start, end in pairwise([*cuts, len(terms)])]


def _combined(terms: list[Term], names: list[int], lexicon: Lexicon) -> list[_Product]:
    """Each longest run of generic names that is written as one product and known to be one."""
    products, start = [], 0
    while start < len(names):
        first = terms[names[start]]
        drugs = _drugs(first)
        product = _Product(names[start], names[start], drugs, first.phrase * (first.kind == Kind.BRAND))
        for previous, position in pairwise(names[start : start + MOST_INGREDIENTS]):
            if Kind.BRAND in (first.kind, terms[position].kind) or not _binds(terms[previous + 1 : position]):
                break
            if _drugs(terms[position]) <= drugs:
                break
            drugs = drugs | _drugs(terms[position])
            if frozenset(drugs) in lexicon.combinations:
                product.last, product.drugs = position, drugs
        products.append(product)
        start = names.index(product.last, start) + 1
    return products


def _drugs(name: Term) -> set[str]:
    return {Medicine.parse(label).drug for label in name.value}


def _binds(gap: list[Term]) -> bool:
    """Ingredients that each have a strength are one product only across a slash."""
    kinds = {term.kind for term in gap} - NAME_PARTS
    return (
        _is_pack_seam(gap)
        or kinds <= LINKS
        or (kinds <= STRENGTH | {Kind.SLASH} and gap[-1].kind == Kind.SLASH)
    )


def _is_pack_seam(gap: list[Term]) -> bool:
    """RxNorm writes a pack as "{20 (one tablet) / 10 (another)}"."""
    return [term.kind for term in gap[-4:]] == [Kind.CLOSE, Kind.SLASH, Kind.NUMBER, Kind.OPEN]


def _is_gloss(terms: list[Term], current: _Product, product: _Product) -> bool:
    """Whether the product stands in brackets that hold nothing but another name for the current one."""
    allowed = NAMES | NAME_PARTS | STRENGTH | LINKS | {Kind.RIVAL, Kind.SEPARATOR, Kind.CAUSE, Kind.PURPOSE}
    start = product.first - 1
    while start > max(current.first, product.first - LONGEST_GLOSS) and terms[start].kind in allowed:
        start -= 1
    is_remark = kind_at(terms, product.last + 1) in SENTENCE or kind_at(terms, start + 1) in LINKS
    return terms[start].kind == Kind.OPEN and not is_remark


def _is_repeat(current: _Product, product: _Product, gap: list[Term]) -> bool:
    """One product is named twice in "Coumadin warfarin 5 mg", but "Advil and ibuprofen" may be two."""
    is_listed = bool(gap) and gap[-1].kind in (Kind.JOINER, Kind.WITH)
    are_rivals = current.brand and product.brand and current.brand != product.brand
    return current.drugs == product.drugs and not is_listed and not are_rivals


def _lead_in(gap: list[Term]) -> int:
    """How many of the terms between two products belong to the second."""
    for length, term in enumerate(reversed(gap)):
        if term.kind in (Kind.JOINER, Kind.WITH, Kind.SEPARATOR):
            term.kind = Kind.SEPARATOR
            return length
        if term.kind in (Kind.OPEN, Kind.ALLERGY):
            return length + 1
        if term.kind in STRENGTH or term.kind in (Kind.FREQUENCY, Kind.CLOSE, Kind.SLASH):
            break
    # With nothing to divide them, a route or "stopped" could be either drug's, so it is neither's.
    for term in reversed(gap):
        if term.kind in POINTERS:
            term.kind = Kind.FORM
        elif term.kind in (Kind.STOP, Kind.STOPPED):
            term.kind = Kind.PROSE
        else:
            break
    return int(bool(gap) and (gap[-1].kind == Kind.ACTIVE or gap[-1].phrase == "on"))
