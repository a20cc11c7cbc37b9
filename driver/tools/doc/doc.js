// Each of `entries` is [name, module, kind, address, summary].
const box = document.querySelector("input");
const results = document.getElementById("results");
const mostResults = 100;

// Lower is better. Infinity is no match.
function distance([name, module, , , summary], wanted) {
  const own = name.toLowerCase();
  const full = `${module}.${name}`.toLowerCase();
  const tests = [own === wanted, own.startsWith(wanted), full.includes(wanted),
    summary.toLowerCase().includes(wanted)];
  return tests.includes(true) ? tests.indexOf(true) : Infinity;
}

function resultFor([name, module, kind, address, summary]) {
  const link = Object.assign(document.createElement("a"), { href: address, onclick: clear });
  const note = Object.assign(document.createElement("small"), { textContent: summary || kind });
  link.append(module ? `${module}.${name}` : name, note);
  return link;
}

function search() {
  const words = box.value.normalize().toLowerCase().split(/\s+/).filter(Boolean);
  const found = entries
    .map((entry) => [words.reduce((sum, word) => sum + distance(entry, word), 0), entry])
    .filter(([score]) => score < Infinity)
    .sort(([a], [b]) => a - b)
    .slice(0, mostResults)
    .map(([, entry]) => resultFor(entry));
  results.replaceChildren(...(found.length > 0 ? found : ["Nothing matches."]));
  results.hidden = words.length === 0;
  document.getElementById("content").hidden = words.length > 0;
}

// The link that was followed may lead to a place on this same page.
function clear() {
  box.value = "";
  results.hidden = true;
  document.getElementById("content").hidden = false;
}

box.oninput = search;
box.onkeydown = ({ key }) => {
  if (key === "Enter" && !results.hidden) results.querySelector("a")?.click();
};
document.onkeydown = (event) => {
  if (event.key !== "/" || event.target === box) return;
  event.preventDefault();
  box.focus();
};
