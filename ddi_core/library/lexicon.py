"""Every name, code and word that a medication list may hold, and what each means.

A name means its ingredients, as labels of medicines. An ingredient that the library lacks keeps the
source's name for it, so that the reader can say what went unchecked.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import product
from typing import NamedTuple

from ddi_core.clinical import Medicine
from ddi_core.library.join import Corpus
from ddi_core.library.register import Register
from ddi_core.library.spelling import bare, key
from ddi_core.library.store import Parts
from ddi_core.sources import drugbank, own, pharmgkb, rxterms
from ddi_core.sources.catalogue import Files
from ddi_core.sources.words import Kind, read_abbreviations, read_words

LISTS = (Kind.SUFFIX, Kind.FOOD, Kind.ENDING)
# What may follow a name without changing its ingredients.
PACKING = {Kind.UNIT, Kind.MEASURE, Kind.FORM, Kind.CONTAINER, Kind.SLASH, Kind.ORAL, Kind.SYSTEMIC}
TRAILING = PACKING | {Kind.SALT, Kind.MODIFIER, Kind.ROUTE, Kind.LOCAL_FORM, Kind.GEL, Kind.LOCAL}
ALLERGY_TREATMENTS = ("R01", "R03", "R06", "H02", "S01G", "C01CA24")
SHORTEST_LOOSE_NAME = 5

Ingredients = tuple[str, ...]


class Meaning(NamedTuple):
    kind: str
    value: tuple[str, ...] = ()


def build_lexicon(corpus: Corpus, files: Files) -> Parts:
    names = _Names(corpus.names)
    products = own.read_products(corpus.names.by_name)
    names.add(Kind.GENERIC, [(drug.name, (drug.name,)) for drug in corpus.drugs])
    names.add(Kind.BRAND, [(name, tuple(map(str, medicines))) for name, medicines in products.items()])
    names.add(Kind.GENERIC, [(name, (drug.name,)) for drug in corpus.drugs for name in drug.synonyms])
    names.add(Kind.BRAND, [(name, (drug.name,)) for drug in corpus.drugs for name in drug.brands])
    names.add_listed()
    codes = {code: (drug.name,) for drug in corpus.drugs for code in drug.drugbank + drug.rxcui}
    if files:
        codes = _add_published(names, corpus, files) | codes
    names.add_pack_names()
    combinations = _combinations([*codes.values(), *(meaning.value for meaning in names.brands().values())])
    names.add_doubtful(pharmgkb.read_brands(files), {drug for drugs in combinations for drug in drugs})

    phrases = _abbreviated(names.essential() | names.words)
    meanings = {meaning: number for number, meaning in enumerate(dict.fromkeys(phrases.values()))}
    forms = own.read_forms()
    return {
        "lexicon": {
            "phrases": {phrase: meanings[meaning] for phrase, meaning in phrases.items()},
            "meanings": list(meanings),
            "openings": sorted({opening for phrase in phrases for opening in _openings(phrase)}),
            "combinations": combinations,
            "absorption": {str(medicine): form.absorption for medicine, form in forms.items()},
            "allergy_treatments": [
                drug.name for drug in corpus.drugs if any(c.startswith(ALLERGY_TREATMENTS) for c in drug.atc)
            ],
            **{kind: [word.text for word in read_words() if word.kind == kind] for kind in LISTS},
        },
        "codes": {code: "|".join(ingredients) for code, ingredients in codes.items()},
        "spellings": names.spellings(),
    }


class _Names:
    """Names arrive from the most trusted source to the least, and the first to claim a phrase keeps it."""

    def __init__(self, register: Register) -> None:
        self.register = register
        self.drugs = {drug.name: drug for drug in register.drugs}
        self.phrases: dict[str, Meaning] = {}
        moieties = register.moieties
        self.words = {salt: Meaning(Kind.SALT) for salt in moieties.salts}
        self.words |= {mineral: Meaning(Kind.MINERAL) for mineral in moieties.minerals}
        for text, kind, value in read_words():
            if kind not in LISTS:
                self.words[key(text) or text] = Meaning(kind, value)

    def add(self, kind: str, named: Iterable[tuple[str, Ingredients]]) -> None:
        """A name is filed as written and without its punctuation."""
        written = [(key(name), ingredients) for name, ingredients in named]
        self._claim(kind, written)
        self._claim(kind, [(bare(phrase), ingredients) for phrase, ingredients in written])

    def add_pack_names(self) -> None:
        """File "Nikki 28 Day" as "Nikki" too, unless that name is taken or its packs differ."""
        stems = [(self._stem(phrase, PACKING), meaning.value) for phrase, meaning in self.brands().items()]
        long_enough = [
            (stem, _without_routes(found)) for stem, found in stems if len(stem) >= SHORTEST_LOOSE_NAME
        ]
        self._claim(Kind.BRAND, long_enough)

    def essential(self) -> dict[str, Meaning]:
        """Without the names that only add a form or salt to another, and would hide it from the reader."""

        def is_extension(phrase: str, meaning: Meaning) -> bool:
            stem = self._stem(phrase, TRAILING)
            found = self.phrases[stem].value if stem != phrase and stem in self.phrases else ()
            return set(meaning.value) in (set(found), set(_without_routes(found))) and stem not in self.words

        return {
            phrase: meaning for phrase, meaning in self.phrases.items() if not is_extension(phrase, meaning)
        }

    def add_listed(self) -> None:
        """A name that the join folds into one drug is its synonym, and one that it spreads is a choice."""
        for name, moieties in self.register.moieties.listed.items():
            if drugs := tuple(drug for drug in moieties if drug in self.drugs):
                kind = Kind.GENERIC if len(moieties) == 1 else Kind.CHOICE
                self.phrases.setdefault(key(name), Meaning(kind, drugs))

    def add_doubtful(self, brands: Mapping[str, set[str]], combined: set[str]) -> None:
        """A brand that only PharmGKB knows is trusted when it cannot be a combination in disguise."""
        filed = defaultdict(set)
        for brand, drugs in brands.items():
            filed[self._stem(key(brand), TRAILING)].update(self.ingredients(drugs))
        for phrase in self.distinct(filed):
            drugs = sorted(filed[phrase])
            if all(drug in self.drugs for drug in drugs):
                is_sure = len(drugs) == 1 and drugs[0] not in combined
                options = drugs if len(drugs) == 1 else [" + ".join(drugs), *drugs]
                self.phrases[phrase] = Meaning(Kind.RARE if is_sure else Kind.CHOICE, tuple(options))

    def distinct(self, phrases: Iterable[str]) -> list[str]:
        """The phrases that are no abbreviation, no formula, and not a known name, mistyped or extended."""
        slips = {slip for phrase in self.phrases for slip in _slips(phrase)}
        return [
            phrase
            for phrase in phrases
            if SHORTEST_LOOSE_NAME <= len(phrase) <= 40
            and phrase.replace(" ", "").isalpha()
            and not self._is_wording(phrase)
            and slips.isdisjoint(_slips(phrase))
            and not any(word in self.phrases for word in phrase.split())
        ]

    def ingredients(self, names: Iterable[str]) -> Ingredients:
        found = []
        for name in names:
            known = self.phrases.get(key(name))
            if known and known.kind == Kind.GENERIC:
                found += known.value
            else:
                position = self.register.find(name)
                found.append(name.lower() if position is None else self.register.drugs[position].name)
        return tuple(dict.fromkeys(found))

    def brands(self) -> dict[str, Meaning]:
        return {phrase: meaning for phrase, meaning in self.phrases.items() if meaning.kind == Kind.BRAND}

    def spellings(self) -> list[str]:
        """The names worth suggesting: our own drugs first, and generic names before brands."""
        usable = {
            phrase: meaning
            for phrase, meaning in self.essential().items()
            if meaning.kind in (Kind.GENERIC, Kind.BRAND)
            and phrase == bare(phrase)
            and phrase not in self.words
            and all(drug in self.drugs for drug in _without_routes(meaning.value))
        }

        def rank(phrase: str) -> tuple[bool, bool]:
            first = Medicine.parse(usable[phrase].value[0]).drug
            return not self.drugs[first].own, phrase != key(first)

        return sorted(usable, key=rank)

    def _claim(self, kind: str, named: list[tuple[str, Ingredients]]) -> None:
        claims: dict[str, dict[frozenset[str], Ingredients]] = defaultdict(dict)
        for phrase, ingredients in named:
            if phrase not in self.phrases and (kind == Kind.GENERIC or not self._is_wording(phrase)):
                claims[phrase][frozenset(ingredients)] = ingredients
        for phrase, rivals in claims.items():
            if len(rivals) == 1:
                self.phrases[phrase] = Meaning(kind, *rivals.values())
            else:
                self.phrases[phrase] = Meaning(Kind.CHOICE, tuple(sorted(map(" + ".join, rivals.values()))))

    def _stem(self, phrase: str, trailing: set[str]) -> str:
        words = phrase.split()
        while len(words) > 1 and (words[-1][0].isdigit() or self._kind(words[-1]) in trailing):
            words.pop()
        return phrase if self._is_wording(" ".join(words)) else " ".join(words)

    def _kind(self, word: str) -> str:
        return self.words[word].kind if word in self.words else Kind.UNKNOWN

    def _is_wording(self, phrase: str) -> bool:
        """Whether ordinary directions could hold the phrase."""
        naming = (Kind.UNKNOWN, Kind.MINERAL, Kind.VAGUE, Kind.MAKER)
        return phrase in self.words or all(
            word[0].isdigit() or self._kind(word) not in naming for word in phrase.split()
        )


def _add_published(names: _Names, corpus: Corpus, files: Files) -> dict[str, Ingredients]:
    """Adds the names in RxTerms and DrugBank, and returns what their codes stand for."""
    register, entries = corpus.names, drugbank.read_entries(files)
    listed = rxterms.read_ingredient_names(files)
    by_code = {
        code: names.ingredients(
            [corpus.drugs[register.by_rxcui[code]].name if code in register.by_rxcui else name]
        )
        for code, name in listed.items()
    }
    by_name = {name.lower(): by_code[code] for code, name in listed.items()}
    names.add(Kind.GENERIC, by_name.items())
    names.add(Kind.GENERIC, [(name, (corpus.drugs[i].name,)) for name, i in register.by_name.items()])
    brands = [
        (
            brand,
            tuple(dict.fromkeys(d for part in parts for d in by_name.get(part) or names.ingredients([part]))),
        )
        for brand, parts in rxterms.read_brands(files).items()
        if not any(key(part) in names.phrases for part in brand.split("/")[1:])
    ]
    names.add(Kind.BRAND, brands)
    admitted = {
        code: (corpus.drugs[register.by_drugbank[entry.id]].name,)
        for code, entry in entries.items()
        if entry.id in register.by_drugbank
    }
    synonyms = [(key(name), drug) for code, drug in admitted.items() for name in entries[code].synonyms]
    # An international name may be one letter from the US name; any other such spelling is asked about.
    official = {key(name) for code, name in corpus.atc_names.items() if len(code) == 7}
    safe = set(names.distinct(phrase for phrase, _ in synonyms))
    names.add(Kind.GENERIC, [(phrase, drug) for phrase, drug in synonyms if phrase in official])
    names.add(Kind.RARE, [(phrase, drug) for phrase, drug in synonyms if phrase in safe])
    products = {
        code: tuple(dict.fromkeys(drug for part in parts for drug in by_code[part]))
        for code, parts in rxterms.read_products(files).items()
    }
    return products | by_code | admitted


def _combinations(products: Iterable[Ingredients]) -> list[list[str]]:
    return sorted(map(list, {tuple(sorted(_without_routes(found))) for found in products if len(found) > 1}))


def _without_routes(ingredients: Ingredients) -> Ingredients:
    return tuple(Medicine.parse(label).drug for label in ingredients)


def _abbreviated(phrases: dict[str, Meaning]) -> dict[str, Meaning]:
    spellings = read_abbreviations()
    variants = {
        " ".join(variant): meaning
        for phrase, meaning in phrases.items()
        if phrase.count(" ") < 3
        for variant in product(*[(word, *spellings.get(word, ())) for word in phrase.split()])
    }
    return variants | phrases


def _openings(phrase: str) -> list[str]:
    words = phrase.split()
    return [" ".join(words[:length]) for length in range(1, len(words))]


def _slips(phrase: str) -> set[str]:
    """Two phrases that are one keystroke apart have one of these in common."""
    return {phrase[:i] + phrase[i + 1 :] for i in range(len(phrase) + 1)}
