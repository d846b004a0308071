"""Screening a whole export: every patient's findings, as a check of that patient alone would give them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ddi_core.clinical import Line
from ddi_core.errors import InputError
from ddi_core.library.library import Library
from ddi_core.progress import Progress, silent
from ddi_core.regimen import rows
from ddi_core.regimen.batches import OverlapRows, PairRows, Product, Spelling
from ddi_core.regimen.check import MAX_DRUGS
from ddi_core.regimen.files.formats import read_orders
from ddi_core.regimen.files.orders import Order, read_order
from ddi_core.regimen.wording import count

if TYPE_CHECKING:
    from ddi_core.checker import Checker

ROWS_A_BATCH = 10_000
MAX_UNPACKED = 1_000_000_000
MAX_COMPRESSION = 200
NO_PATIENT = "Its row names no patient, so it was checked against nothing."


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

    def findings(self, spelling: Spelling, progress: Progress = silent) -> Iterator[tuple[str, list[str]]]:
        """Each patient who has findings, with the text of their rows."""
        held = set(chain.from_iterable(regimen.products for regimen in self.regimens))
        pairs = PairRows(self.library, set(chain.from_iterable(held)), spelling)
        overlaps = OverlapRows(self.library, spelling)
        done = 0
        for batch in _batches(self.regimens):
            progress("Checking patients", done / len(self.regimens))
            done += len(batch)
            checked = [[] if _too_many(regimen) else regimen.products for regimen in batch]
            for regimen, products, found in zip(batch, checked, pairs.of(checked), strict=True):
                found += overlaps.of(products)
                found += [spelling.fields(rows.line_row(line)) for line in regimen.unread]
                if regimen.products and not products:
                    found.append(spelling.fields(rows.refusal_row(regimen.drugs)))
                if found:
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


def _gather(library: "Checker", orders: Iterable[Order], tick: Callable[[], object]) -> Screening:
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
