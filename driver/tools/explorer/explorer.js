// Lays out `views`. What is open, compared and chosen is kept in the address, so it can be shared.
// Text reaches the page only through text nodes.
const sourceLines = [...document.querySelectorAll("#source .line")];
const state = { open: new Set(), compared: new Set(), first: 0, last: 0 };

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  for (const child of children) element.append(child);
  return element;
}

// Colouring. Each rule is a class and a pattern, and the first to match wins.

const words = (list) => new RegExp(`(?<![\\w.%#])(?:${list.replaceAll(" ", "|")})(?![\\w.])`);
const strings = ["string", /"(?:[^"\\]|\\.)*"/];
const numbers = ["number", /(?<![\w.%#$])[$#]?-?\d[\d.a-fx]*/];
const positions = ["comment", /\d+:\d+(?:-\d+:\d+)?/];
const labels = ["interface", /%?\bb\d+\b|\.LBB\w+/];
const types = ["type", /\b\p{Lu}[\w.]*|'\w+/u];
const calls = ["function", /[%@]?[\p{L}_][\p{L}\w.#]*(?=!?[([<])/u];
const kinds = ["type", words("word small float ref")];
const declarations = ["keyword", words("module import export opaque function constant constructor " +
  "field type alias resource func uses observes entrypoint from foreign")];
const rules = {
  tokens: [strings, positions, ["keyword", /kw_\w+/], ["function", /(?<=^\S+ )\w+/]],
  tree: [strings, positions, ["comment", /\w+[:=]/], ["type", /(?<!=)\b\p{Lu}\w*/u]],
  names: [declarations, types],
  symbols: [positions, ["keyword", words("space parent members")], types],
  precore: [strings, ["comment", /\/\/.*/],
    ["keyword", words("module func var return match choose if else for output accumulator uses")],
    calls, types, numbers],
  core: [strings, ["keyword", words("export entrypoint func let do return jump switch if then " +
    "else match field of new uses observes")], labels, kinds, calls, types, numbers],
  pz: [strings, ["keyword", words("proc const construct load fill call apply jump switch return")],
    labels, kinds, calls, types, numbers],
  llvm: [["function", /@(?:"[^"]*"|[\w.]+)/], labels, ["type", words("i\\d+ ptr double void")],
    ["keyword", /(?<=^ {2}|= )[a-z]+|^define/], numbers],
  asm: [labels, ["function", /^\S.*:/], ["keyword", /(?<=^\t)[\w.]+/], ["type", /%\w+/], numbers],
};
const patterns = Object.fromEntries(Object.entries(rules).map(([notation, list]) =>
  [notation, new RegExp(list.map(([, pattern]) => `(${pattern.source})`).join("|"), "gu")]));

function coloured(text, notation) {
  const pieces = [];
  let done = 0;
  for (const match of text.matchAll(patterns[notation])) {
    const [className] = rules[notation][match.indexOf(match[0], 1) - 1];
    pieces.push(text.slice(done, match.index), make("span", className, match[0]));
    done = match.index + match[0].length;
  }
  return [...pieces, text.slice(done)];
}

// Rows: a line of text, its place in the source, and whether the pass added or removed it.

function rowsOf(view) {
  if (view.text === undefined) return rowsOf(view.before);
  view.rows ??= view.text.split("\n").slice(0, -1).map((text, index) => {
    const [line, begin, end, more] = view.places.slice(4 * index, 4 * index + 4);
    // Pre-core shows a statement with no block on one row, however many lines it had.
    const isWhole = view.notation === "precore" && !/^\s*}|{( {2}\/\/.*)?$/.test(text);
    return { text, line, last: isWhole ? line + more : line, begin, end, change: "" };
  });
  return view.rows;
}

// Temporaries and blocks are numbered afresh in each dump, so their numbers are no change.
function comparedRows(view) {
  const [before, after] = [rowsOf(view.before), rowsOf(view)];
  const key = (row) => row.text.replace(/("(?:[^"\\]|\\.)*")|(?<=\b[vb])\d+\b|(?<=\p{L})\.\d+/gu, "$1");
  const rows = [];
  let [i, j] = [0, 0];
  for (const [x, y] of [...commonLines(before.map(key), after.map(key)), [before.length, after.length]]) {
    while (i < x) rows.push({ ...before[i++], change: "removed" });
    while (j < y) rows.push({ ...after[j++], change: "added" });
    if (y < after.length) rows.push(after[y]);
    [i, j] = [x + 1, y + 1];
  }
  return rows;
}

const isChosen = ({ line, last }) => line > 0 && state.first <= last && line <= state.last;

// Columns.

function lineElement(row, notation) {
  const element = make("div", `line ${row.change}`, ...coloured(row.text, notation));
  element.row = row;
  if (row.line > 0) element.dataset.line = row.line;
  return element;
}

function button(className, title, action, ...children) {
  return Object.assign(make("button", className, ...children), { title, onclick: action });
}

function columnFor(view) {
  const isCompared = state.compared.has(view.id) && view.before;
  const rows = isCompared ? comparedRows(view) : rowsOf(view);
  const count = (change) => rows.filter((row) => row.change === change).length;
  const tools = make("span", "tools");
  if (view.before) {
    const label = !isCompared ? ["diff"] : view.text === undefined ? ["no change"] : [
      make("span", "string", `+${count("added")}`), " ", make("span", "resource", `−${count("removed")}`)];
    const compare = button("compare", `Show the difference from ${view.before.name}`,
      () => toggle(state.compared, view), ...label);
    compare.ariaPressed = Boolean(isCompared);
    tools.append(compare);
  }
  tools.append(button("close", "Close", () => toggle(state.open, view), "×"));

  const body = make("pre", view.notation);
  for (const row of rows) body.append(lineElement(row, view.notation));
  if (rows.length === 0) body.append(make("div", "line comment", "Nothing of it is left here."));
  const summary = view.summary.replaceAll("`", "");
  const heading = make("h2", "", view.name, tools,
    Object.assign(make("small", "", summary), { title: summary }));
  const column = make("section", "", heading, body);
  column.dataset.view = view.id;
  column.style.setProperty("--hue", view.hue);
  return column;
}

function showColumn(view) {
  view.column?.remove();
  view.column = state.open.has(view.id) ? columnFor(view) : null;
  view.chip.ariaPressed = Boolean(view.column);
  const next = views.slice(views.indexOf(view) + 1).find((later) => later.column);
  if (view.column) document.getElementById("columns").insertBefore(view.column, next?.column ?? null);
}

function toggle(set, view) {
  if (!set.delete(view.id)) set.add(view.id);
  showColumn(view);
  view.column?.scrollIntoView({ inline: "nearest" });
  showChoice();
}

// Choosing lines.

function reveal(body) {
  const line = body.querySelector(".chosen") ?? body.querySelector(".added, .removed");
  if (!line) return;
  const top = line.offsetTop - body.scrollTop;
  if (top < 0 || top > body.clientHeight * 0.8) body.scrollTop = line.offsetTop - body.clientHeight / 3;
}

function showChoice(clicked = null) {
  for (const line of document.querySelectorAll("[data-line]")) {
    line.classList.toggle("chosen", isChosen(line.row));
  }
  for (const view of views) {
    view.chip.classList.toggle("lacks", state.first > 0 && !rowsOf(view).some(isChosen));
  }
  for (const body of document.querySelectorAll("pre")) {
    if (!body.contains(clicked)) reveal(body);
  }
  const lines = state.first > 0 ? `&lines=${state.first}-${state.last}` : "";
  history.replaceState(null, "", `#open=${[...state.open]}&diff=${[...state.compared]}${lines}`);
}

function choose(line, extending, clicked) {
  const isOnlyChoice = state.first === line && state.last === line;
  [state.first, state.last] = extending && state.first > 0
    ? [Math.min(state.first, line), Math.max(state.last, line)]
    : isOnlyChoice ? [0, 0] : [line, line];
  showChoice(clicked);
}

// Underlines the very words that a row came from. Columns count code points.
function pointAt(row) {
  CSS.highlights.clear();
  const line = sourceLines[row?.line - 1];
  if (!line) return;
  const range = new Range();
  const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  for (let column = 1, node; (node = walker.nextNode());) {
    let offset = 0;
    for (const character of node.data) {
      if (column === row.begin) range.setStart(node, offset);
      offset += character.length;
      if (++column === row.end) range.setEnd(node, offset);
    }
  }
  CSS.highlights.set("origin", new Highlight(range));
}

// Starting.

function makeRail() {
  const groups = [...new Set(views.map((view) => view.group))];
  const rows = groups.map((name) => make("div", "", make("h3", "", name)));
  const runs = new Map();
  views.forEach((view, index) => {
    runs.set(view.name, (runs.get(view.name) ?? 0) + 1);
    view.id = runs.get(view.name) > 1 ? `${view.name}.${runs.get(view.name)}` : view.name;
    if (views[index - 1]?.notation === view.notation) view.before = views[index - 1];
    view.hue = 300 - 34 * groups.indexOf(view.group);
    const isIdle = view.text === undefined;
    view.chip = button(isIdle ? "idle" : "", view.summary + (isIdle ? " (no change here)" : ""),
      () => toggle(state.open, view), view.name);
    rows[groups.indexOf(view.group)].append(view.chip);
    view.chip.parentNode.style.setProperty("--hue", view.hue);
  });
  document.querySelector("nav").append(...rows);
}

function readAddress() {
  const saved = new URLSearchParams(location.hash.slice(1));
  const list = (key) => saved.get(key)?.split(",").filter(Boolean);
  const lastOf = (group) => views.findLast((view) => view.group === group && view.text !== undefined)?.id;
  state.open = new Set(list("open") ??
    ["Syntax", "Core", "Program", "Machine"].map(lastOf).filter(Boolean));
  state.compared = new Set(list("diff"));
  [state.first, state.last = state.first] = (saved.get("lines") ?? "0").split("-").map(Number);
  views.forEach(showColumn);
  showChoice();
}

sourceLines.forEach((element, index) => {
  element.row = { line: index + 1, last: index + 1 };
  element.dataset.line = index + 1;
});
makeRail();
readAddress();
window.onhashchange = readAddress;

const main = document.querySelector("main");
main.onmouseover = ({ target }) => pointAt(target.closest(".line")?.row);
main.onmousedown = (event) => event.shiftKey && event.preventDefault();
main.onclick = ({ target, shiftKey }) => {
  const line = target.closest("[data-line]");
  if (line && getSelection().isCollapsed) choose(line.row.line, shiftKey, line);
};
document.onkeydown = (event) => {
  const line = { ArrowUp: state.first - 1, ArrowDown: state.last + 1 }[event.key];
  if (!sourceLines[line - 1]) return;
  event.preventDefault();
  choose(line, event.shiftKey, null);
};
