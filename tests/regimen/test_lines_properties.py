from string import ascii_lowercase

from hypothesis import given
from hypothesis import strategies as st

from ddi_core.clinical import Status
from ddi_core.sources.words import read_words

NAMES = ["warfarin", "Lipitor", "Tylenol", "Bactrim", "valproic acid", "digoxin", "sertraline", "amiodarone"]
DOSES = ["", "5 mg", "0.25mg PO daily", "1,000 mcg b.i.d.", "10 mg take one tablet at night with food"]
WORDS = [word.text for word in read_words() if word.kind != "prose"]

pieces = st.one_of(*map(st.sampled_from, (NAMES, DOSES, WORDS, ",;:()/+.")), st.text(max_size=4))
lines = st.lists(pieces, max_size=10).map(" ".join)


def readings(reader, text):
    return [(line.status, line.medicines) for line in reader.read(text)]


@given(st.lists(lines, max_size=6))
def test_any_text_is_accounted_for(library, texts):
    text = "\n".join(texts)
    found = library.reader.read(text)
    assert len(found) >= sum(any(letter.isalnum() for letter in line) for line in text.splitlines())
    for line in found:
        assert line.status is Status.MATCHED or line.reason
        assert bool(line.medicines) == (line.status is Status.MATCHED) or line.status is Status.AMBIGUOUS
        assert all(medicine.drug in library.index for medicine in line.medicines)
        assert not any(read.unread for option in line.suggestions for read in library.reader.read(option))


@given(st.sampled_from(NAMES), st.sampled_from(DOSES), st.sampled_from(["  ", "\t", "\u00a0"]), st.booleans())
def test_case_spacing_and_dose_change_nothing(library, name, dose, space, upper):
    text = f"- {name} {dose} ".replace(" ", space)
    assert readings(library.reader, text.upper() if upper else text) == readings(library.reader, name)


@given(
    st.permutations(NAMES), st.sampled_from(DOSES), st.sampled_from([", ", "; ", " + ", " and ", " ", "\n"])
)
def test_a_list_reads_as_its_entries(library, names, dose, separator):
    text = separator.join(f"{name} {dose}" for name in names)
    assert readings(library.reader, text) == [
        found for name in names for found in readings(library.reader, name)
    ]


@given(st.sampled_from(NAMES), st.integers(0, 20), st.sampled_from(["", *ascii_lowercase]), st.booleans())
def test_a_slip_is_never_silently_a_drug(library, name, place, letter, replaces):
    place %= len(name)
    slip = name.lower()[:place] + letter + name.lower()[place + replaces :]
    if slip not in library.reader.lexicon.phrases:
        for text in (f"{slip} 5 mg", f"metformin take one daily with {slip}"):
            assert any(line.unread for line in library.reader.read(text)), text
