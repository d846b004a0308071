"""What no single pair shows: duplicate therapy, and risks that add up over several drugs."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from ddi_core.clinical import Medicine
from ddi_core.library.library import Library

# The ingredients of each product in a regimen.
Products = Sequence[tuple[Medicine, ...]]


class Duplicate(NamedTuple):
    kind: str  # ingredient or class
    name: str
    drugs: tuple[str, ...]  # for an ingredient, the products that hold it

    def __str__(self) -> str:
        if self.kind == "ingredient":
            return f"{self.name} is in {len(self.drugs)} products: {'; '.join(self.drugs)}"
        return f"{len(self.drugs)} drugs of one class, {self.name}: {', '.join(self.drugs)}"


class AdditiveRisk(NamedTuple):
    name: str
    drugs: tuple[str, ...]
    consequence: str
    management: str


def product_name(medicines: tuple[Medicine, ...]) -> str:
    return " + ".join(sorted(map(str, medicines)))


def find_duplicates(library: Library, products: Products) -> list[Duplicate]:
    holders: dict[str, list[tuple[Medicine, ...]]] = defaultdict(list)
    for medicines in products:
        for drug in {medicine.drug for medicine in medicines}:
            holders[drug].append(medicines)
    duplicates = [
        Duplicate("ingredient", drug, tuple(sorted(map(product_name, held))))
        for drug, held in holders.items()
        if len(held) > 1
    ]
    # By route too: an inhaled steroid beside a nasal one is not the same treatment twice.
    members: dict[tuple[str, str], set[Medicine]] = defaultdict(set)
    for medicine in _absorbed(library, products):
        for name in library.peer_classes.get(medicine.drug, ()):
            members[name, medicine.route].add(medicine)
    narrowest: dict[tuple[str, ...], str] = {}
    for (name, _), found in sorted(
        members.items(), key=lambda item: (len(library.classes[item[0][0]].members), item[0])
    ):
        if len(found) > 1 and _spans_products(found, products):
            narrowest.setdefault(tuple(sorted(map(str, found))), name)
    return sorted(duplicates) + sorted(Duplicate("class", name, drugs) for drugs, name in narrowest.items())


def find_additive_risks(library: Library, products: Products) -> list[AdditiveRisk]:
    absorbed = _absorbed(library, products)
    drugs = {library.index[medicine.drug] for medicine in absorbed}
    found = []
    for risk in library.risks:
        groups = [drugs.intersection(group) for group in risk.groups]
        involved = set().union(*groups)
        if len(involved) >= risk.at_least and any(len(set(pick)) == len(pick) for pick in product(*groups)):
            medicines = {medicine for medicine in absorbed if library.index[medicine.drug] in involved}
            if _spans_products(medicines, products):
                names = tuple(sorted(map(str, medicines)))
                found.append(AdditiveRisk(risk.name, names, risk.consequence, risk.management))
    return found


def _absorbed(library: Library, products: Products) -> set[Medicine]:
    medicines = {medicine for medicines in products for medicine in medicines}
    return {
        medicine for medicine in medicines if not (medicine.route and library.place(medicine).barely_absorbed)
    }


def _spans_products(medicines: set[Medicine], products: Products) -> bool:
    return sum(not medicines.isdisjoint(ingredients) for ingredients in products) > 1
