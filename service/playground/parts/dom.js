// Elements are built from nodes and strings, never from markup, so a name in a spec stays text.

export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
}

export const div = (className, ...children) => el("div", { className }, ...children);
export const card = (title, ...children) =>
  el("section", { className: "card" }, el("h2", {}, title), ...children);
export const hint = (...children) => el("p", { className: "hint" }, ...children);
export const button = (name, onclick, className = "") =>
  el("button", { type: "button", onclick, className }, name);
export const list = (lines, className = "") =>
  el(
    "ul",
    { className },
    lines.map((line) => el("li", {}, line)),
  );
export const details = (summary, ...children) => el("details", {}, el("summary", {}, summary), ...children);
export const field = (name, control) => el("label", { className: "field" }, name, control);
export const fault = (words = "") => el("p", { className: "fault", role: "alert" }, words);

export function choice(options, value, onchange) {
  const entries = Object.entries(options).map(([value, name]) => el("option", { value }, name));
  return Object.assign(menu(el("select", {}, entries), onchange), { value });
}

/** A menu that was used with a pointer lets go of the focus, or the next arrow key would change it again. */
export function menu(select, onchange) {
  let pointed = false;
  select.onpointerdown = () => (pointed = true);
  select.onkeydown = () => (pointed = false);
  select.onchange = () => {
    if (pointed) select.blur();
    onchange(select.value);
  };
  return select;
}

export function checkbox(name, checked, onchange) {
  const box = el("input", { type: "checkbox", checked, onchange: () => onchange(box.checked) });
  return el("label", { className: "check" }, box, name);
}

export function table(headings, rows) {
  const row = (tag, cells) =>
    el(
      "tr",
      {},
      cells.map((cell) => el(tag, {}, cell)),
    );
  return div(
    "table",
    el(
      "table",
      {},
      row("th", headings),
      rows.map((cells) => row("td", cells)),
    ),
  );
}
