// Draws the page. Text from a model only ever goes into text nodes, and long
// lists are drawn a batch at a time.

const BATCH = 200;
const SHORT_BATCH = 12;
const CONTEXT_LINES = 3;
const UNFOLDED_LINES = 30;
const LONGEST_LINE = 800;
const SEARCH_DELAY_MS = 120;
const PAGE = 0.9;
const SCROLLING_KEYS = ["ArrowDown", "ArrowUp", "Home", "End", " "];

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const steps = readSteps(data);
const passes = steps.slice(1);
const failedPass = passes.find((pass) => pass.outcome === "failed");
const otherErrors = data.errors.filter((error) => !failedPass?.remarks.some((remark) => error.endsWith(remark[2])));
let query = new Query("");

// ## Small parts

function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child));
  return node;
}

const styled = (tag, className, ...children) => element(tag, { className }, ...children);
const number = (count) => count.toLocaleString("en");
const counted = (count, noun, plural = noun + "s") => `${number(count)} ${count === 1 ? noun : plural}`;
const signed = (count) => (count > 0 ? "+" : count < 0 ? "−" : "") + number(Math.abs(count));

function duration(nanoseconds) {
  if (nanoseconds < 1e6) return `${Math.round(nanoseconds / 1e3)} µs`;
  return nanoseconds < 1e9 ? `${(nanoseconds / 1e6).toFixed(1)} ms` : `${(nanoseconds / 1e9).toFixed(2)} s`;
}

// `layers` gives, for each class, the [start, end] ranges that have it.
function highlighted(text, layers = {}, from = 0) {
  const entries = Object.entries({ ...layers, hit: query.ranges(text) });
  const masks = new Uint8Array(text.length);
  entries.forEach(([, ranges], bit) => {
    for (const [start, end] of ranges) {
      for (let i = start; i < Math.min(end, text.length); i++) masks[i] |= 1 << bit;
    }
  });
  const parts = document.createDocumentFragment();
  for (let start = from, end = from; start < text.length; start = end) {
    while (end < text.length && masks[end] === masks[start]) end++;
    const classes = entries.filter((_, bit) => masks[start] & (1 << bit)).map(([name]) => name);
    const piece = text.slice(start, end);
    parts.append(classes.length ? styled("span", classes.join(" "), piece) : piece);
  }
  return parts;
}

// A button that gives way to the nodes from `reveal`. The focus stays near.
function revealer(label, reveal) {
  const button = element("button", { type: "button", className: "more" }, label);
  button.onclick = () => {
    const nodes = reveal();
    button.replaceWith(...nodes);
    const next = nodes.find((node) => node.matches("button")) ?? Object.assign(nodes[0], { tabIndex: -1 });
    next.focus({ preventScroll: true });
  };
  return button;
}

function batches(items, draw, size = BATCH, start = 0) {
  const end = start + size;
  const nodes = items.slice(start, end).map(draw);
  if (end >= items.length) return nodes;
  const label = `Show more (${number(items.length - end)} left)`;
  return [...nodes, revealer(label, () => batches(items, draw, BATCH, end))];
}

// A heading that starts with "#" is that of a column of numbers.
function table(headings, items, cellsOf, size) {
  const classes = headings.map((heading) => (heading.startsWith("#") ? "number" : ""));
  const row = (tag, cells) => styled("tr", "", ...cells.map((cell, i) => styled(tag, classes[i], cell)));
  const head = row("th", headings.map((heading) => heading.replace("#", "")));
  const body = batches(items, (item) => row("td", cellsOf(item)), size);
  return styled("table", "", styled("thead", "", head), styled("tbody", "", ...body));
}

function section(title, items, draw) {
  return items.length > 0 && styled("section", "", styled("h3", "", title), draw(items));
}

// ## Lines

function syntaxRanges(marked) {
  const layers = { string: [], value: [] };
  for (const match of marked.matchAll(/\u0002[^\u0002]*\u0002?|%[\w$.-]+/g)) {
    layers[match[0][0] === "%" ? "value" : "string"].push([match.index, match.index + match[0].length]);
  }
  return layers;
}

