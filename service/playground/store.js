// What the visitor has typed and answered, kept in this browser through reloads and closed tabs.

import { button, el } from "./parts/dom.js";
import { notify, withdraw } from "./parts/notice.js";

const PREFIX = "teachd/";
const NOT_KEPT =
  "This browser has no room to keep your latest work. " +
  "Save it as a file, or remove a domain under Edit, before you close this tab.";

/** Every record read or written in this tab, so that the page still works when storage is full. */
const records = new Map();
const unsaved = new Set();

addEventListener("storage", ({ key }) => unsaved.has(key) || records.delete(key));
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function write(key, record) {
  records.set(key, record);
  try {
    localStorage.setItem(key, JSON.stringify(record));
    unsaved.delete(key);
  } catch {
    const close = button("Close", () => withdraw(PREFIX));
    if (!unsaved.size) notify(PREFIX, el("p", {}, NOT_KEPT), close);
    unsaved.add(key);
  }
  if (!unsaved.size) withdraw(PREFIX);
}

/** One record. `state` is `initial` with every `update` so far laid over it. */
export class Kept {
  constructor(name, initial = {}) {
    Object.assign(this, { key: PREFIX + name, initial });
  }

  get state() {
    if (!records.has(this.key)) records.set(this.key, read(this.key));
    return { ...this.initial, ...records.get(this.key) };
  }

  update(changes) {
    write(this.key, { ...this.state, ...changes });
  }
}

/** Drop every record whose name begins so. */
export function forget(beginning) {
  for (const key of new Set([...records.keys(), ...Object.keys(localStorage)])) {
    if (!key.startsWith(PREFIX + beginning)) continue;
    localStorage.removeItem(key);
    records.delete(key);
    unsaved.delete(key);
  }
}

/** A short name for a JSON value (FNV-1a). */
export function fingerprint(value) {
  let hash = 0x811c9dc5;
  for (const letter of JSON.stringify(value)) hash = Math.imul(hash ^ letter.codePointAt(0), 0x01000193);
  return (hash >>> 0).toString(36);
}
