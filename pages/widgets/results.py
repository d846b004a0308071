"""What the Regimen page says about a checked list."""

from datetime import date
from functools import partial
from urllib.parse import quote_plus

import streamlit as st

from ddi_core.clinical import Medicine
from ddi_core.export.report import to_csv, to_html, to_json
from ddi_core.figures.palette import mark
from ddi_core.regimen import decisions
from ddi_core.regimen.check import Report, check_lines
from ddi_core.regimen.findings import describe
from pages.widgets import editing, markup, session, tables

CARDS = 40
MATRIX_DRUGS = 30  # a larger matrix no longer fits the page, and is drawn only on request
FORMATS = {
    "Report to print": (to_html, "html", "text/html"),
    "CSV": (to_csv, "csv", "text/csv"),
    "JSON": (to_json, "json", "application/json"),
}


def summary(report: Report) -> None:
    step, before = session.last_step() or ("", [])
    change = decisions.compare(check_lines(report.library, before), report) if step else None
    actions = {"remove": editing.remove, "confirm": editing.confirm, "undo": editing.undo}
    markup.show("summary.html", key="summary", actions=actions, report=report, step=step, change=change)


def findings(report: Report) -> None:
    markup.show(
        "findings.html",
        key="findings",
        actions={"substitute": partial(_substitutes, report)},
        report=report,
        describe=partial(describe, report.library),
        cards=CARDS,
    )


def matrix(report: Report) -> None:
    if len(report.medicines) <= MATRIX_DRUGS:
        st.subheader("Pair matrix", anchor=False)
        _matrix(report)
        return
    with st.expander("Pair matrix", key="large-matrix", on_change="rerun") as expander:
        if expander.open:
            _matrix(report)


def _matrix(report: Report) -> None:
    labels = [str(medicine) for medicine in report.medicines]
    marks = {(pair.a, pair.b): mark(pair.verdict, pair.severity) for pair in report.pairs}
    quoted = {label: quote_plus(label) for label in labels}
    markup.show("matrix.html", key="matrix", labels=labels, marks=marks, quoted=quoted)


def every_pair(report: Report) -> None:
    with st.expander(
        "Every pair, with its sources and scores", key="every-pair", on_change="rerun"
    ) as expander:
        if expander.open:
            library = session.library()
            rows = [
                tables.pair_row(library, pair) | {"Sources": describe(library, pair).sources}
                for pair in report.pairs
            ]
            tables.show_pairs(rows, report.pairs, "pairs")


def downloads(report: Report) -> None:
    with st.container(horizontal=True):
        for label, (write, suffix, kind) in FORMATS.items():
            name = f"interactions-{date.today()}.{suffix}"
            st.download_button(
                label, partial(write, report), name, kind, on_click="ignore", icon=":material/download:"
            )


@st.dialog("Substitutes", width="large")
def _substitutes(report: Report, label: str) -> None:
    def swap(candidate: str) -> None:
        lines = [*decisions.without(report, medicine), editing.matched(Medicine.parse(candidate))]
        session.set_lines(lines, f"Replaced {medicine} with {candidate}")
        st.rerun()

    library, medicine = session.library(), Medicine.parse(label)
    peers = library.peer_classes.get(medicine.drug, [])
    names = [*peers, *sorted(set(library.classes) - set(peers), key=str.lower)]
    names += [drug_class.name for drug_class in library.atc_classes.values()]
    usual = decisions.usual_class(library, medicine.drug)
    index = names.index(usual) if usual else None
    name = st.selectbox(f"Replace {medicine} with a member of", names, index, filter_mode="contains")
    if name:
        st.caption(
            "Ranked against the rest of the list, the least flagged first. "
            "Whether a candidate suits the patient, and at what dose, is not judged."
        )
        candidates = decisions.substitutes(report, medicine, name)
        markup.show(
            "substitutes.html",
            key="substitutes",
            actions={"swap": swap},
            candidates=candidates,
            library=library,
        )
