// A part of the page whose content comes from the server.

import { button, div, el, fault, fill } from "./dom.js";

export class Stage {
  element = div("stage");
  #turn = 0;

  /**
   * A stage that `leads` is what the keyboard is for in its view, so it takes the focus unasked.
   * `escape` gives further buttons for when the content cannot be built.
   */
  constructor({ leads = false, escape = () => [] } = {}) {
    Object.assign(this, { leads, escape });
    // The next screen's button gets the focus, and a key that is still held would press it unread.
    this.element.onkeydown = (event) => {
      if (event.repeat && event.key === "Enter" && event.target.matches("button")) event.preventDefault();
    };
  }

  /** Show what `build()` resolves to. The old content stays until then, and a later call wins. */
  async show(build) {
    const turn = ++this.#turn;
    const focused = this.element.contains(document.activeElement);
    this.element.querySelector(":scope > .working")?.remove();
    this.element.append(el("progress", { className: "working", ariaLabel: "Working" }));
    this.element.ariaBusy = "true";
    this.element.inert = true;
    const content = await Promise.resolve()
      .then(build)
      .catch((error) => this.#failure(error, build));
    if (turn !== this.#turn) return;
    fill(this.element, content);
    this.element.ariaBusy = "false";
    this.element.inert = false;
    if (focused || (this.leads && !document.activeElement.matches("select, input"))) this.#takeFocus();
  }

  #failure(error, build) {
    const again = button("Try again", () => this.show(build), "primary");
    return [fault(error.message), div("actions", again, this.escape())];
  }

  #takeFocus() {
    this.element.querySelector(".pad, .primary")?.focus({ preventScroll: true });
    if (this.element.getBoundingClientRect().top < 0) this.element.scrollIntoView();
  }
}
