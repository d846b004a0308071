"""Terms whose part depends on their neighbours: codes, salts, people, and drugs that are only spoken of."""

from ddi_core.regimen.reading.terms import (
    ASIDES,
    LINKS,
    NAMES,
    SENTENCE,
    Lexicon,
    Term,
    has_strength,
    kind_at,
)
from ddi_core.sources.words import Kind

SHORTEST_BARE_CODE = 4
MOST_WORDS_APART = 3


def settle(terms: list[Term], lexicon: Lexicon) -> None:
    kinds = {term.kind for term in terms}
    if kinds <= {Kind.NUMBER, Kind.SEPARATOR}:
        _bare_codes(terms, lexicon)
    if Kind.CODE in kinds:
        _codes(terms, lexicon)
    if Kind.TITLE in kinds or Kind.LABEL in kinds:
        _people(terms)
    if Kind.MINERAL in kinds or Kind.SALT in kinds:
        _salts(terms)
    if Kind.CLASS in kinds:
        _classes(terms)
    if not kinds.isdisjoint({Kind.VAGUE, Kind.MINERAL, Kind.CLASS, Kind.CHOICE}):
        _descriptions(terms, lexicon)
    if not kinds.isdisjoint(SENTENCE):
        _mentions(terms, lexicon)


def _decode(term: Term, code: str, lexicon: Lexicon) -> None:
    term.value = lexicon.ingredients(code)
    term.kind = Kind.BRAND if term.value else Kind.VAGUE


def _bare_codes(terms: list[Term], lexicon: Lexicon) -> None:
    """A short or round number is more likely a list number or a dose."""
    for term in terms:
        code = term.phrase
        is_dose = len(code) < 6 and code.endswith(("00", "50"))
        if code.isdigit() and len(code) >= SHORTEST_BARE_CODE and not is_dose:
            _decode(term, code, lexicon)


def _codes(terms: list[Term], lexicon: Lexicon) -> None:
    for position, term in enumerate(terms):
        if term.kind == Kind.CODE:
            term.kind = Kind.MODIFIER
            number = position + 1
            if kind_at(terms, number) in (Kind.COLON, Kind.MODIFIER):
                terms[number].kind = Kind.MODIFIER
                number += 1
            if kind_at(terms, number) == Kind.NUMBER:
                _decode(terms[number], "".join(term.value) + terms[number].phrase, lexicon)


def _people(terms: list[Term]) -> None:
    """Dr Allegra is no drug. "DR" straight after a drug's name is delayed release."""
    for position, term in enumerate(terms):
        if term.kind == Kind.TITLE and kind_at(terms, position - 1) in (*NAMES, Kind.SALT, Kind.MINERAL):
            term.kind = Kind.MODIFIER
        elif term.kind == Kind.TITLE or (
            term.kind == Kind.LABEL and kind_at(terms, position + 1) == Kind.COLON
        ):
            person = position + 1 + (term.kind == Kind.LABEL)
            is_name = kind_at(terms, person) in (Kind.RARE, Kind.CHOICE) or (
                term.kind == Kind.TITLE and kind_at(terms, person) in (Kind.BRAND, Kind.UNKNOWN)
            )
            if is_name and not has_strength(terms, person):
                terms[person].kind = Kind.PROSE


def _salts(terms: list[Term]) -> None:
    """Losartan comes as a potassium salt. After lisinopril, potassium is another drug."""
    drugs: set[str] = set()
    for position, term in enumerate(terms):
        before, after = kind_at(terms, position - 1), kind_at(terms, position + 1)
        if term.kind in NAMES:
            drugs = set(term.value)
        elif term.kind == Kind.MINERAL:
            follows = before in (*NAMES, Kind.SALT, Kind.MODIFIER, Kind.OPEN) and bool(drugs)
            if term.phrase in ("sodium", "sod", "na"):
                is_salt = follows or after in NAMES
            else:
                is_salt = follows and not drugs.isdisjoint(term.value)
            term.kind = Kind.SALT if is_salt else Kind.VAGUE
        elif (
            term.kind == Kind.SALT
            and after not in NAMES
            and (not drugs or before in (Kind.JOINER, Kind.SEPARATOR))
        ):
            term.kind = Kind.VAGUE


def _classes(terms: list[Term]) -> None:
    """A vitamin K antagonist is not vitamin K."""
    for position, term in enumerate(terms):
        if term.kind in NAMES and kind_at(terms, position + 1) == Kind.CLASS:
            term.kind = Kind.CLASS


