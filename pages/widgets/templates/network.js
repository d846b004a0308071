export default function (component) {
  const waiting = new AbortController();
  if (globalThis.vis) draw(component);
  else addEventListener("vis-loaded", () => draw(component), { once: true, signal: waiting.signal });
  return () => {
    waiting.abort();
    component.parentElement.clearGraphs?.();
  };
}

function draw({ data, parentElement, setTriggerValue }) {
  const root = parentElement.appendChild(document.createElement("div"));
  root.className = "ddi graphs";
  const page = getComputedStyle(root);
  const font = {
    color: page.color,
    face: page.fontFamily,
    size: 14,
    multi: "html",
    strokeWidth: 4,
    strokeColor: page.getPropertyValue("--st-background-color"),
    bold: { size: 17 },
  };
  const canvases = data.graphs.map(({ title }) => {
    const figure = root.appendChild(document.createElement("figure"));
    figure.appendChild(document.createElement("figcaption")).textContent = title;
    return figure.appendChild(document.createElement("div"));
  });
  const networks = data.graphs.map(({ nodes, edges }, at) => {
    const network = new globalThis.vis.Network(canvases[at], { nodes, edges }, { ...data.options, nodes: { font } });
    // Labels have a size only once they have been drawn.
    network.once("afterDrawing", () => network.fit());
    network.on("resize", () => network.fit());
    network.on("click", (event) => {
      const pair = nodes.find((node) => node.id === event.nodes[0])?.pair;
      if (pair) setTriggerValue("pair", pair);
    });
    return network;
  });
  parentElement.clearGraphs?.();
  parentElement.clearGraphs = () => {
    networks.forEach((network) => network.destroy());
    root.remove();
    parentElement.clearGraphs = null;
  };
}
