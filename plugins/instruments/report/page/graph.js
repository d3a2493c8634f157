// The graph of a pass: the ops before it and after it, laid over each other.
//
// A node is a line of the diff, or a line and what it became. A node or an edge
// is "kept", "added" or "removed", and a node may also be "changed" or "moved".

const PLACE_SIZE = 36;
const MOST_NEIGHBOURS = 6;

function kindOf(row) {
  if (!row.twin) return row.kind;
  return row.twin.content.text === row.content.text ? "moved" : "changed";
}

// Results come before " = ", and an argument is declared as in "%arg0: i32".
function valuesOf(content) {
  const code = content.marked.replace(/\u0002[^\u0002]*\u0002?/g, "");
  const resultsEnd = code[0] === "%" ? code.indexOf(" = ") : 0;
  const values = { defined: [], used: [] };
  for (const match of code.matchAll(/(%[\w$.-]+)(: )?/g)) {
    values[match.index < resultsEnd || match[2] ? "defined" : "used"].push(match[1]);
  }
  return values;
}

class Graph {
  constructor(rows) {
    const nodeOf = new Map();
    this.nodes = [];
    for (const row of rows) {
      if (!/^[^}]/.test(row.content.text)) continue;
      const node = nodeOf.get(row.twin) ?? { index: this.nodes.length, kind: kindOf(row), edges: new Map() };
      if (node.index === this.nodes.length) this.nodes.push(node);
      if (!node.row || row.kind === "added") node.row = row;
      nodeOf.set(row, node);
    }
    const side = (without) => rows.filter((row) => row.kind !== without && nodeOf.has(row));
    this.connect(side("added"), nodeOf, "removed");
    this.connect(side("removed"), nodeOf, "added");
  }

  // What ends a region feeds the op around it.
  connect(rows, nodeOf, kind) {
    const definers = new Map();
    const around = [];
    for (const row of rows) {
      const node = nodeOf.get(row);
      const { defined, used } = valuesOf(row.content);
      for (const name of used) this.link(definers.get(name), node, kind, name.startsWith("%control"));
      for (const name of defined) definers.set(name, node);
      const parent = around[row.depth - 1];
      if (/(yield|return|fetch)\u0002?$/i.test(row.content.head) && parent?.row.content.text[0] === "%") {
        this.link(node, parent, kind, false);
      }
      if (row.content.text[0] !== "^") around[row.depth] = node;
    }
  }

  link(from, to, kind, isControl) {
    if (!from || from === to) return;
    const edge = from.edges.get(to) ?? { from, to, kind, isControl };
    if (edge.kind !== kind) edge.kind = "kept";
    edge.isControl &&= isControl;
    from.edges.set(to, edge);
    to.edges.set(from, edge);
  }

  // The changes that hang together with `seed` and are not in `seen`, with a
  // few neighbours of each. They are added to `seen`.
  placeAround(seed, seen = new Set()) {
    const members = new Set([seed]);
    for (const node of members) {
      if (node !== seed && (node.kind === "kept" || seen.has(node))) continue;
      if (members.size >= PLACE_SIZE) break;
      seen.add(node);
      const neighbours = [...node.edges.keys()].sort((a, b) => (a.kind === "kept") - (b.kind === "kept"));
      for (const neighbour of neighbours.slice(0, MOST_NEIGHBOURS)) members.add(neighbour);
    }
    return [...members];
  }

  // Places that between them hold all changes for which `isWanted` holds.
  places(isWanted) {
    const seen = new Set();
    const places = [];
    for (const node of this.nodes) {
      if (node.kind !== "kept" && !seen.has(node) && isWanted(node.row)) places.push(this.placeAround(node, seen));
    }
    return places;
  }
}

// Returns the edges among `members`, and the members in rows. An edge leads
// down unless it closes a cycle.
function layOut(members) {
  const pairs = members.flatMap((node) => members.map((other) => node.edges.get(other)));
  const edges = [...new Set(pairs)].filter((edge) => edge);
  const inputsOf = (node) => edges.filter((edge) => edge.to === node).map((edge) => edge.from);
  const levels = new Map();
  const levelOf = (node) => {
    if (!levels.has(node)) {
      levels.set(node, -1);
      levels.set(node, 1 + Math.max(-1, ...inputsOf(node).map(levelOf)));
    }
    return levels.get(node);
  };
  const inOrder = members.toSorted((a, b) => a.index - b.index);
  inOrder.forEach(levelOf);
  // A node without inputs sits just above its first user.
  for (const node of inOrder.filter((each) => !levels.get(each))) {
    const below = edges.filter((edge) => edge.from === node).map((edge) => levels.get(edge.to));
    if (below.length) levels.set(node, Math.max(0, Math.min(...below) - 1));
  }
  const rows = [];
  for (const node of inOrder) (rows[levels.get(node)] ??= []).push(node);
  const columns = new Map();
  for (const row of rows.filter((each) => each)) {
    const pull = (node) => inputsOf(node).reduce((sum, from, _, all) => sum + (columns.get(from) ?? 0) / all.length, 0);
    row.sort((a, b) => pull(a) - pull(b));
    row.forEach((node, i) => columns.set(node, i - (row.length - 1) / 2));
  }
  return { edges, rows: rows.filter((each) => each) };
}
