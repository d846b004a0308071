export default function ({ data, parentElement, setTriggerValue }) {
  let root = parentElement.querySelector(".ddi");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = "ddi";
  }
  // Redrawing the same markup would fold up what the reader has opened.
  if (root.markup !== data.html) root.innerHTML = root.markup = data.html;
  root.onclick = (event) => {
    const target = event.target.closest("a[href], button[name]");
    if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const isLink = target.tagName === "A";
    setTriggerValue("clicked", isLink ? ["link", target.getAttribute("href")] : [target.name, target.value]);
  };
}
