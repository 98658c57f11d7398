// What the editor's fields do to a domain. A change is plain data, so it can wait through a reload or an outage.

const SPARE_SYMBOLS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

export const isObject = (value) => value?.constructor === Object;
export const listed = (value) => (Array.isArray(value) ? value : []);

/** A map may be a list of rows or one block of text. */
export const linesOf = (map) => [map ?? []].flat().join("\n").split("\n");
const isRow = (line) => /\S/.test(line);
export const rowsOf = (map) => linesOf(map).filter(isRow);

function setMap(grid, lines) {
  grid.map = typeof grid.map === "string" ? lines.join("\n").replace(/\n*$/, "\n") : lines;
}

/** Spaces and blank lines only lay a map out, and stay as they are. */
function paint(grid, [x, y], symbol) {
  let [row, column] = [0, 0];
  const repaint = (line) => line.replace(/\S/gu, (old) => (column++ === x ? symbol : old));
  setMap(
    grid,
    linesOf(grid.map).map((line) => (isRow(line) && row++ === y ? repaint(line) : line)),
  );
}

/** Every vector over the features grows by one. */
function addFeature(domain, name, weight) {
  domain.features.push(name);
  domain.weights.push(weight);
  domain.expectations?.push(0);
  for (const constraint of listed(domain.prior)) constraint.push(0);
  for (const hypothesis of listed(domain.hypotheses)) hypothesis.weights.push(weight);
}

function freeSymbol({ legend, map }, name) {
  const taken = Object.keys(legend ?? {}).join("") + linesOf(map).join("");
  return [...name.replace(/[^a-z]/gi, ""), ...SPARE_SYMBOLS].find((symbol) => !taken.includes(symbol));
}

function firstFloor({ map, agent, items }) {
  const used = [agent, ...Object.values(items ?? {}).map((item) => item.at)].map(String);
  const cells = rowsOf(map).flatMap((row, y) =>
    row.match(/\S/gu).flatMap((symbol, x) => (symbol === "." ? [[x, y]] : [])),
  );
  return cells.find((cell) => !used.includes(String(cell))) ?? [0, 0];
}

/** Each takes the domain and the change, and alters the domain in place. */
const KINDS = {
  tile: ({ grid }, { cell, name }) => paint(grid, cell, name),
  agent: ({ grid }, { cell }) => (grid.agent = cell),
  item: ({ grid }, { cell, name }) => (grid.items[name].at = cell),
  map: ({ grid }, { text }) => setMap(grid, rowsOf(text)),
  weight: ({ weights }, { index, value }) => (weights[index] = value),
  add(domain, { what, name, feature, weight }) {
    const { grid } = domain;
    if (!domain.features.includes(feature)) addFeature(domain, feature, weight);
    const enter = { [feature]: 1 };
    if (what === "tile") grid.legend = { ...grid.legend, [freeSymbol(grid, name)]: { name, enter } };
    else grid.items = { ...grid.items, [name]: { at: firstFloor(grid), enter } };
  },
};

/** A copy of `domain` with the changes made. Nothing, if it lacks a part that one of them needs. */
export function changed(domain, changes) {
  const copy = structuredClone(domain);
  try {
    for (const change of changes) KINDS[change.kind](copy, change);
    return copy;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
  }
}
