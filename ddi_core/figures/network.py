"""Neighbourhoods as a pyvis network. networkx places the drugs, so nothing has to settle in the browser."""

from importlib.resources import files
from typing import Any

import networkx as nx
import numpy as np
from pyvis.network import Network

from ddi_core.figures.frame import BLUE, CLEAR, GREY
from ddi_core.figures.palette import mark
from ddi_core.regimen.neighbourhood import Neighbour, Neighbourhood

# The script that pyvis draws with, from its own package and so with no download.
VIS_SCRIPT = files("pyvis") / "templates/lib/vis-9.1.2/vis-network.min.js"
ROOM = np.array([400, 380])  # for one neighbourhood, in pixels
LABEL = np.array([100, 54])  # the room that a drug and its name take
OPTIONS = {
    "physics": {"enabled": False},
    "layout": {"improvedLayout": False},
    "edges": {"smooth": False},
    "interaction": {"hover": True, "tooltipDelay": 100, "zoomView": False},
}


def draw(found: Neighbourhood, by_severity: bool) -> Network:
    """A known partner of the reference drug is a solid dot, in its severity's colour if `by_severity`.

    A pair that has a grade but is not among the evidence is a solid diamond, and any other is hollow.
    """
    graph = nx.Graph()
    graph.add_nodes_from(drug.drug for drug in found.drugs)
    known = {drug.drug for drug in found.drugs if drug.known}
    hops = {drug.drug: drug.hops for drug in found.drugs}
    strongest = max((link.similarity for link in found.links), default=1)
    for nearer, farther, similarity in found.links:
        if not graph.has_edge(nearer, farther):
            carries = farther in known and hops[farther] > hops[nearer]
            graph.add_edge(
                nearer,
                farther,
                weight=0.6 + 2.6 * similarity / strongest,
                title=f"{nearer} and {farther}: {similarity:.3f}",
                color={"color": BLUE if carries else GREY, "opacity": 0.8 if carries else 0.35},
                arrows={"from": {"enabled": carries, "scaleFactor": 0.5}},
            )
    highest = max(drug.score for drug in found.drugs) or 1
    for drug, (x, y) in zip(found.drugs, _places(graph).tolist(), strict=True):
        graph.add_node(drug.drug, x=x, y=y, **_node(drug, found.reference, highest, by_severity))
    network = Network()
    network.from_nx(graph)
    network.options = OPTIONS
    return network


def _node(drug: Neighbour, reference: str, highest: float, by_severity: bool) -> dict[str, Any]:
    name = f"<b>{drug.drug}</b>" if drug.hops == 0 else drug.drug
    if drug.pair is None:
        return {"label": name, "shape": "square", "size": 11, "color": GREY, "title": "The reference drug"}
    grade = mark(drug.pair.verdict, drug.pair.severity)
    outline = BLUE if drug.above_cutoff else GREY
    fill = BLUE if drug.known and not by_severity else grade.colour if drug.pair.severity else CLEAR
    symbol = f"{grade.symbol} " * (not grade.hollow)
    colours = {"background": fill, "border": outline if fill == CLEAR else fill}
    return {
        "label": f"{symbol}{name}{' ★' * drug.missed}\n{drug.score:.3f}",
        "title": f"{drug.drug} + {reference}: {grade.label.lower()}\nPropagated score {drug.score:.3f}, "
        f"{'above' if drug.above_cutoff else 'below'} the cutoff",
        "shape": "diamond" if drug.pair.severity and not drug.known else "dot",
        "size": 5 + 9 * drug.score / highest,
        "color": colours | {"hover": colours, "highlight": colours},
        "borderWidth": 2.5 if drug.above_cutoff else 1.2,
        "pair": [drug.drug, reference],
    }


def _places(graph: nx.Graph) -> np.ndarray:
    """A spring layout (drugs x 2), in which drugs are then pushed apart until their labels are clear."""
    layout = nx.spring_layout(graph, weight=None, seed=0)
    places = np.array(list(layout.values()))
    places *= ROOM / np.maximum(np.ptp(places, axis=0), 1)
    for _ in range(120):
        gaps = (places[:, None] - places) / LABEL
        distances = np.linalg.norm(gaps, ord=4, axis=2, keepdims=True)
        places += (gaps / (distances + 1e-9) * np.maximum(1.1 - distances, 0)).sum(axis=1) * LABEL / 4
    return places
