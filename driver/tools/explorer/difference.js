// Compares two lists of strings, as in Bram Cohen's patience diff. Lines that occur once in each
// are anchors, and only the gaps between anchors are compared in full.

// Gives the pairs [i, j] at which `a` and `b` agree, in order.
function commonLines(a, b) {
  const pairs = [];
  let [i, j] = [0, 0];
  for (const [x, y] of [...anchors(a, b), [a.length, b.length]]) {
    for (const [p, q] of longestCommon(a.slice(i, x), b.slice(j, y))) pairs.push([i + p, j + q]);
    pairs.push([x, y]);
    [i, j] = [x + 1, y + 1];
  }
  pairs.pop();
  return pairs;
}

function anchors(a, b) {
  const uniquePlaces = (lines) => {
    const places = new Map();
    lines.forEach((line, index) => places.set(line, places.has(line) ? -1 : index));
    return places;
  };
  const inB = uniquePlaces(b);
  const piles = [];  // The top card of each, with the card that it follows.
  for (const [line, i] of uniquePlaces(a)) {
    const j = inB.get(line) ?? -1;
    if (i < 0 || j < 0) continue;
    let [low, high] = [0, piles.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (piles[middle].j < j) low = middle + 1;
      else high = middle;
    }
    piles[low] = { i, j, follows: piles[low - 1] };
  }
  const run = [];
  for (let card = piles.at(-1); card; card = card.follows) run.push([card.i, card.j]);
  return run.reverse();
}

// A gap too large to compare counts as wholly changed.
function longestCommon(a, b) {
  if (a.length * b.length > 4e6) return [];
  const lengths = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; --i) {
    for (let j = b.length - 1; j >= 0; --j) {
      lengths[i][j] = a[i] === b[j] ? lengths[i + 1][j + 1] + 1
        : Math.max(lengths[i + 1][j], lengths[i][j + 1]);
    }
  }
  const pairs = [];
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    if (a[i] === b[j]) pairs.push([i++, j++]);
    else if (lengths[i + 1][j] >= lengths[i][j + 1]) ++i;
    else ++j;
  }
  return pairs;
}
