"""The sources' facts, joined to a library's drugs as profiles. Any file may be absent."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from ddi_core.clinical import Drug
from ddi_core.progress import Progress, silent
from ddi_core.similarity.fingerprints import Fingerprint, parse
from ddi_core.similarity.profile import Profile
from ddi_core.similarity.proteins import Proteins
from ddi_core.sources import ctd, drugbank, offsides, pubchem, sider, twosides, who
from ddi_core.sources.catalogue import Files
from ddi_core.sources.pubchem import Compound

ATC_LEVELS = (1, 3, 4, 5, 7)  # the length of a code at each level
MOST_ISOMERS = 3  # a compound that maps to more drugs than this is a counter-ion of theirs


class Knowledge:
    def __init__(
        self,
        drugs: Sequence[Drug],
        find: Callable[[str], list[int]],
        files: Files,
        cache: Path,
        progress: Progress = silent,
    ) -> None:
        """`find` gives the positions of the drugs that a name stands for. `cache` keeps the alignments."""
        self._drugs, self._find, self._files = drugs, find, files
        self.proteins = Proteins(drugs, files, cache, progress)

    def structures(self, fingerprint: Fingerprint) -> Profile:
        molecules = {i: molecule for i, drug in enumerate(self._drugs) if (molecule := parse(drug.smiles))}
        bits = fingerprint(list(molecules.values())) if molecules else np.zeros((0, 0), bool)
        matrix = np.zeros((len(self._drugs), bits.shape[1]), bool)
        matrix[list(molecules)] = bits
        unreadable = [drug.name for i, drug in enumerate(self._drugs) if drug.smiles and i not in molecules]
        return Profile(matrix, unjoined=unreadable)

    def atc_classes(self) -> Profile:
        names = who.read_atc_names(self._files) if "who_atc.csv" in self._files else {}
        classes = [{code[:length] for code in drug.atc for length in ATC_LEVELS} for drug in self._drugs]
        return Profile.of([{f"{code} {names.get(code, '')}".strip() for code in codes} for codes in classes])

    @cached_property
    def label_side_effects(self) -> Profile:
        effects = sider.read_side_effects(self._files) if sider.EFFECTS in self._files else {}
        return self._by_compound(effects, [drug.side_effects for drug in self._drugs])

    def offlabel_side_effects(self) -> Profile:
        return self._by_compound(
            offsides.read_side_effects(self._files) if offsides.EFFECTS in self._files else {}
        )

    def diseases(self) -> Profile:
        by_cas = {number: i for i, drug in enumerate(self._drugs) for number in drug.cas}
        terms: list[set[str]] = [set() for _ in self._drugs]
        unjoined = []
        for (name, cas), diseases in (
            ctd.read_diseases(self._files) if ctd.DISEASES in self._files else {}
        ).items():
            drugs = self._find(name) or ([by_cas[cas]] if cas in by_cas else [])
            for drug in drugs:
                terms[drug] |= diseases
            if not drugs:
                unjoined.append(name)
        return Profile.of(terms, [drug.indications for drug in self._drugs], unjoined)

    def _by_compound(
        self, effects: Mapping[Compound, set[str]], own: Sequence[Sequence[str]] = ()
    ) -> Profile:
        """The mapping by connectivity is loose (it leads from ammonia to carboplatin), so it serves only
        the drugs that neither a name nor DrugBank's own PubChem id leads to.
        """
        sure: list[set[str]] = [set() for _ in self._drugs]
        loose: list[set[str]] = [set() for _ in self._drugs]
        unjoined = []
        for compound, terms in effects.items():
            stated, mapped = (self._holders(compound, ids) for ids in self._drugbank_ids)
            name = self._compound_names.get(compound[-1])
            stated.update(self._find(name) if name else ())
            mapped = mapped if len(mapped) <= MOST_ISOMERS else set()
            for drug in stated | mapped:
                (sure if drug in stated else loose)[drug] |= terms
            if not stated | mapped:
                unjoined.append(name or f"PubChem {compound[0]}")
        return Profile.of([first or second for first, second in zip(sure, loose, strict=True)], own, unjoined)

    def _holders(self, compound: Compound, drugbank_ids: Mapping[int, Iterable[str]]) -> set[int]:
        codes = (code for number in compound for code in drugbank_ids.get(number, ()))
        return {self._by_drugbank[code] for code in codes if code in self._by_drugbank}

    @cached_property
    def _drugbank_ids(self) -> tuple[dict[int, list[str]], dict[int, list[str]]]:
        return pubchem.read_stated(self._files), drugbank.read_pubchem(self._files)

    @cached_property
    def _compound_names(self) -> dict[int, str]:
        """Names also reach the ids that PubChem has since retired, as it did warfarin's."""
        names = sider.read_names(self._files) if sider.NAMES in self._files else {}
        if {twosides.DRUGS, twosides.PAIRS} <= self._files.keys():
            return dict(twosides.read(self._files)[0]) | names
        return names

    @cached_property
    def _by_drugbank(self) -> dict[str, int]:
        return {code: i for i, drug in enumerate(self._drugs) for code in drug.drugbank}
