"""Our tables of the words that surround drug names in a medication list."""

from pathlib import Path
from typing import Final, NamedTuple

from ddi_core.paths import DATA
from ddi_core.sources.tables import read_rows


class Kind:
    """The part that a word or phrase plays. Plain strings, since a line is read in microseconds."""

    # Names. These come from the lexicon or from the line, not from the table of words.
    GENERIC: Final = "generic"
    BRAND: Final = "brand"
    RARE: Final = "rare"  # a name from a loose source, which may also be an ordinary word
    CHOICE: Final = "choice"  # a name that needs confirming, with the drugs it may stand for
    MENTION: Final = "mention"  # a drug that is spoken of and not taken
    RIVAL: Final = "rival"  # a name in brackets that contradicts the one before them
    UNKNOWN: Final = "unknown"
    NUMBER: Final = "number"
    SALT: Final = "salt"
    # Parts of names.
    MINERAL: Final = "mineral"
    VAGUE: Final = "vague"  # insulin, statin
    CLASS: Final = "class"  # makes the name before it another thing: antagonist
    TOPIC: Final = "topic"  # makes the name before it a subject: level, deficiency
    MODIFIER: Final = "modifier"
    MAKER: Final = "maker"
    CODE: Final = "code"
    # The order.
    UNIT: Final = "unit"  # of a strength
    MEASURE: Final = "measure"
    FREQUENCY: Final = "frequency"
    FORM: Final = "form"
    CONTAINER: Final = "container"
    FLUID: Final = "fluid"
    # Routes.
    ORAL: Final = "oral"
    SYSTEMIC: Final = "systemic"
    ROUTE: Final = "route"
    SITE: Final = "site"  # a route only beside a sign of local use
    LOCAL_FORM: Final = "local form"  # a route unless another is given
    GEL: Final = "gel"  # the same, but it may also be swallowed
    LOCAL: Final = "local"  # a sign of local use
    # Punctuation.
    SEPARATOR: Final = "separator"
    JOINER: Final = "joiner"
    SLASH: Final = "slash"
    WITH: Final = "with"
    OPEN: Final = "open"
    CLOSE: Final = "close"
    COLON: Final = "colon"
    # Whether the drug is taken.
    STOPPED: Final = "stopped"
    STOP: Final = "stop"
    PAST: Final = "past"
    ACTIVE: Final = "active"
    ALLERGY: Final = "allergy"
    NONE: Final = "none"
    AVOID: Final = "avoid"  # the drug after it is not taken
    NEGATION: Final = "negation"
    CONDITION: Final = "condition"
    # Sentences.
    HEADING: Final = "heading"
    LABEL: Final = "label"  # of a detail about the patient
    TITLE: Final = "title"  # of a person
    DIRECTION: Final = "direction"
    PURPOSE: Final = "purpose"
    CAUSE: Final = "cause"
    DATE: Final = "date"
    PROSE: Final = "prose"
    # Lists that a word may be on whatever its kind.
    SUFFIX: Final = "suffix"  # may add an ingredient to the name before it
    FOOD: Final = "food"  # a drug that directions warn against
    ENDING: Final = "ending"  # of generic names


KINDS = [kind for name, kind in vars(Kind).items() if name.isupper()]


class Word(NamedTuple):
    text: str
    kind: str
    value: tuple[str, ...]


def read_words(folder: Path = DATA) -> list[Word]:
    return [
        Word(text.replace("_", " "), row.choice("kind", KINDS), row.items("value"))
        for row in read_rows(folder / "words.tsv", ("kind", "value", "words"))
        for text in row.required("words").split()
    ]


def read_abbreviations(folder: Path = DATA) -> dict[str, tuple[str, ...]]:
    rows = read_rows(folder / "abbreviations.tsv", ("word", "spellings"))
    return {row.required("word"): row.items("spellings") for row in rows}


def read_aliases(folder: Path = DATA) -> dict[str, str]:
    """The drug that each name stands for."""
    rows = read_rows(folder / "aliases.tsv", ("drug", "names"))
    return {name: row.required("drug") for row in rows for name in row.items("names")}
