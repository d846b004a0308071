"""The drugs' proteins, and what follows from them: sequences, pathways and network distance."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from ddi_core.clinical import Drug
from ddi_core.progress import Progress
from ddi_core.similarity import measures
from ddi_core.similarity.alignment import sequence_similarity
from ddi_core.similarity.network import closeness
from ddi_core.similarity.profile import Profile
from ddi_core.similarity.roles import Link
from ddi_core.sources import biogrid, ctd, hgnc, own, proteins
from ddi_core.sources.catalogue import Files

ALIGNED = ("target", "enzyme")


class Proteins:
    """A protein goes by its gene symbol, which is how DrugBank's links and our own tables meet."""

    def __init__(self, drugs: Sequence[Drug], files: Files, cache: Path, progress: Progress) -> None:
        self._files, self._cache, self._progress = files, cache, progress
        self._symbols = hgnc.read_symbols(files) if hgnc.UNIPROT in files else {}
        self._described = proteins.read_sequences(files)
        self._sequences = {self._name(code): protein.sequence for code, protein in self._described.items()}
        self.links = _own_links(drugs)
        position = {code: i for i, drug in enumerate(drugs) for code in drug.drugbank}
        for link in proteins.read_links(files) if proteins.LINKS in files else ():
            if link.drugbank in position:
                ties = (Link(self._name(link.uniprot), link.kind, action) for action in link.actions or [""])
                self.links[position[link.drugbank]].update(ties)

    def profile(self, kind: str) -> Profile:
        """Each drug's proteins of one kind. One with no sequence is unjoined, and matches only itself."""

        def named(own: bool) -> list[set[str]]:
            return [
                {link.protein for link in ties if (link.kind, link.own) == (kind, own)} for ties in self.links
            ]

        profile = Profile.of(named(own=False), named(own=True))
        return profile._replace(
            unjoined=sorted(set(profile.terms) - set(self._sequences)) if self._sequences else []
        )

    def by_sequence(self, profile: Profile) -> np.ndarray:
        """The mean sequence similarity over protein pairs. With no sequences, Tanimoto of the proteins."""
        if not self._sequences:
            return measures.tanimoto(profile.matrix)
        row_of, aligned = self._alignments
        columns = [column for column, name in enumerate(profile.terms) if name in row_of]
        rows = [row_of[profile.terms[column]] for column in columns]
        between = np.eye(len(profile.terms), dtype=np.float32)
        between[np.ix_(columns, columns)] = aligned[np.ix_(rows, rows)]
        return measures.mean_over_pairs(profile.matrix, between)

    def pathways(self) -> Profile:
        pathways = ctd.read_pathways(self._files) if ctd.PATHWAYS in self._files else {}
        return Profile.of(
            [{pathway for name in names for pathway in pathways.get(name, ())} for names in self._acted_on],
            unjoined=self._missing_from(pathways),
        )

    def in_network(self) -> Profile:
        genes = self._network[1]
        return Profile.of(
            [names & genes.keys() for names in self._acted_on], unjoined=self._missing_from(genes)
        )

    def by_distance(self, profile: Profile) -> np.ndarray:
        edges, genes = self._network
        return measures.mean_over_pairs(
            profile.matrix, closeness(edges, [genes[name] for name in profile.terms])
        )

    @cached_property
    def _acted_on(self) -> list[set[str]]:
        """Each drug's targets and enzymes."""
        targets, enzymes = (self.profile(kind) for kind in ALIGNED)
        return [{*targets.terms_of(drug), *enzymes.terms_of(drug)} for drug in range(len(self.links))]

    @cached_property
    def _alignments(self) -> tuple[dict[str, int], np.ndarray]:
        names = sorted(set().union(*self._acted_on) & self._sequences.keys())
        aligned = sequence_similarity([self._sequences[name] for name in names], self._cache, self._progress)
        return {name: row for row, name in enumerate(names)}, aligned

    @cached_property
    def _network(self) -> tuple[np.ndarray, dict[str, int]]:
        """BioGRID's edges, and the Entrez ids of the genes among them."""
        if not {biogrid.INTERACTIONS, hgnc.ENTREZ} <= self._files.keys():
            return np.zeros((0, 2), int), {}
        edges = biogrid.read_interactions(self._files)
        present = set(np.unique(edges).tolist())
        return edges, {
            name: gene for name, gene in hgnc.read_entrez_ids(self._files).items() if gene in present
        }

    def _missing_from(self, known: Iterable[str]) -> set[str]:
        return set().union(*self._acted_on).difference(known) if known else set()

    def _name(self, uniprot: str) -> str:
        name = self._described[uniprot].name if uniprot in self._described else ""
        return self._symbols.get(uniprot) or (f"{name} ({uniprot})" if name else uniprot)


def _own_links(drugs: Sequence[Drug]) -> list[set[Link]]:
    listed = own.read_proteins()
    return [
        {Link(target, "target", own=True) for target in drug.targets}
        | {Link(*listed[role.protein], role.action, role.strength, own=True) for role in drug.roles}
        for drug in drugs
    ]
