// Draws one place of a pass's graph at a time, as SVG.

const BOX = { width: 164, height: 40, gapX: 18, gapY: 30 };
const LONGEST_LABEL = 22;

function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// The name of the op, and that of its node, its symbol or its first result.
function labelsOf({ marked, head }) {
  const op = / wraps \u0002([^\u0002]*)/.exec(marked)?.[1] ?? (head ?? "").replaceAll(QUOTE_CODE, "");
  const name = /graphdef\.name = \u0002([^\u0002]*)/.exec(marked) ?? /^(%[\w$.-]+)/.exec(marked) ?? /(@[^ (]+)/.exec(marked);
  const cut = (text) => (text.length > LONGEST_LABEL ? "…" + text.slice(1 - LONGEST_LABEL) : text);
  return [cut(op), cut(name?.[1].replaceAll(QUOTE_CODE, "") ?? "")];
}

function drawNode(node, { x, y }, numHidden, onPick) {
  const [op, name] = labelsOf(node.row.content);
  const box = shape(
    "g",
    { class: `node is-${node.kind}`, transform: `translate(${x},${y})`, tabindex: -1 },
    shape("title", {}, `${node.kind}: ${node.row.content.text.slice(0, LONGEST_LINE)}`),
    shape("rect", { x: -BOX.width / 2, width: BOX.width, height: BOX.height, rx: 5 }),
    shape("text", { y: 16 }, ({ added: "+ ", removed: "− ", changed: "~ " }[node.kind] ?? "") + op),
    shape("text", { y: 32, class: "name" }, name),
    numHidden ? shape("text", { x: BOX.width / 2 - 4, y: -3, class: "name rest" }, `+${number(numHidden)}`) : "",
  );
  box.onclick = () => onPick(node);
  return box;
}

// An edge that passes rows bows out, so that it does not hide behind them.
function drawEdge(edge, from, to) {
  const top = from.y + BOX.height;
  const pull = Math.min(Math.abs(to.y - top) / 2, 2 * BOX.gapY);
  const bow = Math.abs(to.y - top) > BOX.gapY && Math.abs(from.x - to.x) < BOX.width ? BOX.width * 0.8 : 0;
  return shape("path", {
    class: `edge is-${edge.kind}${edge.isControl ? " control" : ""}`,
    d: `M${from.x},${top} C${from.x + bow},${top + pull} ${to.x + bow},${to.y - pull} ${to.x},${to.y}`,
    "marker-end": "url(#arrow)",
  });
}

function drawPlace(members, onPick) {
  const { edges, rows } = layOut(members);
  const [pitchX, pitchY] = [BOX.width + BOX.gapX, BOX.height + BOX.gapY];
  const width = Math.max(...rows.map((row) => row.length)) * pitchX + 4 * BOX.gapX;
  const spots = new Map();
  rows.forEach((row, level) =>
    row.forEach((node, i) => {
      spots.set(node, { x: width / 2 + (i - (row.length - 1) / 2) * pitchX, y: BOX.gapY / 2 + level * pitchY });
    }),
  );
  const numHidden = (node) => node.edges.size - members.filter((other) => node.edges.has(other)).length;
  const arrow = { id: "arrow", refX: 6, refY: 3, markerWidth: 6, markerHeight: 6, orient: "auto" };
  return shape(
    "svg",
    { width, height: rows.length * pitchY, role: "img", "aria-label": "The changed ops and their neighbours" },
    shape("marker", arrow, shape("path", { d: "M0,0 L6,3 L0,6 z" })),
    ...edges.map((edge) => drawEdge(edge, spots.get(edge.from), spots.get(edge.to))),
    ...members.map((node) => drawNode(node, spots.get(node), numHidden(node), onPick)),
  );
}

function drawPicture(graph, places) {
  const canvas = styled("div", "canvas");
  const caption = styled("span", "faint");
  let current = 0;
  const show = (members, text) => {
    canvas.replaceChildren(drawPlace(members, (node) => show(graph.placeAround(node), `Around line ${node.row.number}`)));
    caption.textContent = text;
  };
  const turn = (by) => {
    current = (current + by + places.length) % places.length;
    show(places[current], `Place ${number(current + 1)} of ${number(places.length)}`);
  };
  const button = (label, by) => element("a", { href: "", role: "button", onclick: () => (turn(by), false) }, label);
  turn(0);
  const help = styled("span", "faint", "Click an op for its neighbours.");
  return styled("div", "picture", styled("p", "", button("‹ Previous", -1), caption, button("Next ›", 1), help), canvas);
}