function drawLine(row) {
  const { text, marked } = row.content;
  const isMoved = row.twin?.content.text === text;
  const part = row.twin ? changedRanges(text, row.twin.content.text) : [];
  const layers = { ...syntaxRanges(marked), part };
  const mustShow = [...part, ...query.ranges(text)];
  const isCut = text.length > LONGEST_LINE && !mustShow.some(([, end]) => end > LONGEST_LINE);
  const body = styled("div", "", highlighted(isCut ? text.slice(0, LONGEST_LINE) : text, layers));
  if (isCut) {
    const rest = () => [styled("span", "", highlighted(text, layers, LONGEST_LINE))];
    body.append(revealer(`… ${number(text.length - LONGEST_LINE)} more characters`, rest));
  }
  if (isMoved) {
    const way = row.kind === "added" ? "from" : "to";
    body.append(styled("span", "faint", `  // moved ${way} line ${row.twin.number}`));
  }
  const line = styled("div", `line ${isMoved ? "moved" : row.kind}`, body);
  line.dataset.number = row.number;
  line.dataset.sign = { added: "+", removed: "−", kept: "" }[row.kind];
  line.style.setProperty("--depth", row.depth);
  return line;
}

// Stands for rows[start...end], and opens from both ends.
function drawFold(rows, start, end) {
  const lines = (from, to) => rows.slice(from, to).map(drawLine);
  return revealer(`⋯ ${counted(end - start, query.isEmpty ? "unchanged line" : "other line")}`, () => {
    if (end - start <= 3 * UNFOLDED_LINES) return lines(start, end);
    const [top, bottom] = [start + UNFOLDED_LINES, end - UNFOLDED_LINES];
    return [...lines(start, top), drawFold(rows, top, bottom), ...lines(bottom, end)];
  });
}

// Draws the rows that are wanted and a few around them, and folds the rest.
function drawLines(rows, isWanted) {
  const context = query.isEmpty ? CONTEXT_LINES : 1;
  const isShown = new Uint8Array(rows.length);
  rows.forEach((row, i) => isWanted(row) && isShown.fill(1, Math.max(0, i - context), i + context + 1));
  const runs = [];
  for (let start = 0, end = 1; start < rows.length; start = end++) {
    while (!isShown[start] && end < rows.length && !isShown[end]) end++;
    runs.push([start, end]);
  }
  const draw = ([start, end]) => (end - start === 1 ? drawLine(rows[start]) : drawFold(rows, start, end));
  return styled("div", "lines code", ...batches(runs, draw));
}

// ## Views

const isFound = (line) => query.matches(line.content.text);
const isFoundChange = (row) => row.kind !== "kept" && isFound(row);
const foundRemarks = (pass) => pass.remarks.filter((remark) => query.matches(...remark));
const foundCounts = (pass) => pass.counts.filter(([name, , help]) => query.matches(name, help));
const titleOf = (pass) => `${pass.number}. ${pass.name}`;
const linkTo = (pass) => element("a", { href: `#pass-${pass.number}` }, highlighted(titleOf(pass)));

function drawRemarks(remarks) {
  const draw = ([severity, place, message]) =>
    styled(
      "div",
      "remark",
      place && styled("span", "faint code", highlighted(place), ": "),
      severity !== "remark" && styled("b", severity === "error" ? "bad" : "", `${severity}: `),
      highlighted(message),
    );
  return styled("div", "", ...batches(remarks, draw, SHORT_BATCH));
}

function drawFailure(pass) {
  const errors = pass.remarks.filter(([severity]) => severity !== "remark");
  return styled("div", "failure", styled("b", "", linkTo(pass), " failed"), drawRemarks(errors));
}

// Reading, writing or another part of the input may have failed.
function drawOtherFailure() {
  if (data.ok || (failedPass && !otherErrors.length)) return null;
  const draw = (error) => styled("div", "remark", highlighted(error));
  return styled("div", "failure", styled("b", "", "The run failed"), ...batches(otherErrors, draw, SHORT_BATCH));
}

