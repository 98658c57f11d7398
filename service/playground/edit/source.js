// The domain's text, with line numbers.

import { div, el } from "../parts/dom.js";

export const CODE = { spellcheck: false, autocapitalize: "off", wrap: "off" };

/** Set a text field's value, and leave its caret and scrolling where they were. */
export function keepCaret(area, text) {
  if (area.value === text) return;
  const { selectionStart, selectionEnd, scrollTop } = area;
  Object.assign(area, { value: text, selectionStart, selectionEnd, scrollTop });
}

export class Source {
  area = el("textarea", { ...CODE, rows: 24, ariaLabel: "YAML or JSON" });
  gutter = el("pre", { ariaHidden: "true" });
  element = div("source", this.gutter, this.area);

  constructor(onType) {
    this.area.oninput = () => onType(this.area.value);
    this.area.onscroll = () => (this.gutter.scrollTop = this.area.scrollTop);
  }

  show(text) {
    keepCaret(this.area, text);
    // JSON that a program wrote on one line could not be read otherwise.
    this.area.wrap = text.trim().includes("\n") ? "off" : "soft";
    this.gutter.textContent = text
      .split("\n")
      .map((_, at) => `${at + 1}\n`)
      .join("");
  }

  select(line) {
    const lines = this.area.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, one) => sum + one.length + 1, 0);
    this.area.focus();
    this.area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    const height = parseFloat(getComputedStyle(this.area).lineHeight);
    this.area.scrollTop = line * height - this.area.clientHeight / 2;
  }
}
