// One screen after another. The server decides what comes next; the page shows it and sends the reply.

import { el } from "../parts/dom.js";
import { isNarrow } from "../parts/picture.js";
import { request } from "../parts/request.js";
import { Stage } from "../parts/stage.js";
import { saved } from "./saved.js";
import { SCREENS } from "./screens.js";

export const mark = (words) => el("p", { className: "mark" }, words);
export const simulatedMark = ({ simulated }) => simulated && mark("SIMULATED: this is a dry run.");

export async function post(url, body, headers = {}) {
  const options = { method: "POST", headers: { "Content-Type": "application/json", ...headers } };
  const reply = await request(url, { ...options, body: JSON.stringify(body) });
  if (reply.status !== 200) throw new Error(reply.body.errors?.[0]?.detail ?? reply.body.detail);
  return reply.body;
}

/** A reply that is not yet sent, kept in this browser until the server has moved on. */
function draftOf({ participant, number }) {
  const kept = saved("localStorage", `teachd-study/draft/${participant}`);
  if (kept.get()?.number !== number) kept.clear();
  return { draft: kept.get()?.draft, keep: (draft) => participant && kept.set({ number, draft }) };
}

/** `exchange({ number, reply, narrow })` resolves to the next screen. `below(screen)` follows each. */
export function journey(exchange, below = () => []) {
  const stage = new Stage();

  async function build(sent) {
    // After a refusal, Try again brings the same screen back with its draft.
    const screen = await exchange({ ...sent.pop(), narrow: isNarrow() });
    const finish = (reply = {}) => stage.element.inert || advance({ number: screen.number, reply });
    const redraw = (state) =>
      exchange({ state, narrow: isNarrow() }).then(
        ({ svg }) => svg,
        () => undefined,
      );
    document.title = screen.title;
    return [
      simulatedMark(screen),
      el("progress", { className: "journey", value: screen.progress, ariaLabel: "Progress" }),
      SCREENS[screen.kind]({ ...screen, redraw: screen.redraws && redraw }, { ...draftOf(screen), finish }),
      below(screen),
    ];
  }

  async function advance(...sent) {
    await stage.show(() => build(sent));
    // Never a button: a key that is pressed once too often would pass the screen unread.
    const first = stage.element.querySelector(".pad") ?? stage.element.querySelector("h2");
    if (first?.matches("h2")) first.tabIndex = -1;
    first?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  advance();
  return stage.element;
}
