"""The route of an item. A local route can silence warnings, so any doubt leaves a drug systemic."""

from ddi_core.clinical import Medicine
from ddi_core.regimen.reading.terms import ASIDES, NAMES, POINTERS, SENTENCE, Lexicon, Term, kind_at
from ddi_core.sources.words import Kind

REMARKS = (SENTENCE | {Kind.UNKNOWN}) - {Kind.DIRECTION, Kind.PURPOSE}


def routed(labels: list[str], terms: list[Term], kinds: set[str], lexicon: Lexicon) -> tuple[Medicine, ...]:
    """The medicines that the labels stand for, each drug once. A brand's label may bring a route."""
    implied: dict[str, set[str]] = {}
    for drug, route in map(Medicine.parse, labels):
        implied.setdefault(drug, set()).update([route] if route else [])
    pointers = [] if kinds.isdisjoint(POINTERS) else _pointers(terms, Kind.LOCAL in kinds)
    medicines = []
    for drug, routes in implied.items():
        medicine = Medicine(
            drug, _route(drug, routes, pointers, kinds, lexicon) if routes or pointers else ""
        )
        medicines.append(Medicine(drug) if lexicon.absorption.get(str(medicine)) == "systemic" else medicine)
    return tuple(medicines)


def _pointers(terms: list[Term], is_local: bool) -> list[Term]:
    """The words that give this product's route, unlike those in "for dry eye" or "then use inhaler"."""
    pointers: list[Term] = []
    is_named = is_dosed = in_sentence = in_aside = False
    for position, term in enumerate(terms):
        if term.kind in NAMES:
            is_named, in_sentence, in_aside = True, False, False
        elif term.kind in ASIDES:
            in_aside = True
        elif term.kind in SENTENCE or term.kind in (Kind.WITH, Kind.JOINER):
            in_sentence = is_named
            pointers = pointers if is_named else []  # "eye drops and ciprofloxacin" are two things
        elif term.kind in (Kind.SEPARATOR, Kind.SLASH) and not is_named:
            pointers = []
        elif term.kind == Kind.SEPARATOR:
            in_sentence = in_sentence or is_dosed  # and so are "ciprofloxacin 500 mg, eye drops"
        elif _is_dosing(terms, position):
            is_dosed = True
        elif term.kind in POINTERS and not in_aside:
            is_adverb = term.phrase.endswith("ly") or term.phrase in ("puff", "puffs", "inhale")
            is_spoken_of = in_sentence or term.kind == Kind.SITE or _opens_remark(terms, position)
            if is_local or is_adverb or not is_spoken_of:
                pointers.append(term)
    return pointers


def _is_dosing(terms: list[Term], position: int) -> bool:
    """A frequency, or a dose that is no concentration."""
    is_dose = terms[position].phrase == "mg" and kind_at(terms, position + 1) != Kind.SLASH
    return is_dose or terms[position].kind == Kind.FREQUENCY


def _opens_remark(terms: list[Term], position: int) -> bool:
    """As in "diclofenac 50 mg (gel did not help)"."""
    before, after = kind_at(terms, position - 1), kind_at(terms, position + 1)
    return before in (Kind.OPEN, Kind.SEPARATOR) and after in REMARKS


def _route(drug: str, implied: set[str], pointers: list[Term], kinds: set[str], lexicon: Lexicon) -> str:
    stated = implied.union(*(term.value for term in pointers if term.kind in (Kind.ROUTE, Kind.SITE)))
    is_skin_gel = Kind.LOCAL in kinds or str(Medicine(drug, "topical")) in lexicon.absorption
    routes = stated or {term.value[0] for term in pointers if term.kind == Kind.LOCAL_FORM or is_skin_gel}
    # An inhaler is used by mouth, and some are loaded with capsules.
    is_swallowed = Kind.ORAL in kinds and routes != {"inhaled"}
    return routes.pop() if len(routes) == 1 and not is_swallowed and Kind.SYSTEMIC not in kinds else ""
