// A domain being edited. Its text is the truth; /v1/domains/read parses it and writes changes into it.

import { post, refuses } from "../api.js";
import { Kept } from "../store.js";
import { changed } from "./changes.js";

// Keys pressed in one field with shorter gaps than this are undone together.
const BURST_MS = 1_000;
// The undo history keeps to this many steps and letters, but always has room for one step.
const [STEPS, LETTERS] = [200, 500_000];
const MISFIT = "That change does not fit the text as it stands. Mend the text first.";

function trimmed(snapshots) {
  let letters = 0;
  return snapshots.filter(
    ({ text }, age) => age === 0 || (age < STEPS && (letters += text.length) < LETTERS),
  );
}

export class Draft {
  /** The last text that could be read, with its domain. */
  #read;
  #burst = {};
  #settling;

  /** `changes` wait to be written into `text`. `undo` and `redo` hold earlier pairs of these, newest first. */
  constructor(id, original) {
    this.kept = new Kept(`${id}/draft`, { text: original, changes: [], undo: [], redo: [] });
  }

  get text() {
    return this.kept.state.text;
  }

  get isRead() {
    return this.#read?.text === this.text;
  }

  /** The domain as it will be once the waiting changes are written. Nothing, if that is not known yet. */
  get expected() {
    return this.isRead ? changed(this.#read.domain, this.kept.state.changes) : undefined;
  }

  #set(update, field) {
    const { text, changes, undo } = this.kept.state;
    const continues = field && field === this.#burst.field && Date.now() - this.#burst.time < BURST_MS;
    this.#burst = { field, time: Date.now() };
    this.kept.update({ ...update, redo: [], undo: continues ? undo : trimmed([{ text, changes }, ...undo]) });
  }

  type(text) {
    this.#set({ text }, "text");
  }

  replace(text) {
    this.#set({ text, changes: [] });
  }

  /** `field` names the input that is being typed in, if the change comes from one. */
  change(change, field) {
    this.#set({ changes: [...this.kept.state.changes, change] }, field);
  }

  /** Undo with ("undo", "redo"), and redo with the reverse. */
  travel(from, to) {
    const {
      text,
      changes,
      [from]: [snapshot, ...rest],
      [to]: passed,
    } = this.kept.state;
    this.#burst = {};
    if (snapshot)
      this.kept.update({ ...snapshot, [from]: rest, [to]: trimmed([{ text, changes }, ...passed]) });
  }

  /** The domain, once everything typed and tapped so far is in the text. It may not be a valid one. */
  settled() {
    return (this.#settling ??= this.#settle().finally(() => (this.#settling = undefined)));
  }

  async #settle() {
    for (;;) {
      const { text, changes } = this.kept.state;
      if (this.isRead && !changes.length) return this.#read.domain;
      try {
        if (this.isRead) await this.#write(text, changes);
        else this.#read = { ...(await post("domains/read", { text })), text };
      } catch (error) {
        if (text === this.text) throw error;
      }
    }
  }

  async #write(text, changes) {
    const finish = (update) => {
      const now = this.kept.state;
      if (now.text !== text || changes.some((change, at) => change !== now.changes[at])) return;
      this.kept.update({ ...update, changes: now.changes.slice(changes.length) });
    };
    const change_to = changed(this.#read.domain, changes);
    try {
      if (!change_to) throw new Error(MISFIT);
      this.#read = await post("domains/read", { text, change_to });
      finish({ text: this.#read.text });
    } catch (error) {
      if (!change_to || refuses(error, "/change_to")) finish({});
      throw error;
    }
  }
}
