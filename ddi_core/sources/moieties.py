"""Folding salts, esters and prodrugs into their active moiety, by name."""

from pathlib import Path

from ddi_core.paths import DATA
from ddi_core.sources.own import keyed
from ddi_core.sources.tables import read_rows


class Moieties:
    def __init__(self, folder: Path = DATA) -> None:
        rows = read_rows(folder / "salts.tsv", ("word", "kind"))
        kinds = {row.required("word").lower(): row.choice("kind", ("salt", "mineral")) for row in rows}
        self.salts = set(kinds)
        self.minerals = {word for word, kind in kinds.items() if kind == "mineral"}
        listed = keyed(read_rows(folder / "moieties.tsv", ("name", "moiety", "reason")), "name", lower=True)
        self.listed = {name: row.items("moiety") or (name,) for name, row in listed.items()}

    def stems(self, name: str) -> list[str]:
        """The name, then what is left as each closing salt word is dropped. A mineral keeps its salt."""
        words = name.lower().split()
        stems = [" ".join(words)]
        while len(words) > 1 and words.pop() in self.salts and " ".join(words) not in self.minerals:
            stems.append(" ".join(words))
        return stems
