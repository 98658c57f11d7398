// A part of the page whose content comes from the API.

import { post } from "./api.js";
import { button, div, el, fault, fill } from "./dom.js";

export class Stage {
  element = div("stage");
  #turn = 0;

  /** A stage that `leads` is what the keyboard is for in its view, so it takes the focus unasked. */
  constructor({ leads = false } = {}) {
    this.leads = leads;
  }

  /** Show what `build(call)` resolves to. The old content stays until then, and a later call wins. */
  async show(build) {
    const turn = ++this.#turn;
    const bar = el("progress", { ariaLabel: "Working" });
    const call = (operation, request) => post(operation, request, (done) => done && (bar.value = done));
    const focused = this.element.contains(document.activeElement);
    this.element.querySelector(":scope > progress")?.remove();
    this.element.append(bar);
    this.element.ariaBusy = "true";
    this.element.inert = true;
    const content = await build(call).catch((error) => [
      fault(error.message),
      div(
        "actions",
        button("Try again", () => this.show(build), "primary"),
      ),
    ]);
    if (turn !== this.#turn) return;
    fill(this.element, content);
    this.element.ariaBusy = "false";
    this.element.inert = false;
    if (focused || (this.leads && !document.activeElement.matches("select"))) this.#takeFocus();
  }

  #takeFocus() {
    this.element.querySelector(".pad, .primary")?.focus({ preventScroll: true });
    if (this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
  }
}