def _descriptions(terms: list[Term], lexicon: Lexicon) -> None:
    """The vague word only describes the drug in "Lantus insulin" and "simvastatin (statin)"."""
    names = [term for term in terms if term.kind in NAMES]
    if len(names) != 1:
        return
    drugs, in_brackets = set(names[0].value), False
    for position, term in enumerate(terms):
        if term.kind in (Kind.OPEN, Kind.CLOSE):
            in_brackets = term.kind == Kind.OPEN and term.start > names[0].start
        elif term.kind in LINKS or term.kind == Kind.SEPARATOR:
            in_brackets = False
        elif term.kind in (Kind.VAGUE, Kind.CLASS, Kind.CHOICE):
            if kind_at(terms, position - 1) in (*LINKS, Kind.SEPARATOR):
                continue
            stands_for = {*term.value, *lexicon.shadowed.get(term.phrase, ("", ()))[1]}
            is_own = not drugs.isdisjoint(stands_for) or any(term.phrase in drug.split() for drug in drugs)
            is_class = in_brackets and term.kind != Kind.CHOICE and lexicon.kind(term.phrase) != Kind.MINERAL
            if is_class or (is_own and (in_brackets or abs(term.start - names[0].start) <= MOST_WORDS_APART)):
                term.kind = Kind.MODIFIER


def _mentions(terms: list[Term], lexicon: Lexicon) -> None:
    """Marks the drugs in "avoid alcohol", "replaces warfarin" and "for iron deficiency"."""
    is_named = in_sentence = False
    aside = ""  # the kind of word that opened the remark we are in
    for position, term in enumerate(terms):
        if term.kind in NAMES or term.kind in (Kind.VAGUE, Kind.CHOICE, Kind.CLASS):
            if kind_at(terms, position + 1) == Kind.TOPIC and (is_named or in_sentence):
                term.kind = Kind.PROSE
            elif _is_avoided(terms, position, is_named):
                term.kind = Kind.MENTION
            elif _has_order(terms, position):
                is_named = True
            elif aside and (
                term.phrase in lexicon.foods or (is_named and term.kind in (Kind.VAGUE, Kind.CLASS))
            ):
                term.kind = Kind.MENTION if aside == Kind.AVOID or term.kind in NAMES else Kind.PROSE
            elif term.kind == Kind.RARE and ((is_named and in_sentence) or _is_subject(terms, position)):
                term.kind = Kind.CHOICE
            else:
                is_named = True
        elif term.kind == Kind.SEPARATOR:
            # The things to avoid may be a list of their own.
            is_listing = aside == Kind.AVOID and term.phrase == "," and terms[position - 1].kind in SENTENCE
            in_sentence, aside = False, aside * is_listing
        elif term.kind in SENTENCE:
            in_sentence, aside = True, term.kind if term.kind in ASIDES else aside


def _is_avoided(terms: list[Term], position: int, is_named: bool) -> bool:
    before = kind_at(terms, position - 1)
    if before == Kind.AVOID:
        return is_named or _only_names(terms[position:])
    # The second drug of "avoid grapefruit with simvastatin" is taken.
    return (
        before in LINKS - {Kind.WITH}
        and kind_at(terms, position - 2) == Kind.MENTION
        and not _has_order(terms, position)
    )


def _is_subject(terms: list[Term], position: int) -> bool:
    """As in "Mom takes warfarin", where MOM is also milk of magnesia."""
    return kind_at(terms, position + 1) in (Kind.PROSE, Kind.ACTIVE)


def _has_order(terms: list[Term], position: int) -> bool:
    """Whether a dose or a frequency follows. "Potassium 5.5 mmol/L" is a blood level."""
    is_level = terms[position].kind == Kind.VAGUE and kind_at(terms, position + 3) == Kind.SLASH
    is_dosed = has_strength(terms, position) and not is_level
    return is_dosed or kind_at(terms, position + 1) in (Kind.FREQUENCY, Kind.ORAL)


def _only_names(terms: list[Term]) -> bool:
    """The drug is not taken in "no warfarin". The one in "no warfarin on Sundays" is, on the other days."""
    return all(term.kind in (*NAMES, *LINKS, Kind.VAGUE, Kind.SEPARATOR, Kind.FORM) for term in terms)
