"""The parts of a library that come straight from its corpus. `Library` reads them back."""

import numpy as np

from ddi_core.library.join import Corpus, well_recorded
from ddi_core.library.store import Parts
from ddi_core.sources.own import read_tags


def corpus_parts(corpus: Corpus) -> Parts:
    n = len(corpus.drugs)
    actors, subjects = np.zeros((2, n, len(corpus.rules)), dtype=bool)
    for column, rule in enumerate(corpus.rules):
        actors[rule.actors, column] = subjects[rule.subjects, column] = True
    return {
        "names": [drug.name for drug in corpus.drugs],
        "drugs": corpus.drugs,
        "forms": [
            (*form, entity, corpus.barely_absorbed.get(form, "")) for form, entity in corpus.forms.items()
        ],
        "covered": corpus.covered,
        "well_recorded": well_recorded(corpus.graded),
        "graded": corpus.entity_grades,
        "ruled": corpus.ruled,
        "record_keys": corpus.records["key"],
        "records": corpus.records,
        "notes": corpus.notes,
        "rules": [rule._replace(actors=[], subjects=[]) for rule in corpus.rules],
        "rule_actors": actors,
        "rule_subjects": subjects,
        "classes": corpus.classes,
        "risks": corpus.risks,
        "tags": read_tags(),
        "atc_names": {code: name for code, name in corpus.atc_names.items() if len(code) < 7},
    }


def coverage(corpus: Corpus) -> dict[str, object]:
    """How much the library holds, for the banner and the Sources page."""
    n, records = len(corpus.drugs), corpus.records
    of_drugs = records[(records["first"] < n) & (records["second"] < n)]
    sources = np.array([note.source for note in corpus.notes], dtype=str)[of_drugs["note"]]
    graded = np.array([note.severity > 0 for note in corpus.notes], dtype=bool)[of_drugs["note"]]
    return {
        "drugs": n,
        "covered_drugs": int(corpus.covered.sum()),
        "graded_pairs": int(np.count_nonzero(corpus.graded)) // 2,
        "rules": len(corpus.rules),
        "rule_pairs": int(np.count_nonzero(corpus.ruled)) // 2,
        "pairs_by_source": {
            source: {
                "graded": len(np.unique(of_drugs["key"][(sources == source) & graded])),
                "supporting": len(np.unique(of_drugs["key"][(sources == source) & ~graded])),
            }
            for source in sorted({note.source for note in corpus.notes})
        },
    }