// [name, before, after] for each kind of op that is found, by size of change.
function compareOps(before, after) {
  return [...new Set([...before.opCounts.keys(), ...after.opCounts.keys()])]
    .filter((name) => query.matches(name))
    .map((name) => [name, before.opCounts.get(name) ?? 0, after.opCounts.get(name) ?? 0])
    .sort((a, b) => Math.abs(b[2] - b[1]) - Math.abs(a[2] - a[1]));
}

function drawOps(kinds, size) {
  const cells = ([name, before, after]) => [
    styled("span", "code", highlighted(name)),
    number(before),
    number(after),
    before !== after && signed(after - before),
  ];
  return table(["Op", "#Before", "#After", "#Change"], kinds, cells, size);
}

function drawCounts(counts) {
  const cells = ([name, count, help]) => [highlighted(name), number(count), highlighted(help)];
  return table(["Statistic", "#Count", "Meaning"], counts, cells);
}

function lineChanges(pass) {
  if (pass.outcome === "not run") return ["not run"];
  if (!pass.numAdded && !pass.numRemoved) return ["no change"];
  return [styled("span", "good", `+${number(pass.numAdded)}`), " ", styled("span", "bad", `−${number(pass.numRemoved)}`)];
}

function drawPasses() {
  const longest = passes.reduce((most, pass) => Math.max(most, pass.nanoseconds), 1);
  return table(["Pass", "#Time", "", "#Ops", "#Change", "#Lines", "#Remarks"], passes, (pass) => {
    if (pass.outcome === "not run") return [linkTo(pass), "not run", "", "", "", "", ""];
    const bar = element("div", { style: `width: ${(100 * pass.nanoseconds) / longest}%` });
    return [
      linkTo(pass),
      duration(pass.nanoseconds),
      styled("div", "bar", bar),
      number(pass.numOps),
      signed(pass.numOps - pass.previous.numOps),
      styled("span", "", ...lineChanges(pass)),
      number(pass.remarks.length),
    ];
  });
}

const opsFromTo = (before, after) => `${number(before.numOps)} → ${counted(after.numOps, "op")}`;

// A view has an id, a title, notes for the list, its number of matches, and parts.
function overview() {
  const total = passes.reduce((sum, pass) => sum + pass.nanoseconds, 0);
  const kinds = () => compareOps(steps[0], steps.at(-1));
  return {
    id: "overview",
    title: "Overview",
    notes: [!data.ok && styled("b", "bad", "failed"), counted(passes.length, "pass", "passes"), duration(total)],
    countMatches: () =>
      kinds().length +
      passes.filter((pass) => query.matches(titleOf(pass))).length +
      otherErrors.filter((error) => query.matches(error)).length +
      (failedPass ? foundRemarks(failedPass).filter(([severity]) => severity !== "remark").length : 0),
    draw: () => [
      styled("p", "faint", opsFromTo(steps[0], steps.at(-1))),
      drawOtherFailure(),
      failedPass && drawFailure(failedPass),
      section("Passes", passes, drawPasses),
      section("Ops", kinds(), drawOps),
    ],
  };
}

function listingView(id, title, step) {
  return {
    id,
    title,
    notes: [counted(step.numOps, "op")],
    countMatches: () => step.lines.filter(isFound).length,
    draw: () => [section("IR", step.listing, (rows) => drawLines(rows, isFound))],
  };
}

function drawPass(pass) {
  const summary = styled("p", "", highlighted(pass.summary));
  if (pass.outcome === "not run") return [summary, styled("p", "faint", "Not run, as something failed before it.")];
  const kinds = compareOps(pass.previous, pass).filter(([, before, after]) => before !== after);
  const remarks = foundRemarks(pass).filter(([severity]) => pass !== failedPass || severity === "remark");
  const places = pass.graph.places((row) => isFound(row) || (row.twin && isFound(row.twin)));
  const facts = `${duration(pass.nanoseconds)} · ${opsFromTo(pass.previous, pass)} · `;
  return [
    summary,
    styled("p", "faint", facts, ...lineChanges(pass), pass.diff.length > 0 && " lines"),
    pass === failedPass && drawFailure(pass),
    styled(
      "div",
      "columns",
      section("Counts", foundCounts(pass), drawCounts),
      section("Ops", kinds, () => drawOps(kinds, SHORT_BATCH)),
    ),
    section("Remarks", remarks, drawRemarks),
    section("Graph", places, () => drawPicture(pass.graph, places)),
    section("Changes", pass.diff, (rows) => drawLines(rows, isFoundChange)),
  ];
}

