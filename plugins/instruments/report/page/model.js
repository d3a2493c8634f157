// What the page knows, apart from how it looks.
//
// A step of the data has a name, a summary, an outcome, nanoseconds, and:
//
//   counts    [name, count, help]...
//   remarks   [severity, place, message]...
//   ops       [name, count]...                        only if the IR changed
//   edits     what makes its lines of those before    likewise
//
// An edit is ["-", count], ["=", count, change of depth], or
// ["+", line that it was or -1, depth, pattern, value names...].

"use strict";

const VALUE_CODE = "\u0001";
const QUOTE_CODE = "\u0002";

// The text of a line. `marked` has QUOTE_CODE for the quotes around a string,
// since the string itself may hold quotes.
class Content {
  constructor(pattern, names) {
    let next = 0;
    this.marked = pattern.replaceAll(VALUE_CODE, () => names[next++]);
    this.text = this.marked.replaceAll(QUOTE_CODE, '"');
  }

  // The name of the op, or whatever else comes first after the results.
  get head() {
    return /^(?:%[^=]*= )?(.[^ (]*)?/.exec(this.marked)[1];
  }
}

// A row is a line in a diff: {kind, content, depth, number}, and for a line that
// was changed or moved, `twin`, its row on the other side.
function makeRow(kind, line, index) {
  return { kind, content: line.content, depth: line.depth, number: index + 1 };
}

function pairRows(removed, added) {
  if (!removed || removed.twin || added.twin) return;
  removed.twin = added;
  added.twin = removed;
}

// An op that a pass made anew is taken for the next removed one of its name.
function pairByHead(hunk) {
  const waiting = new Map();
  for (const row of hunk.removed.filter((each) => !each.twin).reverse()) {
    const head = row.content.head;
    if (!waiting.has(head)) waiting.set(head, []);
    waiting.get(head).push(row);
  }
  if (!waiting.size) return;
  for (const row of hunk.added) {
    if (!row.twin) pairRows(waiting.get(row.content.head)?.pop(), row);
  }
}

// Puts each changed line under what it was, as far as the order of both allows.
function interleave({ removed, added }, rows) {
  const first = removed[0]?.number;
  const placeOf = (row) => (removed[row.twin?.number - first] ? row.twin.number - first : -1);
  const places = added.map(placeOf).filter((place) => place >= 0);
  let done = 0;
  let seen = 0;
  const flush = (end) => {
    while (done < end) rows.push(removed[done++]);
  };
  if (!places.length) flush(removed.length);
  for (const row of added) {
    const place = placeOf(row);
    // A line that has moved ahead must not drag all before it along.
    if (place >= 0 && !(places[++seen] < place)) flush(place + 1);
    rows.push(row);
  }
  flush(removed.length);
}

class Step {
  constructor(data, number, previous, patterns) {
    Object.assign(this, data, { number, previous, patterns });
    this.opCounts = data.ops ? new Map(data.ops) : previous.opCounts;
    this.numOps = [...this.opCounts.values()].reduce((sum, count) => sum + count, 0);
    this.numAdded = 0;
    this.numRemoved = 0;
    for (const [kind, count] of data.edits ?? []) {
      if (kind === "+") this.numAdded++;
      if (kind === "-") this.numRemoved += count;
    }
  }

  // Like the diff, these are worked out when first needed.
  get lines() {
    const pending = [];
    for (let step = this; step && !step.replayed; step = step.previous) pending.push(step);
    for (const step of pending.reverse()) step.replayed = step.replay();
    return this.replayed;
  }

  replay() {
    const before = this.previous?.replayed ?? [];
    if (!this.edits) return before;
    const lines = [];
    let next = 0;
    for (const [kind, ...fields] of this.edits) {
      if (kind === "+") {
        const [, depth, pattern, ...names] = fields;
        lines.push({ depth, content: new Content(this.patterns[pattern], names) });
        continue;
      }
      const [count, shift] = fields;
      for (const line of kind === "=" ? before.slice(next, next + count) : []) {
        lines.push(shift ? { ...line, depth: line.depth + shift } : line);
      }
      next += count;
    }
    return lines;
  }

