"""Text, tables and progress on a terminal. What a user typed is never read as markup or control codes."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

from ddi_core.progress import Progress


def say(*lines: str) -> None:
    for line in lines:
        print(_printable(line))


def warn(*lines: str) -> None:
    for line in lines:
        print(_printable(line), file=sys.stderr)


def table(title: str, rows: Iterable[Mapping[str, Any]], note: str = "") -> None:
    """Columns are padded, never cut: a name cut short could be another drug's."""
    rows = list(rows)
    if not rows:
        return
    columns = list({column: None for row in rows for column in row})
    cells = [columns, *([_cell(row.get(column)) for column in columns] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    say("", title, *("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells), *filter(None, [note]))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal, a line for each step elsewhere, and nothing until there is work to report."""
    with ExitStack() as stack:
        shown: dict[str, Any] = {}

        def log(step: str, share: float) -> None:
            if shown.get("step") != step:
                shown["step"] = step
                warn(f"{share:4.0%} {step}")

        def draw(step: str, share: float) -> None:
            if not shown:
                from rich import console, progress

                bar = progress.Progress(
                    console=console.Console(stderr=True), redirect_stdout=False, transient=True
                )
                shown.update(bar=stack.enter_context(bar), task=bar.add_task(step, total=1))
            shown["bar"].update(shown["task"], description=step, completed=share)

        yield draw if sys.stderr.isatty() else log


def _cell(value: Any) -> str:
    return "" if value is None else f"{value:.4g}" if isinstance(value, float) else str(value)


def _printable(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)
