// For researchers: a domain, edited by painting, in fields or as text. The API checks it after every change.

import { post, refuses } from "../api.js";
import { opener, save } from "../files.js";
import { columns } from "../panels.js";
import { button, card, div, el, fill, hint } from "../parts/dom.js";
import { Stage } from "../parts/stage.js";
import { rulesOf } from "../scenes.js";
import * as shelf from "../shelf.js";
import { forget, Kept } from "../store.js";
import { Draft } from "./draft.js";
import { Faults, faultsOf } from "./faults.js";
import { Form } from "./form.js";
import { description, drawing } from "./preview.js";
import { Source } from "./source.js";

const TYPING_PAUSE_MS = 350;
const MEND = "Mend the fault to see what this domain can teach.";

class Editor {
  source = new Source((text) => this.#edited(() => this.draft.type(text), this.sourceCard, TYPING_PAUSE_MS));
  sourceCard = card(
    "The whole domain",
    hint("YAML or JSON, as in a file. Paste your own here."),
    this.source.element,
  );
  faults = new Faults((line) => this.source.select(line));
  summary = div("column teachable", hint("Working it out…"));
  undo = button("Undo", () => this.#edited(() => this.draft.travel("undo", "redo")));
  redo = button("Redo", () => this.#edited(() => this.draft.travel("redo", "undo")));
  #turn = 0;

  /** `original` is the text that Start again returns to. */
  constructor(entry, original, go) {
    Object.assign(this, { entry, original, go, draft: new Draft(entry.id, original) });
    this.form = new Form((change, field) => this.#changed(change, field), new Kept(`${entry.id}/new`));
    this.form.element.inert = true;
    this.toolbar = div("column", this.#buttons());
    const side = [this.sourceCard, card("What it can teach", this.summary)];
    this.element = div("column", this.toolbar, columns(this.form.element, side));
    this.#edited(() => {}, this.toolbar);
  }

  #buttons() {
    const open = (text, name) => {
      shelf.add(name, { text });
      this.go("edit");
    };
    return div(
      "actions",
      button("Teach this domain", () => this.#teach(), "primary"),
      [this.undo, this.redo],
      opener("Open", open, (error) => this.#report(error, this.toolbar)),
      button("Save", () => this.#save()),
      button("Start again", () => this.#edited(() => this.draft.replace(this.original), this.toolbar)),
      this.entry.isOwn && button("Remove", () => this.#remove()),
    );
  }

  #changed(change, field) {
    const place = change.kind === "weight" ? this.form.weightsCard : this.form.layoutCard;
    this.#edited(() => this.draft.change(change, field), place, field ? TYPING_PAUSE_MS : 0);
    const { expected } = this.draft;
    if (expected) this.form.show(expected);
  }

  /** Make an edit, which is kept at once, and check it after `pause`. Faults will show at `place`. */
  #edited(edit, place = this.place, pause = 0) {
    edit();
    const turn = ++this.#turn;
    const isCurrent = () => turn === this.#turn;
    this.place = place;
    this.element.ariaBusy = "true";
    this.#showText();
    setTimeout(async () => {
      if (!isCurrent()) return;
      await this.#check(() => isCurrent() && this.element.isConnected).catch(
        (error) => isCurrent() && this.#report(error),
      );
      if (isCurrent()) this.element.ariaBusy = "false";
    }, pause);
  }

  #showText() {
    const { text, undo, redo } = this.draft.kept.state;
    this.source.show(text);
    this.undo.disabled = !undo.length;
    this.redo.disabled = !redo.length;
  }

  async #check(wanted) {
    const domain = await this.draft.settled().finally(() => this.#showText());
    this.form.show(domain);
    await this.#draw(domain);
    if (!wanted()) return;
    const described = await description(domain, wanted);
    if (!wanted()) return;
    fill(this.summary, described);
    this.faults.show([]);
  }

  /** A domain that is refused leaves the last good picture in place, so that painting can mend it. */
  async #draw(domain) {
    const picture = await drawing(domain).catch((error) => !refuses(error, "/domain") && hint(error.message));
    if (picture && domain === (await this.draft.settled())) this.form.draw(picture);
  }

  async #report(error, place = this.place) {
    const turn = this.#turn;
    const faults = await faultsOf(error, this.draft.text);
    if (turn !== this.#turn) return;
    // Fields cannot be written into a text that cannot be read.
    this.form.element.inert = !this.draft.isRead;
    (this.draft.isRead || place === this.toolbar ? place : this.sourceCard).append(this.faults.element);
    this.faults.show(faults);
    if (error.errors) fill(this.summary, hint(MEND));
  }

  async #teach() {
    try {
      const domain = await this.draft.settled();
      const { text } = this.draft;
      await rulesOf(domain);
      if (text !== this.draft.text || this.draft.kept.state.changes.length) return this.#teach();
      if (!this.element.isConnected) return;
      if (this.entry.isOwn) shelf.replace(this.entry, { domain, text });
      else if (text !== this.original) this.#fork({ domain, text });
      this.go("lesson");
    } catch (error) {
      await this.#report(error, this.toolbar);
    }
  }

  /** A changed preset becomes a new domain, and takes its draft along. */
  #fork(source) {
    new Draft(shelf.add("my domain", source)).kept.update(this.draft.kept.state);
    forget(`${this.entry.id}/draft`);
  }

  async #save() {
    // A text with a fault is saved as it is.
    if (this.draft.kept.state.changes.length) await this.draft.settled().catch(() => {});
    const { text } = this.draft;
    save(`${this.entry.name}.${/^\s*\{\s*"/.test(text) ? "json" : "yaml"}`, text);
  }

  #remove() {
    if (!confirm(`Remove "${this.entry.name}", its draft and its lessons from this browser?`)) return;
    shelf.remove(this.entry);
    this.go("edit");
  }
}

export function edit(entry, go) {
  const stage = new Stage();
  stage.show(async () => {
    const { text } = entry.isOwn ? entry : await post("domains/read", { preset: entry.id });
    return new Editor(entry, text, go).element;
  });
  return [
    el("h1", {}, "Edit the domain"),
    hint(
      "Your draft is kept in this browser. Teaching a changed preset, or opening a file, adds a domain of your own.",
    ),
    stage.element,
  ];
}
