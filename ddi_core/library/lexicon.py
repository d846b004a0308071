"""The parts of a library that the line reader uses: every name, code and word, and what each means."""

from itertools import product

from ddi_core.library.join import Corpus
from ddi_core.library.phrasebook import Ingredients, Meaning, Phrasebook, without_routes
from ddi_core.library.spelling import key
from ddi_core.library.store import Parts
from ddi_core.sources import drugbank, own, pharmgkb, rxterms
from ddi_core.sources.catalogue import Files
from ddi_core.sources.moieties import Moieties
from ddi_core.sources.words import Kind, Word, read_abbreviations, read_aliases, read_words

LISTS = (Kind.SUFFIX, Kind.FOOD, Kind.ENDING)
ALLERGY_TREATMENTS = ("R01", "R03", "R06", "H02", "S01G", "C01CA24")  # ATC
LONGEST_WORDLIKE = 5  # letters: Muse, Rid and Align are brands
LONGEST_ABBREVIATED = 3  # words


def build_lexicon(corpus: Corpus, files: Files) -> Parts:
    words = read_words()
    book = Phrasebook(corpus.names, _word_meanings(words, corpus.names.moieties))
    _add_own(book, corpus)
    ours = set(book.names)
    codes: dict[str, Ingredients] = {
        code: (drug.name,) for drug in corpus.drugs for code in drug.drugbank + drug.rxcui
    }
    brands = rxterms.read_brands(files)
    if files:
        codes = _add_rxterms(book, files, brands) | _add_drugbank(book, corpus, files) | codes
    book.add_pack_names()
    products = [*codes.values(), *map(book.ingredients, brands.values())]
    products += [found for kind, found in book.names.values() if kind in (Kind.BRAND, Kind.RARE)]
    combinations = sorted({tuple(sorted(without_routes(found))) for found in products if len(found) > 1})
    book.add_doubtful(pharmgkb.read_brands(files), {drug for drugs in combinations for drug in drugs})
    book.doubt_namesakes(book.names.keys() - ours)

    names = book.essential()
    phrases = _with_abbreviations(names | book.words)
    meanings = {meaning: number for number, meaning in enumerate(dict.fromkeys(phrases.values()))}
    return {
        "lexicon": {
            "phrases": {phrase: meanings[meaning] for phrase, meaning in phrases.items()},
            "meanings": list(meanings),
            "openings": sorted({opening for phrase in phrases for opening in _openings(phrase)}),
            "shadowed": {phrase: names[phrase] for phrase in sorted(names.keys() & book.words.keys())},
            "combinations": combinations,
            "absorption": {str(medicine): form.absorption for medicine, form in own.read_forms().items()},
            "allergy_treatments": [
                drug.name for drug in corpus.drugs if any(c.startswith(ALLERGY_TREATMENTS) for c in drug.atc)
            ],
            **{kind: [word.text for word in words if word.kind == kind] for kind in LISTS},
        },
        "codes": {code: "|".join(ingredients) for code, ingredients in codes.items()},
        "spellings": book.spellings(),
    }


def _word_meanings(words: list[Word], moieties: Moieties) -> dict[str, Meaning]:
    return (
        {salt: Meaning(Kind.SALT) for salt in sorted(moieties.salts)}
        | {mineral: Meaning(Kind.MINERAL) for mineral in sorted(moieties.minerals)}
        | {key(text) or text: Meaning(kind, value) for text, kind, value in words if kind not in LISTS}
    )


def _add_own(book: Phrasebook, corpus: Corpus) -> None:
    products = own.read_products(book.drugs)
    book.add(Kind.GENERIC, [(drug.name, (drug.name,)) for drug in corpus.drugs])
    book.add(Kind.BRAND, [(name, tuple(map(str, medicines))) for name, medicines in products.items()])
    book.add(Kind.GENERIC, [(name, (drug.name,)) for drug in corpus.drugs for name in drug.synonyms])
    book.add(Kind.BRAND, [(name, (drug.name,)) for drug in corpus.drugs for name in drug.brands])
    book.add(Kind.GENERIC, [(name, (drug,)) for name, drug in read_aliases().items()])
    book.add_listed()
    book.add(Kind.GENERIC, [(name, (corpus.drugs[i].name,)) for name, i in corpus.names.by_name.items()])


def _add_rxterms(book: Phrasebook, files: Files, brands: dict[str, list[str]]) -> dict[str, Ingredients]:
    """Returns what each RxCUI stands for."""
    register, names = book.register, rxterms.read_ingredient_names(files)
    joined = {code: register.drugs[position].name for code, position in register.by_rxcui.items()}
    by_code = {
        code: (joined[code],) if code in joined else book.ingredients([name]) for code, name in names.items()
    }
    book.add(Kind.GENERIC, [(name, by_code[code]) for code, name in names.items()])
    named = [
        (brand, book.ingredients(ingredients))
        for brand, ingredients in brands.items()
        # The reader puts "amlodipine/benazepril" together by itself.
        if not book.is_wording(key(brand))
        and not any(key(part) in book.names for part in brand.split("/")[1:])
    ]
    book.add(Kind.BRAND, [(brand, found) for brand, found in named if len(brand) > LONGEST_WORDLIKE])
    book.add(Kind.RARE, named)
    return by_code | {
        code: tuple(dict.fromkeys(drug for ingredient in ingredients for drug in by_code[ingredient]))
        for code, ingredients in rxterms.read_products(files).items()
    }


def _add_drugbank(book: Phrasebook, corpus: Corpus, files: Files) -> dict[str, Ingredients]:
    """Returns what each DrugBank id stands for, merged ids included."""
    entries, positions = drugbank.read_entries(files), corpus.names.by_drugbank
    codes: dict[str, Ingredients] = {
        code: (corpus.drugs[positions[entry.id]].name,)
        for code, entry in entries.items()
        if entry.id in positions
    }
    synonyms = [(key(name), drug) for code, drug in codes.items() for name in entries[code].synonyms]
    # An international name may be one letter from the US name; any other such spelling is asked about.
    international = {key(name) for name in corpus.atc_names.values()}
    distinct = set(book.distinct(phrase for phrase, _ in synonyms))
    book.add(Kind.GENERIC, [(phrase, drug) for phrase, drug in synonyms if phrase in international])
    book.add(Kind.RARE, [(phrase, drug) for phrase, drug in synonyms if phrase in distinct])
    return codes


def _with_abbreviations(phrases: dict[str, Meaning]) -> dict[str, Meaning]:
    spellings = read_abbreviations()
    variants = {
        " ".join(variant): meaning
        for phrase, meaning in phrases.items()
        if len(words := phrase.split()) <= LONGEST_ABBREVIATED
        for variant in product(*[(word, *spellings.get(word, ())) for word in words])
    }
    return variants | phrases


def _openings(phrase: str) -> list[str]:
    words = phrase.split()
    return [" ".join(words[:length]) for length in range(1, len(words))]
