// Steering the robot through a scenario, by buttons or by keys.

import { Attempt } from "./attempt.js";
import { boardsIn } from "./boards.js";
import { button, div, el, hint } from "./dom.js";
import { controlsFor, whyIdle } from "./pad_controls.js";
import { figure } from "./picture.js";

const pads = new WeakMap();

// Keys reach the pad wherever the focus is, so that a click on the margin or a menu does not kill them.
addEventListener("keydown", (event) => {
  const element = document.querySelector(".pad:not([inert] *)");
  if (!element || event.ctrlKey || event.metaKey || event.altKey) return;
  const { top, bottom } = element.getBoundingClientRect();
  const inReach = element.contains(event.target) || (bottom > 0 && top < innerHeight);
  const typing = event.target.matches("input:not([type=checkbox]), textarea, dialog *");
  if (inReach && !typing && pads.get(element).hear(event)) event.preventDefault();
});

class Pad {
  status = Object.assign(hint(), { role: "status" });
  refusal = el("p", { className: "refusal", role: "status" });

  constructor(
    { svg, table, rules, redraw },
    { draft, onChange = () => {}, onSubmit, submitLabel = "Submit", enough },
  ) {
    const attempt = new Attempt(table, draft);

    Object.assign(this, { attempt, rules, onChange, redraw, picture: figure(svg), drawn: table.start });
    this.enough = enough ?? (() => attempt.complete);

    const onMap = boardsIn(this.picture)[0]?.cell > 0;
    const explained = Boolean(redraw && this.picture.querySelector("[data-offer]"));
    this.controls = controlsFor(attempt, rules, (action) => this.choose(action), { onMap, explained });
    this.submit = button(submitLabel, () => onSubmit(attempt.answer), "primary");
    this.undo = button("Undo", () => this.cutTo(attempt.actions.length - 1));
    this.reset = button("Clear", () => this.cutTo(0));
    const panel = div(
      "controls",
      this.controls.element,
      div("feedback", this.status, this.refusal),
      div("actions", this.submit, this.undo, this.reset),
      el("p", { className: "hint keys" }, `${this.controls.keys} Backspace undoes, Enter submits.`),
    );
    this.element = el(
      "div",
      { className: "pad", tabIndex: 0, role: "group", ariaLabel: "Your route" },
      this.picture,
      panel,
    );
    this.render();
  }

  /** Whether the key was the pad's. Enter is left to a button, link or menu that has the focus. */
  hear({ key, target, repeat }) {
    const action = this.controls.actionFor(key);
    if (action !== undefined) this.choose(action);
    else if (key === "Backspace") this.undo.click();
    else if (key !== "Enter" || target.matches("button, a, select, summary, input")) return false;
    else if (!repeat) this.trySubmit();
    return true;
  }

  trySubmit() {
    if (this.submit.disabled) this.refusal.textContent = "The route is not finished yet.";
    this.submit.click();
  }

  choose(action) {
    const { offered } = this.attempt;
    this.element.focus({ preventScroll: true });
    if (!offered.includes(action)) {
      this.refusal.textContent = offered.length ? `Not counted. ${whyIdle(this.rules, action)}` : "";
      return;
    }
    this.attempt.take(action);
    this.changed();
  }

  cutTo(length) {
    this.attempt.cutTo(length);
    this.element.focus({ preventScroll: true });
    this.changed();
  }

  changed() {
    this.render();
    this.onChange(this.attempt.answer);
  }

  place(route) {
    const [board] = boardsIn(this.picture);
    board?.moveTo(route.at(-1));
    board?.trace(route);
  }

  /** A table's picture may show how things stand in one state, which moving the robot cannot follow. */
  async refresh(state) {
    if (!this.redraw || state === this.drawn) return;
    this.drawn = state;
    const svg = await this.redraw(state);
    if (!svg || state !== this.drawn) return;
    this.picture.replaceChildren(...figure(svg).children);
    this.place(this.attempt.route);
  }

  render() {
    const { route, actions, offered } = this.attempt;
    this.place(route);
    this.refresh(route.at(-1).name);
    this.controls.render();
    this.submit.disabled = !this.enough(this.attempt.answer);
    this.undo.disabled = this.reset.disabled = !actions.length;
    const { carrying = [] } = route.at(-1).frame ?? {};
    this.refusal.textContent = "";
    this.status.textContent = [
      `Actions so far: ${actions.length}.`,
      carrying.length ? `Carrying: ${carrying.join(", ")}.` : "",
      offered.length ? "" : "The route is complete.",
    ].join(" ");
  }
}

/**
 * `scene` has the `svg` of a scenario with no routes, its `table` of transitions and the domain's `rules`.
 * It may have `redraw(state)`, which resolves to the picture of another state, or to nothing.
 * `onSubmit` and `onChange` get { actions, states }, and `draft` resumes from the same.
 * `enough(answer)` lets a route be submitted before it is complete, and `submitLabel` renames the button.
 */
export function answerPad(scene, options) {
  const pad = new Pad(scene, options);
  pads.set(pad.element, pad);
  return pad.element;
}
