// The domains on offer: the presets and the visitor's own. Each keeps its own lesson, tests and draft.

import { get } from "./api.js";
import { fingerprint, forget, Kept } from "./store.js";

const FIRST = "delivery";
const index = new Kept("shelf", { own: [], chosen: FIRST });
let presets;
// Each tab has its own choice. A new one starts with the last that was made.
let chosenId = index.state.chosen;

class Entry {
  /** An own domain that was opened from a file has a `text`, and no `domain` until it is taught. */
  constructor(id, name, { domain, text }) {
    Object.assign(this, { id, name, domain, text });
    this.isOwn = text !== undefined;
  }

  /** A view's record. Answers belong to one version of a domain, and are back when that version is. */
  kept(view, initial) {
    return new Kept(`${this.id}/${(this.version ??= fingerprint(this.domain))}/${view}`, initial);
  }

  async spec() {
    return this.domain.preset
      ? { ...(await get(`presets/${this.domain.preset}`)), ...this.domain }
      : this.domain;
  }
}

const sourceOf = (id) => new Kept(`${id}/source`);

export const entries = () => [
  ...presets,
  ...index.state.own.map(({ id, name }) => new Entry(id, name, sourceOf(id).state)),
];

export function choose(id) {
  chosenId = id;
  index.update({ chosen: id });
}

export function chosen() {
  const named = (id) => entries().find((entry) => entry.id === id);
  return named(chosenId) ?? named(FIRST);
}

/** Add a domain under a name that no other has, choose it, and return its id. */
export function add(wanted, source) {
  const taken = entries().map(({ name }) => name);
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted} ${number}`;
  const id = `own-${fingerprint([name, Date.now()])}`;
  sourceOf(id).update(source);
  index.update({ own: [...index.state.own, { id, name }] });
  choose(id);
  return id;
}

export const replace = ({ id }, source) => sourceOf(id).update(source);

export function remove({ id }) {
  forget(`${id}/`);
  index.update({ own: index.state.own.filter((entry) => entry.id !== id) });
}

export const addDomain = (name, domain) => add(name, { domain, text: JSON.stringify(domain, null, 2) });

/** Version 0.1 kept one domain, for the life of the tab. */
function migrate() {
  const domain = JSON.parse(sessionStorage.getItem("teachd-own"));
  if (domain) addDomain("your domain", domain);
  sessionStorage.removeItem("teachd-own");
}

export async function load() {
  const listed = (await get("presets")).presets;
  presets = listed.map(
    ({ name }) => new Entry(name, name.replaceAll("_", " "), { domain: { preset: name } }),
  );
  migrate();
}
