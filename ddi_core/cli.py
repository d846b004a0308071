"""The `ddi` command. Each command imports what it needs, so that a check starts at once."""

import json
import os
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from ddi_core.checker import Checker, open_library
from ddi_core.errors import DdiError, InputError
from ddi_core.paths import ROOT
from ddi_core.progress import portion
from ddi_core.regimen.check import Report
from ddi_core.regimen.wording import banner, provenance
from ddi_core.terminal import output, results

# Exit codes. 0: every line was accounted for.
INCOMPLETE, FAILED = 1, 2

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

Lines = Annotated[
    list[str] | None, typer.Argument(help="Medicines as you would type them.", show_default=False)
]
File = Annotated[
    Path | None, typer.Option(help="A text, CSV, TSV, xlsx or FHIR file with one patient's list.")
]
Mirror = Annotated[Path | None, typer.Option(help="A folder that holds the public files. Also DDI_MIRROR.")]
TableOrJson = Annotated[Literal["table", "json"], typer.Option("--format")]


@app.callback(invoke_without_command=True)
def dashboard(
    context: typer.Context, port: Annotated[int | None, typer.Option(min=1, max=65535)] = None
) -> None:
    """Check drug-drug interactions. With no command, open the dashboard."""
    if context.invoked_subcommand is None:
        from streamlit.web.cli import main as streamlit

        sys.argv = ["streamlit", "run", str(ROOT / "app.py"), *([f"--server.port={port}"] if port else [])]
        streamlit()


@app.command()
def build(mirror: Mirror = None) -> None:
    """Download the public sources and build the full library."""
    from ddi_core.library.install import install_full

    with output.progress_bar() as progress:
        install_full(mirror, progress)
    results.print_build(_library())


@app.command()
def check(
    lines: Lines = None,
    file: File = None,
    add: Annotated[list[str] | None, typer.Option(help="Show just what starting this would bring.")] = None,
    remove: Annotated[
        list[str] | None, typer.Option(help="Show just what stopping this would change.")
    ] = None,
    form: Annotated[Literal["table", "json", "csv", "html"], typer.Option("--format")] = "table",
) -> None:
    """Check one regimen."""
    library = _library()
    report = _regimen(library, lines, file)
    change = library.change(report, add or (), remove or ()) if add or remove else None
    report = change.after if change else report
    if form == "table":
        results.print_report(report, change)
    elif form == "json":
        _print_json(report.to_dict() | ({"change": change.to_dict()} if change else {}))
    else:
        from ddi_core.export.report import to_csv, to_html

        sys.stdout.write(to_csv(report) if form == "csv" else to_html(report))
    _finish(report)


@app.command()
def substitute(
    drug: Annotated[str, typer.Argument(help="The drug to replace.")],
    lines: Lines = None,
    file: File = None,
    class_name: Annotated[
        str | None, typer.Option("--class", help="A class or ATC code to choose from.")
    ] = None,
    form: TableOrJson = "table",
) -> None:
    """Rank substitutes for one drug of a regimen against the rest of it."""

    library = _library()
    report = _regimen(library, lines, file)
    candidates = library.substitutes(report, drug, class_name)
    if form == "table":
        results.print_substitutes(library, candidates)
    else:
        _print_json(
            {"library": provenance(library), "substitutes": [found.to_dict() for found in candidates]}
        )
    _finish(report)


@app.command()
def explain(
    first: str,
    second: str,
    evidence: Annotated[Literal["graded", "twosides"], typer.Option(help="What is propagated.")] = "graded",
    form: TableOrJson = "table",
) -> None:
    """Show one pair's evidence."""
    explanation = _library().explain(first, second, evidence)
    if form == "table":
        results.print_explanation(explanation)
    else:
        _print_json(explanation.to_dict())


@app.command()
def screen(path: Path, form: Annotated[Literal["csv", "json"], typer.Option("--format")] = "csv") -> None:
    """Check many patients' lists: one row for each finding."""
    from ddi_core.export.screening import write_screening
    from ddi_core.regimen import screen as screens

    library = _library()
    with output.progress_bar() as progress:
        screening = screens.screen(library, path, portion(progress, 0, 0.7))
        write_screening(screening, sys.stdout, form, portion(progress, 0.7, 1))
    output.warn(banner(library), screening.summary)
    if screening.unread or screening.refused:
        raise typer.Exit(INCOMPLETE)


@app.command()
def predict(
    out: Annotated[Path, typer.Option(help="A .parquet or .csv file to write.")],
    novel: Annotated[bool, typer.Option("--novel", help="Only pairs whose verdict is predicted.")] = False,
) -> None:
    """Write every pair's scores and decisions."""
    from ddi_core.export.predictions import write_predictions

    library = _library()
    with output.progress_bar() as progress:
        written = write_predictions(library, out, novel, progress)
    output.warn(banner(library), f"Wrote {written:,} pairs to {out}.")


@app.command()
def molecule(
    smiles: str,
    top: Annotated[int, typer.Option(min=1, help="Partners in the table.")] = 25,
    form: TableOrJson = "table",
) -> None:
    """Score a new molecule, from its SMILES alone, against the whole library."""
    from ddi_core.regimen.explain import plain

    library = _library()
    scored = library.score_molecule(smiles)
    if form == "table":
        results.print_molecule(library, scored, top)
    else:
        _print_json({"library": provenance(library), **plain(scored)})


@app.command()
def evaluate(
    experiment: Literal["zhang", "demirsoy", "library"],
    repeats: Annotated[int | None, typer.Option(min=1, help="Random splits: 50 for zhang, else 5.")] = None,
    mirror: Mirror = None,
    form: TableOrJson = "table",
) -> None:
    """Run a paper's experiments, or measure every model on the library."""
    from ddi_core import experiments

    with output.progress_bar() as progress:
        if experiment == "zhang":
            tables = experiments.zhang(repeats or 50, mirror, progress)
        elif experiment == "demirsoy":
            tables = experiments.demirsoy(repeats or 5, mirror, progress)
        else:
            tables = experiments.library(repeats or 5, progress)
    if form == "table":
        for table in tables:
            output.table(*table)
    else:
        _print_json({"experiment": experiment, "tables": [table._asdict() for table in tables]})


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        stream.reconfigure(encoding="utf-8", errors="replace", newline="")  # type: ignore[union-attr]
    try:
        code = app(prog_name="ddi", standalone_mode=False)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = FAILED
    except Exception as error:
        output.warn(f"No result: {_cause(error)}")
        code = FAILED
    sys.exit(code)


def _cause(error: Exception) -> str:
    if hasattr(error, "format_message"):
        return f"{error.format_message()} See `ddi --help`."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return str(error) if isinstance(error, DdiError) else f"an unexpected {type(error).__name__}: {error}"


def _library() -> Checker:
    with output.progress_bar() as progress:
        return open_library(progress)


def _regimen(library: Checker, lines: list[str] | None, file: Path | None) -> Report:
    listed = []
    if file:
        from ddi_core.regimen.files.regimen import MAX_BYTES, read_regimen

        with file.open("rb") as stream:
            listed = read_regimen(library, stream.read(MAX_BYTES + 1), file.name)
    report = library.check([*listed, *(lines or [])])
    if not report.lines:
        raise InputError("There is nothing to check: name some medicines, or a list with --file.")
    return report


def _finish(report: Report) -> None:
    output.warn(*(f"Not fully checked: {line.text!r}. {line.reason}" for line in report.unread))
    if report.unread:
        raise typer.Exit(INCOMPLETE)


def _print_json(document: object) -> None:
    print(json.dumps(document, indent=1))
