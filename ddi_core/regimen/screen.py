"""Screening a whole export: every patient's findings, as a check of that patient alone would give them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ddi_core.clinical import Line, Medicine, Verdict
from ddi_core.errors import InputError
from ddi_core.library.library import Library
from ddi_core.progress import Progress, silent
from ddi_core.regimen import rows
from ddi_core.regimen.check import MAX_DRUGS, pair_up
from ddi_core.regimen.files.formats import read_orders
from ddi_core.regimen.files.orders import Order, read_order
from ddi_core.regimen.findings import describe
from ddi_core.regimen.overlaps import find_additive_risks, find_duplicates
from ddi_core.regimen.verdicts import VERDICTS, Places, judge, judge_pairs
from ddi_core.regimen.wording import count

if TYPE_CHECKING:
    from ddi_core.checker import Checker

ROWS_A_BATCH = 10_000
REMEMBERED = 300_000  # encoded rows; this bounds the memory that a varied export takes
MAX_UNPACKED = 1_000_000_000
MAX_COMPRESSION = 200
NO_PATIENT = "Its row names no patient, so it was checked against nothing."

Product = tuple[Medicine, ...]
Encode = Callable[[rows.Row], str]


class Reading(NamedTuple):
    """What one order was read as."""

    products: list[Product]
    unread: list[Line]


class Regimen(NamedTuple):
    patient: str
    products: list[Product]
    unread: list[Line]

    @property
    def drugs(self) -> int:
        return len(set(chain.from_iterable(self.products)))


@dataclass(frozen=True)
class Screening:
    library: Library
    regimens: list[Regimen]  # in the file's order; orders without a patient come under a blank one
    orders: int
    skipped: int
    unread: int  # lines
    refused: int  # patients with too many drugs

    @property
    def summary(self) -> str:
        patients = sum(bool(regimen.patient) for regimen in self.regimens)
        refused = f" {count(self.refused, 'patient')} not checked: over {MAX_DRUGS} drugs." * bool(
            self.refused
        )
        return (
            f"{count(self.orders, 'row')} of {count(patients, 'patient')}: {self.skipped:,} skipped "
            f"(stopped, or not a drug), {count(self.unread, 'line')} not fully read.{refused}"
        )

    def findings(self, encode: Encode, progress: Progress = silent) -> Iterator[tuple[str, list[str]]]:
        """Each patient with their encoded rows. A row that recurs is described and encoded once."""
        pairs, overlaps = _PairRows(self.library, self.regimens, encode), _OverlapRows(self.library, encode)
        done = 0
        for batch in _batches(self.regimens):
            progress("Checking patients", done / len(self.regimens))
            done += len(batch)
            checked = [[] if _too_many(regimen) else regimen.products for regimen in batch]
            for regimen, products, found in zip(batch, checked, pairs.of(checked), strict=True):
                found += overlaps.of(products)
                found += [encode(rows.line_row(line)) for line in regimen.unread]
                if regimen.products and not products:
                    found.append(encode(rows.refusal_row(regimen.drugs)))
                yield regimen.patient, found
        progress("Checking patients", 1)


def screen(library: "Checker", path: Path, progress: Progress = silent) -> Screening:
    """Read the export. Whatever can go wrong with the file does so here, before any row is written."""
    try:
        with path.open("rb") as stream:
            size = path.stat().st_size
            orders = read_orders(library.reader, stream, min(MAX_COMPRESSION * size, MAX_UNPACKED))
            return _gather(library, orders, lambda: progress("Reading the export", stream.tell() / size))
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or 'it is not a plain file'}.") from error
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from error


def _gather(library: "Checker", orders: Iterable[Order], tick: Callable[[], None]) -> Screening:
    @cache
    def read(*all_but_patient: Any) -> Reading:
        lines = read_order(library.reader, Order("", *all_but_patient))
        return Reading([line.medicines for line in lines if line.medicines], [x for x in lines if x.unread])

    regimens: dict[str, Regimen] = {}
    nobodys = []
    total = skipped = 0
    for total, order in enumerate(orders, 1):
        if total % ROWS_A_BATCH == 0:
            tick()
        if order.patient and order.patient not in regimens:
            regimens[order.patient] = Regimen(order.patient, [], [])
        if order.skipped:
            skipped += 1
        elif order.patient:
            reading, regimen = read(*order[1:]), regimens[order.patient]
            regimen.products.extend(reading.products)
            regimen.unread.extend(reading.unread)
            skipped += not any(reading)
        else:
            nobodys.append(order._replace(unreadable=order.unreadable or NO_PATIENT))
    if not regimens:
        raise InputError(
            'No patient was found. An export needs rows under a header that has a patient column ("patient", '
            '"patient id", "MRN") and a drug column. For one regimen, use `ddi check`.'
        )
    if nobodys:
        regimens[""] = Regimen("", [], [line for order in nobodys for line in read(*order[1:]).unread])
    found = list(regimens.values())
    unread = sum(len(regimen.unread) for regimen in found)
    return Screening(library, found, total, skipped, unread, sum(map(_too_many, found)))


def _too_many(regimen: Regimen) -> bool:
    return regimen.drugs > MAX_DRUGS


def _batches(regimens: list[Regimen]) -> Iterator[list[Regimen]]:
    start = size = 0
    for end, regimen in enumerate(regimens, 1):
        size += len(regimen.products)
        if size >= ROWS_A_BATCH or end == len(regimens):
            yield regimens[start:end]
            start, size = end, 0


class _PairRows:
    """Judges all the pairs of many regimens in one call."""

    def __init__(self, library: Library, regimens: list[Regimen], encode: Encode) -> None:
        self.library, self.encode = library, encode
        products = set(chain.from_iterable(regimen.products for regimen in regimens))
        self.medicines = sorted(set(chain.from_iterable(products)), key=str)
        self.numbers = {medicine: number for number, medicine in enumerate(self.medicines)}
        self.places = Places.of(library, self.medicines)
        self.encoded: dict[int, str] = {}

    def of(self, regimens: list[list[Product]]) -> list[list[str]]:
        """The rows of each regimen, worst first."""
        owners, firsts, seconds = self._pairs(regimens)
        judged = judge(self.library, self.places.take(firsts), self.places.take(seconds))
        found = np.flatnonzero(judged.verdict != VERDICTS.index(Verdict.NONE))
        keys = -judged.probability, judged.verdict, -judged.severity, owners
        found = found[np.lexsort([key[found] for key in keys])]
        encoded = self._encoded((firsts[found] * len(self.medicines) + seconds[found]).tolist())
        bounds = np.searchsorted(owners[found], np.arange(len(regimens) + 1)).tolist()
        return [encoded[start:end] for start, end in pairwise(bounds)]

    def _pairs(self, regimens: list[list[Product]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For every pair that can alert, its regimen and the numbers of its two medicines."""
        numbers: list[int] = []
        positions: list[tuple[int, int]] = []
        starts, sizes = [], []
        for products in regimens:
            medicines, pairs = pair_up(products)
            starts.append(len(numbers))
            sizes.append(len(pairs))
            numbers += map(self.numbers.__getitem__, medicines)
            positions += pairs
        owners = np.repeat(np.arange(len(regimens)), sizes)
        local = np.fromiter(chain.from_iterable(positions), np.intp).reshape(-1, 2).T
        firsts, seconds = np.array(numbers, dtype=np.intp)[local + np.array(starts)[owners]]
        return owners, firsts, seconds

    def _encoded(self, keys: list[int]) -> list[str]:
        if len(self.encoded) > REMEMBERED:
            self.encoded.clear()
        new = np.fromiter({key for key in keys if key not in self.encoded}, np.intp)
        numbers = {str(medicine): number for medicine, number in self.numbers.items()}
        for pair in judge_pairs(self.library, self.medicines, *np.divmod(new, len(self.medicines) or 1)):
            key = numbers[pair.a] * len(numbers) + numbers[pair.b]
            self.encoded[key] = self.encode(rows.pair_row(describe(self.library, pair)))
        return [self.encoded[key] for key in keys]


