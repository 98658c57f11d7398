// The choice of view and of domain. The address says which view, so that a reload keeps it.

import { get } from "./api.js";
import { el, fault, fill } from "./dom.js";
import { edit } from "./views/edit.js";
import { lesson } from "./views/lesson.js";
import { showing } from "./views/showing.js";
import { test } from "./views/test.js";
import { watch } from "./views/watch.js";

const VIEWS = { watch, test, lesson, edit, showing };
const OWN = "your domain";
const [header, main, picker] = ["header", "main", "#domain"].map((selector) =>
  document.querySelector(selector),
);

/** For each domain: what the views remember about it. */
const sessions = new Map();
let presets;

function adopt(domain) {
  sessionStorage.setItem("teachd-own", JSON.stringify(domain));
  addSession(OWN, domain, domain.description);
  choose(OWN);
  location.hash = "watch";
}

function addSession(name, domain, description) {
  if (!sessions.has(name)) picker.append(el("option", { value: name }, name.replaceAll("_", " ")));
  sessions.set(name, { domain, description, adopt, presets });
}

function choose(name) {
  picker.value = sessions.has(name) ? name : "delivery";
  sessionStorage.setItem("teachd-domain", picker.value);
}

async function loadDomains() {
  ({ presets } = await get("presets"));
  for (const { name, description } of presets) addSession(name, { preset: name }, description);
  const own = JSON.parse(sessionStorage.getItem("teachd-own"));
  if (own) addSession(OWN, own, own.description);
  choose(sessionStorage.getItem("teachd-domain"));
}

async function render() {
  const [, asked, assignment] = location.hash.match(/^#?([^/]*)\/?(.*)/);
  const name = Object.hasOwn(VIEWS, asked) ? asked : "watch";
  header.hidden = false;
  for (const link of header.querySelectorAll("nav a"))
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  picker.parentElement.hidden = name === "showing";
  try {
    if (!sessions.size) await loadDomains();
  } catch (error) {
    return fill(main, fault(`The service does not answer. ${error.message}`));
  }
  fill(main, VIEWS[name](sessions.get(picker.value)));
}

picker.onchange = () => {
  choose(picker.value);
  render();
};
addEventListener("hashchange", render);
render();
