"""Reading the tab-separated tables in data/, so that a bad row can be named by its file and line."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from ddi_core.clinical import Severity
from ddi_core.errors import SourceError

SEVERITIES = {severity.name.lower(): severity for severity in Severity if severity}


@dataclass(frozen=True)
class Row:
    file: str
    line: int
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells[column]

    def error(self, cause: str) -> SourceError:
        return SourceError(f"{self.file}, line {self.line}: {cause}")

    def required(self, column: str) -> str:
        if not self[column]:
            raise self.error(f"{column} is empty")
        return self[column]

    def items(self, column: str) -> tuple[str, ...]:
        return tuple(item.strip() for item in self[column].split(";") if item.strip())

    def choice(self, column: str, allowed: Collection[str]) -> str:
        word = self[column].lower()
        if word not in allowed:
            raise self.error(f"{column} is {self[column]!r}; expected one of {', '.join(allowed)}")
        return word

    def severity(self, column: str = "severity") -> Severity:
        return SEVERITIES[self.choice(column, SEVERITIES)]


def read_rows(path: Path, columns: Sequence[str]) -> list[Row]:
    """The rows under the header, which must name `columns`. Comments and empty rows are passed over."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise SourceError(f"{path.name} cannot be read as UTF-8 text: {error}") from error
    lines = [
        (number, [_unquoted(cell.strip()) for cell in line.rstrip().split("\t")])
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and not line.lstrip('"').startswith("#")
    ]
    start, header = lines[0] if lines else (1, [])
    header = [name.lower() for name in header]
    if missing := [column for column in columns if column not in header]:
        cause = f"the header lacks {', '.join(missing)} (columns are separated by tabs)"
        raise Row(path.name, start, {}).error(cause)
    rows = []
    for number, cells in lines[1:]:
        row = Row(path.name, number, dict.fromkeys(header, "") | dict(zip(header, cells, strict=False)))
        if len(cells) > len(header):
            raise row.error(f"{len(cells)} cells under a header of {len(header)}")
        rows.append(row)
    return rows


def _unquoted(cell: str) -> str:
    """Spreadsheets quote a cell that holds punctuation when they save a table."""
    return cell[1:-1].replace('""', '"') if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell
