// What is wrong with a draft, each fault with a way to its line.

import { post } from "../api.js";
import { button, div, el, fill } from "../parts/dom.js";

const SHOWN = 3;

/** Each fault as { line, words }. A fault in the syntax names its own line. */
export async function faultsOf(error, text) {
  const errors = error.errors?.length
    ? error.errors.slice(0, SHOWN)
    : [{ pointer: "", detail: error.message }];
  const locate = errors.map(({ pointer }) => pointer);
  const inDomain = locate.some((pointer) => pointer.startsWith("/domain/"));
  const { lines = [] } = inDomain ? await post("domains/read", { text, locate }) : {};
  return errors.map(({ pointer, detail }, at) => {
    const [, path] = pointer.match(/^\/domain\/(.+)/) ?? [];
    return path
      ? { line: lines[at], words: `${path}: ${detail}` }
      : { line: Number(detail.match(/\bline (\d+)/i)?.[1]), words: detail };
  });
}

export class Faults {
  element = el("div", { className: "fault faults", role: "alert" });

  constructor(onLine) {
    this.onLine = onLine;
  }

  show(faults) {
    const row = ({ line, words }) =>
      div("", el("p", {}, words), line > 0 && button(`Line ${line}`, () => this.onLine(line)));
    fill(this.element, faults.map(row));
  }
}
