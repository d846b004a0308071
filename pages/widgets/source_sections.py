"""The Sources page's tabs."""

from collections import defaultdict

from ddi_core.clinical import MODEL_LABELLED
from ddi_core.similarity.registry import SIMILARITIES
from ddi_core.sources.catalogue import library_sources
from pages.widgets import markup, session, tables

UNJOINED_SHOWN = 200


def publishers() -> None:
    """The built-in library lists the full one's sources too: their terms matter before installing."""
    library = session.library()
    files = library.about["sources"] or [source._asdict() for source in library_sources()]
    gives = defaultdict(list)
    for file in files:
        status = "Used" if library.is_full else "Absent"
        status = "Download failed" if file["file"] in library.about["missing"] else status
        gives[file["publisher"], file["release"], file["licence"], status].append(file["gives"])
    gives = {
        (f"This project's tables ({MODEL_LABELLED})", library.about["built"], "the project's", "Used"): [
            "drugs, classes and rules with consequence, mechanism and action"
        ]
    } | gives
    rows = [
        {
            "Publisher": name,
            "Gives": "; ".join(dict.fromkeys(what)),
            "Release": date,
            "Licence": terms,
            "Status": status,
        }
        for (name, date, terms, status), what in gives.items()
    ]
    markup.show("publishers.html", library=library)
    tables.plain(
        rows,
        "sources",
        "Publishers",
        "Dates and licences are as best known, and the publisher's terms decide. "
        "Many files come from third-party copies, pinned by hash. None is redistributed.",
    )


def coverage() -> None:
    library = session.library()
    held, present = library.about["coverage"], library.document("similarities")
    rows = [
        {"Source": source, "Graded pairs": counts["graded"], "Supporting pairs": counts["supporting"]}
        for source, counts in held["pairs_by_source"].items()
    ]
    rows.append(
        {
            "Source": f"Project rules ({MODEL_LABELLED})",
            "Graded pairs": held["rule_pairs"],
            "Supporting pairs": 0,
        }
    )
    tables.plain(rows, "pairs-by-source", "Pairs", "Sources overlap. Supporting evidence sets no verdict.")
    rows = [
        {
            "Similarity": source.label,
            "Method": source.method,
            "Drugs": present[key]["drugs"] if key in present else "absent",
            "From our tables": present[key]["filled"] if key in present else "",
        }
        for key, source in SIMILARITIES.items()
    ]
    tables.plain(rows, "similarity-coverage", "Similarities", f"Of the library's {held['drugs']:,} drugs.")
    unjoined = {
        SIMILARITIES[source].label if source in SIMILARITIES else source: names
        for source, names in library.document("unjoined").items()
        if names
    }
    markup.show("unjoined.html", unjoined=unjoined, shown=UNJOINED_SHOWN)
    if unjoined:
        tables.download(
            lambda: [
                {"source": source, "name": name} for source, names in unjoined.items() for name in names
            ],
            "not-joined",
        )


def limits() -> None:
    markup.show("limits.html", key="limits", library=session.library())