  get listing() {
    return this.lines.map((line, index) => makeRow("kept", line, index));
  }

  get diff() {
    this.rows ??= this.numAdded + this.numRemoved ? this.makeDiff() : [];
    return this.rows;
  }

  get graph() {
    this.overlay ??= new Graph(this.diff);
    return this.overlay;
  }

  // Runs of removed and added rows, each with the kept rows that follow it.
  makeHunks() {
    const [before, after] = [this.previous.lines, this.lines];
    const hunks = [];
    let [old, now] = [0, 0];
    for (const [kind, field] of this.edits) {
      if (!hunks.length || (kind !== "=" && hunks.at(-1).kept.length)) {
        hunks.push({ removed: [], added: [], kept: [] });
      }
      const hunk = hunks.at(-1);
      if (kind === "+") hunk.added.push({ ...makeRow("added", after[now], now++), source: field });
      for (let i = 0; kind !== "+" && i < field; i++, old++) {
        if (kind === "-") hunk.removed.push(makeRow("removed", before[old], old));
        else hunk.kept.push(makeRow("kept", after[now], now++));
      }
    }
    return hunks;
  }

  makeDiff() {
    const hunks = this.makeHunks();
    const removed = new Map(hunks.flatMap((hunk) => hunk.removed).map((row) => [row.number - 1, row]));
    for (const row of hunks.flatMap((hunk) => hunk.added)) pairRows(removed.get(row.source), row);
    const rows = [];
    for (const hunk of hunks) {
      pairByHead(hunk);
      interleave(hunk, rows);
      for (const row of hunk.kept) rows.push(row);
    }
    return rows;
  }
}

function readSteps({ steps, patterns }) {
  let previous = null;
  return steps.map((data, number) => (previous = new Step(data, number, previous, patterns)));
}

// Plain text in either case. A value such as %12 does not also find %123.
class Query {
  constructor(text) {
    const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const source = /^%\S*\d$/.test(text) ? literal + "(?![\\w$.-])" : literal;
    this.isEmpty = !text;
    this.once = new RegExp(source, "i");
    this.each = new RegExp(source, "gi");
  }

  matches(...texts) {
    return texts.some((text) => this.once.test(text));
  }

  // The [start, end] of each match.
  ranges(text) {
    if (this.isEmpty) return [];
    return [...text.matchAll(this.each)].map((match) => [match.index, match.index + match[0].length]);
  }
}

// The [start, end] of each word of `text` that `other` does not have there.
function changedRanges(text, other) {
  const LARGEST_TABLE = 100000;
  const split = (line) => line.match(/[\w%$.#-]+|[^]/gu) ?? [];
  const [ours, theirs] = [split(text), split(other)];
  let start = 0;
  while (start < ours.length && ours[start] === theirs[start]) start++;
  let at = ours.splice(0, start).join("").length;
  theirs.splice(0, start);
  while (ours.length && ours.at(-1) === theirs.at(-1)) {
    ours.pop();
    theirs.pop();
  }
  if (ours.length * theirs.length > LARGEST_TABLE) return [[at, at + ours.join("").length]];

  // common[i][j] is the number of words that ours[i...] and theirs[j...] share.
  const common = Array.from({ length: ours.length + 1 }, () => new Uint16Array(theirs.length + 1));
  for (let i = ours.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--) {
      common[i][j] =
        ours[i] === theirs[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const ranges = [];
  let j = 0;
  ours.forEach((word, i) => {
    while (j < theirs.length && word !== theirs[j] && common[i][j + 1] > common[i + 1][j]) j++;
    if (word === theirs[j]) j++;
    else ranges.push([at, at + word.length]);
    at += word.length;
  });
  return ranges;
}
