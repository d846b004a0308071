"""Inputs drawn at random from the library, new for every run."""

import csv
import random
from pathlib import Path

from ddi_core.checker import Checker

DIRECTIONS = ("", "PO daily", "tablet BID", "at night", "q8h PRN")


class Inputs:
    def __init__(self, library: Checker) -> None:
        self.library = library
        # Drugs of our own tables are the ones that people take, and they interact most.
        self.common = [drug.name for drug in library.drugs if drug.own]

    def drugs(self, count: int) -> list[str]:
        return random.sample(self.common, count)

    def lines(self, count: int) -> list[str]:
        return [
            f"{drug} {random.randint(1, 500)} mg {random.choice(DIRECTIONS)}" for drug in self.drugs(count)
        ]

    def smiles(self) -> str:
        return random.choice([drug.smiles for drug in self.library.drugs if drug.own and drug.smiles])

    def export(self, path: Path, rows: int) -> Path:
        """A pharmacy's export: 1 to 15 orders a patient, from 20,000 different strings."""
        strings = [line for _ in range(200) for line in self.lines(100)]
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            writer.writerow(["patient", "medication"])
            patient = 0
            while rows:
                count = min(rows, random.randint(1, 15))
                writer.writerows((f"P{patient}", line) for line in random.sample(strings, count))
                patient, rows = patient + 1, rows - count
        return path