function passView(pass) {
  return {
    id: `pass-${pass.number}`,
    title: titleOf(pass),
    notes: [
      pass === failedPass && styled("b", "bad", "failed"),
      pass.outcome !== "not run" && duration(pass.nanoseconds),
      styled("span", "", ...lineChanges(pass)),
      pass.remarks.length > 0 && counted(pass.remarks.length, "remark"),
    ],
    countMatches: () =>
      query.matches(pass.name, pass.summary) +
      foundCounts(pass).length +
      foundRemarks(pass).length +
      pass.diff.filter(isFoundChange).length,
    draw: () => drawPass(pass),
  };
}

const views = [
  overview(),
  listingView("input", "Input", steps[0]),
  ...passes.map(passView),
  listingView("output", failedPass ? "At the failure" : "Output", steps.at(-1)),
];

// ## Moving about

const currentView = () => views.find((view) => `#${view.id}` === location.hash) ?? views[0];

function showView() {
  const current = currentView();
  for (const view of views) view.link.ariaCurrent = view === current ? "page" : null;
  current.link.scrollIntoView({ block: "nearest", inline: "nearest" });
  const lacksMatch = !query.isEmpty && !current.numMatches;
  const parts = [
    styled("h2", "", highlighted(current.title)),
    lacksMatch && styled("p", "bad", "Nothing here matches the search."),
    ...current.draw(),
  ];
  byId("main").replaceChildren(...parts.filter((part) => part));
  byId("main").scrollTop = 0;
}

function search() {
  clearTimeout(search.timer);
  query = new Query(byId("search").value.trim());
  let total = 0;
  for (const view of views) {
    view.numMatches = query.isEmpty ? 0 : view.countMatches();
    total += view.numMatches;
    view.link.classList.toggle("unmatched", !query.isEmpty && !view.numMatches);
    view.link.querySelector(".hits")?.remove();
    if (view.numMatches) view.link.prepend(styled("span", "hits", number(view.numMatches)));
  }
  byId("status").textContent = query.isEmpty ? "" : counted(total, "match", "matches");
  showView();
}

// Goes to the next view in `direction`, 1 or -1, that the search leaves.
function move(direction) {
  const start = views.indexOf(currentView());
  for (let i = 1; i <= views.length; i++) {
    const view = views.at((start + i * direction) % views.length);
    if (query.isEmpty || view.numMatches) {
      location.hash = view.id;
      return;
    }
  }
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const field = byId("search");
  const main = byId("main");
  const anywhere = {
    PageDown: () => main.scrollBy(0, PAGE * main.clientHeight),
    PageUp: () => main.scrollBy(0, -PAGE * main.clientHeight),
  };
  const inField = {
    Enter() {
      search();
      move(event.shiftKey ? -1 : 1);
    },
    Escape: () => main.focus(),
  };
  const elsewhere = {
    "/"() {
      field.focus();
      field.select();
    },
    j: () => move(1),
    k: () => move(-1),
    Escape() {
      field.value = "";
      if (!query.isEmpty) search();
    },
  };
  // The browser scrolls whatever has the focus.
  if (event.target !== field && !main.contains(event.target) && SCROLLING_KEYS.includes(event.key)) main.focus();
  const action = anywhere[event.key] ?? (event.target === field ? inField : elsewhere)[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}

for (const view of views) {
  const notes = view.notes.filter((note) => note).map((note) => styled("span", "", note));
  view.link = element("a", { href: `#${view.id}` }, view.title, styled("small", "", ...notes));
  byId("views").append(styled("li", "", view.link));
}
byId("source").textContent = data.source;
byId("verdict").hidden = data.ok;
document.title = `${data.ok ? "" : "Failed: "}${data.source} – Holm report`;
byId("search").oninput = () => {
  clearTimeout(search.timer);
  search.timer = setTimeout(search, SEARCH_DELAY_MS);
};
addEventListener("hashchange", showView);
addEventListener("keydown", onKey);
search();
