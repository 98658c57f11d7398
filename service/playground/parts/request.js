// A request that outlasts a stopped server, a proxy's error page and silence. It must be safe to repeat.

import { button, el } from "./dom.js";
import { notify, withdraw } from "./notice.js";

const SLOW_MS = 4_000;
// Doubled after each silence, so that a large body on a slow line gets through in the end.
const PATIENCE_MS = 15_000;
const FIRST_PAUSE_MS = 1_000;
const LONGEST_PAUSE_MS = 8_000;
const BUSY = [408, 429, 503];
const GATEWAY = [502, 504];

/** The requests that wait for their next try. */
const sleepers = new Set();
const wakeAll = () => sleepers.forEach((wake) => wake());
addEventListener("online", wakeAll);

async function sleep(milliseconds) {
  const { promise, resolve } = Promise.withResolvers();
  const timer = setTimeout(resolve, milliseconds);
  sleepers.add(resolve);
  await promise;
  sleepers.delete(resolve);
  clearTimeout(timer);
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** What went wrong, if another try may mend it. A reply that is not JSON was written by a proxy. */
function troubleWith({ status, body }) {
  if (BUSY.includes(status) && body) return `The server is busy. ${body.detail ?? ""}`;
  if (BUSY.includes(status) || GATEWAY.includes(status) || (status >= 500 && body === undefined))
    return `The server is not answering (HTTP ${status} from a gateway).`;
  if (status === 200 && body === undefined)
    return "Something other than the server answered, such as a network's sign-in page.";
}

async function tryOnce(url, options, patience) {
  const signal = AbortSignal.timeout(patience);
  try {
    const response = await fetch(url, { ...options, signal });
    const reply = { status: response.status, body: parsed(await response.text()) };
    return { reply, trouble: troubleWith(reply), rest: 1000 * response.headers.get("Retry-After") };
  } catch {
    if (signal.aborted) return { trouble: "The server did not answer in time.", silent: true };
    return { trouble: "The server cannot be reached. It may have stopped, or you may be offline." };
  }
}

/** Resolves to { status, body } once the server has answered. Until then a banner says what is happening. */
export async function request(url, options = {}) {
  const owner = Symbol();
  const say = (words, ...more) =>
    notify(owner, el("p", {}, el("b", {}, words), " Your answers are safe."), more);
  let [patience, pause] = [PATIENCE_MS, FIRST_PAUSE_MS];
  for (;;) {
    const slow = setTimeout(say, SLOW_MS, "The server is slow to answer.", "Still waiting…");
    const { reply, trouble, rest, silent } = await tryOnce(url, options, patience);
    clearTimeout(slow);
    if (!trouble) {
      withdraw(owner);
      return { ...reply, body: reply.body ?? { detail: `The server answered HTTP ${reply.status}.` } };
    }
    say(trouble, "Trying again…", button("Try now", wakeAll));
    await sleep(Math.max(pause, rest || 0));
    pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
    if (silent) patience *= 2;
  }
}