class _OverlapRows:
    """Looks for duplicates and additive risks among only those products that have something in common."""

    def __init__(self, library: Library, encode: Encode) -> None:
        self.library = library
        self.risks = [set(chain.from_iterable(risk.groups)) for risk in library.risks]
        self.traits = cache(self._traits)
        self.duplicates = lru_cache(REMEMBERED)(
            lambda products: [encode(rows.duplicate_row(x)) for x in find_duplicates(library, products)]
        )
        encoded_risk = lru_cache(REMEMBERED)(lambda risk: encode(rows.additive_row(risk)))
        self.additive = lambda products: list(map(encoded_risk, find_additive_risks(library, products)))

    def of(self, products: list[Product]) -> list[str]:
        holders: dict[Hashable, list[int]] = defaultdict(list)
        for position, product in enumerate(products):
            for trait in self.traits(product):
                holders[trait].append(position)
        alike: set[int] = set()
        adding: set[int] = set()
        for trait, positions in holders.items():
            if len(positions) > 1:
                (adding if isinstance(trait, int) else alike).update(positions)
        found = self.duplicates(tuple(sorted(products[position] for position in alike))) if alike else []
        return found + self.additive([products[position] for position in adding]) if adding else found

    def _traits(self, product: Product) -> set[Hashable]:
        """Its ingredients and their classes by name, and its additive risks by number."""
        drugs = {medicine.drug for medicine in product}
        positions = {self.library.index[drug] for drug in drugs}
        classes = (name for drug in drugs for name in self.library.peer_classes.get(drug, ()))
        return {*drugs, *classes, *(number for number, risk in enumerate(self.risks) if risk & positions)}
