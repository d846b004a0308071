"""The list of a library's drugs, and the way from any source's name or id to one of them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from ddi_core.clinical import WITHDRAWN, Drug
from ddi_core.sources.drugbank import Entry
from ddi_core.sources.moieties import Moieties
from ddi_core.sources.who import is_combination


class Register:
    """Starts from our own drugs. `admit` adds the sources', and `close` fills in what DrugBank knows."""

    def __init__(self, own: Sequence[Drug], entries: Mapping[str, Entry], moieties: Moieties) -> None:
        self.drugs = list(own)
        self.moieties = moieties
        self.by_name = {name.lower(): i for i, drug in enumerate(own) for name in (drug.name, *drug.synonyms)}
        self.by_drugbank = {code: i for i, drug in enumerate(own) for code in drug.drugbank}
        self.by_rxcui = {code: i for i, drug in enumerate(own) for code in drug.rxcui}
        self._entries = entries
        # A name in DrugBank, or a synonym that only one entry has.
        self._named = _unique((synonym.lower(), e) for e in entries.values() for synonym in e.synonyms)
        self._named |= {entry.name: entry for entry in entries.values()}

    def find(self, name: str = "", drugbank: str = "", rxcui: str = "") -> int | None:
        """The drug's position, by the surest key that leads to one."""
        found = self.find_all(name, drugbank, rxcui)
        return found[0] if len(found) == 1 else None

    def find_all(self, name: str = "", drugbank: str = "", rxcui: str = "") -> list[int]:
        """Like `find`, for a name that may stand for several drugs, as "calcium" does for its salts."""
        name = name.lower()
        if name in self.moieties.listed:
            return [self.by_name[moiety] for moiety in self.moieties.listed[name] if moiety in self.by_name]
        entry = self._entries.get(drugbank)
        candidates = [self.by_drugbank.get(entry.id if entry else drugbank)]
        for stem in self.moieties.stems(name) + (self.moieties.stems(entry.name) if entry else []):
            candidates.append(self.by_name.get(stem))
        for stem in self.moieties.stems(name):
            candidates.append(self.by_drugbank.get(self._named[stem].id) if stem in self._named else None)
        candidates.append(self.by_rxcui.get(rxcui))
        return [position for position in candidates if position is not None][:1]

    def admit(self, name: str, drugbank: str = "") -> list[int]:
        """The positions of a source's drug, which joins the list if it is new."""
        name = name.lower()
        if name in self.moieties.listed:
            return [self._add(moiety) for moiety in self.moieties.listed[name]]
        entry = self._entries.get(drugbank) or self._named.get(name)
        if entry and entry.name != name:
            return self.find_all(name, drugbank) or self.admit(entry.name, entry.id)
        # Only a stem that DrugBank knows is a moiety: "dimethyl fumarate" is no salt of "dimethyl".
        stems = [name, *(self._named[stem].name for stem in self.moieties.stems(name) if stem in self._named)]
        (position,) = self.find_all(name, drugbank) or [self._add(min(stems, key=len))]
        self.by_name.setdefault(name, position)
        if entry:
            self.by_drugbank.setdefault(entry.id, position)
        return [position]

    def knows(self, name: str) -> bool:
        return name.lower() in self._named or name.lower() in self.moieties.listed

    def is_other_substance(self, name: str, drug: str) -> bool:
        """Whether DrugBank gives the name to something that is not this drug of the library."""
        entry = self._named.get(name)
        return bool(entry and drug in self.by_name and self.by_drugbank.get(entry.id) != self.by_name[drug])

    def close(self, rxcuis: Mapping[str, str], atc_names: Mapping[str, str]) -> None:
        """Give each drug its DrugBank entries, approved or not, and its RxCUIs (a name for each)."""
        entries, codes = defaultdict(list), defaultdict(list)
        for code, entry in self._entries.items():
            if code == entry.id and (position := self.find(entry.name, code)) is not None:
                entries[position].append(entry)
        for code, name in rxcuis.items():
            if (position := self.find(name)) is not None and self.by_rxcui.setdefault(
                code, position
            ) == position:
                codes[position].append(code)
        for position, drug in enumerate(self.drugs):
            own_first = sorted(entries[position], key=lambda entry: entry.name != drug.name)
            self.by_drugbank |= {entry.id: position for entry in own_first}
            self.drugs[position] = _filled(drug, own_first, codes[position], atc_names)

    def _add(self, name: str) -> int:
        if name not in self.by_name:
            self.by_name[name] = len(self.drugs)
            self.drugs.append(Drug(name))
        return self.by_name[name]


def _filled(drug: Drug, entries: list[Entry], rxcuis: list[str], atc_names: Mapping[str, str]) -> Drug:
    def united(*groups: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(item for group in groups for item in group if item))

    drug = drug._replace(
        drugbank=united(drug.drugbank, (entry.id for entry in entries)),
        rxcui=united(drug.rxcui, rxcuis),
        cas=united(entry.cas for entry in entries),
    )
    # Our own drugs keep our codes, so that a rule reaches the same drugs of ours in both libraries.
    if drug.own:
        return drug
    return drug._replace(
        synonyms=united(entry.name for entry in entries if entry.name != drug.name),
        atc=united(code for e in entries for code in e.atc if not is_combination(atc_names.get(code, ""))),
        smiles=next((entry.smiles for entry in entries if entry.smiles), ""),
        tags=(WITHDRAWN,) * any(WITHDRAWN in entry.groups for entry in entries[:1]),
    )


def _unique(pairs: Iterable[tuple[str, Entry]]) -> dict[str, Entry]:
    owners = defaultdict(set)
    for name, entry in pairs:
        owners[name].add(entry)
    return {name: entries.pop() for name, entries in owners.items() if len(entries) == 1}
