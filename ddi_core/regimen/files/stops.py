"""Whether an order has ended. What cannot be told for sure counts as current, and so is checked."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser

ENDED = re.compile(
    r"(stopped|discontinued|ceased|completed?|finished|ended|cancell?ed|inactive|deleted|void(ed)?"
    r"|entered in error|not tak(en|ing)|no longer tak(en|ing)|d ?c ?d?)\b|(stop|discontinue)$"
)
# "Stopped, restarted in May" has not ended.
RESUMED = re.compile(r"\b(re ?start|resum|reorder|renew|pending)")
YES = {"yes", "y", "true", "1", "x"}
NO = {"no", "n", "false", "0"}

LONGEST_DATE = 60
TIME_OF_DAY = re.compile(r"[T\s,]+\d\d?:\d\d.*")
YEAR_LAST = re.compile(r"(\d\d?)[/. -]+(\d\d?)[/. -]+\d{2,4}")
# Without a year, or three parts, "90" or "3 May" is no date.
WHOLE_DATE = re.compile(r"\d{4}|\w+\W+\w+\W+\w+")
SERIAL = re.compile(r"(\d{5})([.,]\d+)?")
SERIAL_ORIGIN = date(1899, 12, 30)
# Databases write a day of these years, or an earlier one, for "no date".
PLACEHOLDER_YEAR, EPOCH = 1901, date(1970, 1, 1)
# A date that gives only a month or a year lasts to its end.
LATEST = datetime(9999, 12, 31)


class Stop(NamedTuple):
    skipped: str = ""
    doubt: str = ""


CURRENT = Stop()


@lru_cache(maxsize=1024)
def _words(cell: str) -> str:
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFKC", cell).lower().replace("_", " ")))


def by_status(status: str) -> Stop:
    words = _words(status)
    return Stop(f"Its status is {words}.") if ENDED.match(words) and not RESUMED.search(words) else CURRENT


def by_active_flag(cell: str) -> Stop:
    return Stop("It is marked as not active.") if _words(cell) in NO else by_status(cell)


def by_stopped_flag(cell: str) -> Stop:
    return Stop("It is marked as stopped.") if _words(cell) in YES else by_status(cell)


def day_orders(dates: Iterable[str]) -> tuple[bool, ...]:
    """Whether the day comes first: the one answer that a column's dates allow, or else both."""
    found = [match for cell in dates if (match := YEAR_LAST.match(cell))]
    day_first, month_first = (any(int(match[part]) > 12 for match in found) for part in (1, 2))
    return (day_first,) if day_first != month_first else (True, False)


def by_date(cell: str, today: date, day_first: tuple[bool, ...] = (True, False)) -> Stop:
    """An order is current up to and including its stop date."""
    return _by_day(TIME_OF_DAY.sub("", cell[:LONGEST_DATE]), today, day_first)


@lru_cache(maxsize=65536)
def _by_day(day: str, today: date, day_first: tuple[bool, ...]) -> Stop:
    readings = {_parse(day, first) for first in (day_first if YEAR_LAST.match(day) else [False])}
    passed = {bool(end and end.year > PLACEHOLDER_YEAR and EPOCH != end < today) for end in readings}
    if len(passed) > 1:
        return Stop(
            doubt=f"Its stop date {day} has passed or not, depending on whether the day or the month comes "
            "first, so it was checked as current. Write dates as YYYY-MM-DD."
        )
    if not passed.pop():
        return CURRENT
    return Stop(f"It stopped on {readings.pop() if len(readings) == 1 else day}.")


def _parse(day: str, day_first: bool) -> date | None:
    if serial := SERIAL.fullmatch(day):
        return SERIAL_ORIGIN + timedelta(int(serial[1]))
    if not WHOLE_DATE.search(day):
        return None
    try:
        return parser.parse(day, default=LATEST, dayfirst=day_first, ignoretz=True).date()
    except (ValueError, ArithmeticError):
        return None
