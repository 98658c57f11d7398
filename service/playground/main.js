// The choice of view and of domain. The address says which view, and each view keeps its own work.

import { edit } from "./edit/view.js";
import { button, card, div, el, fill, hint, menu } from "./parts/dom.js";
import { Stage } from "./parts/stage.js";
import * as shelf from "./shelf.js";
import { inside } from "./views/inside.js";
import { lesson } from "./views/lesson.js";
import { showing } from "./views/showing.js";
import { test } from "./views/test.js";
import { watch } from "./views/watch.js";

const VIEWS = { lesson, test, watch, inside, edit, showing };
const [header, main, picker] = ["header", "main", "#domain"].map((one) => document.querySelector(one));

const untaught = ({ name }) =>
  card(
    name,
    hint("This domain is still a draft. Press Teach under Edit to use it."),
    div(
      "actions",
      button("Go to Edit", () => go("edit"), "primary"),
    ),
  );

/** Show a view afresh, also when it is the one already shown. */
function go(name) {
  if (location.hash === `#${name}`) render();
  else location.hash = name;
}

function render() {
  const asked = location.hash.slice(1);
  const name = Object.hasOwn(VIEWS, asked) ? asked : "lesson";
  const entry = shelf.chosen();
  for (const link of header.querySelectorAll("nav a"))
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  fill(
    picker,
    shelf.entries().map(({ id, name }) => el("option", { value: id }, name)),
  );
  picker.value = entry.id;
  picker.parentElement.hidden = name === "showing";
  const ready = entry.domain || name === "edit" || name === "showing";
  fill(main, ready ? VIEWS[name](entry, go) : untaught(entry));
}

/** Another tab may have carried on with the same work, which this one must not write over. */
function followOtherTabs() {
  let stale = false;
  addEventListener("storage", () => (stale = true));
  addEventListener("focus", () => {
    if (stale) render();
    stale = false;
  });
}

function start() {
  header.hidden = false;
  menu(picker, (id) => {
    shelf.choose(id);
    render();
  });
  addEventListener("hashchange", render);
  followOtherTabs();
  render();
}

if (location.hash.startsWith("#study/")) {
  fill(main, document.querySelector("#study-link").content);
} else {
  const stage = new Stage();
  fill(main, stage.element);
  stage.show(() => shelf.load().then(start));
}
