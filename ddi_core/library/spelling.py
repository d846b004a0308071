"""How text is cut into tokens, the same way for the lexicon's names and for a user's lines."""

import re
import unicodedata

TOKEN = re.compile(
    r"""
    [^\W\d_]{2,}(?:'[a-z]+)?          # a word
    | [^\W\d_](?:(?:\.[a-z]\b)+       # p.o.
        | (?<=\b[bdku])-?\d+(?:w\b)?  # B-12, D5W
        | '[a-z]+)?
    | \d+(?:\.\d+|,\d{1,3}(?!\d))*    # 0.5, 50,000
    | [,;:|•+&/()\[\]{}%<>≤≥\#]
    | (?:(?<=[a-z]{4})|(?<=\)))\.(?=\s)  # a full stop, and seldom an abbreviation's
    | (?:(?<=mg|cg|ml)|(?<=%))-(?=[a-z])  # the hyphen after an ingredient's strength
    """,
    re.VERBOSE,
)
INNER_MARKS = re.compile(r"(?<=[a-z])(?:'|\.(?=[a-z])|-(?=\d))")
TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‛ʼ´`′", "'")
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("·▪●◦‣∙■□○➢►\uf0b7\uf0a7", "•")
    | dict.fromkeys("®™©℠", " ")
    | {"⁄": "/", "、": ",", "×": "x"}
)


def plain(text: str) -> str:
    """The text without accents, invisible characters or typography. Lowering it keeps its length."""
    if text.isascii():
        return text
    decomposed = unicodedata.normalize("NFKD", text.translate(TYPOGRAPHY)).translate(TYPOGRAPHY)
    return "".join(letter for letter in decomposed if unicodedata.category(letter) not in ("Mn", "Cf"))


def tokens(text: str) -> list[str]:
    """`text` is plain."""
    return [token if token.isalnum() else INNER_MARKS.sub("", token) for token in TOKEN.findall(text.lower())]


def spans(text: str) -> list[tuple[int, int]]:
    """Where each of the tokens is."""
    return [match.span() for match in TOKEN.finditer(text.lower())]


def key(name: str) -> str:
    return " ".join(tokens(plain(name)))


def bare(phrase: str) -> str:
    """A key without its punctuation."""
    return " ".join(token for token in phrase.split() if token[0].isalnum())
