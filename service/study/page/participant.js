// The participants' page.

import { button, card, details, div, el, fill } from "../parts/dom.js";
import { arrive, keptFor, newcomer, settle, unfinished } from "./arrival.js";
import { journey, post } from "./journey.js";

const main = document.querySelector("main");

function takePart(who) {
  settle(who);
  async function exchange(sent) {
    const kept = who.link && (await keptFor(who.link));
    const screen = await post("/study/step", { who, kept, ...sent });
    if (who.link && screen.own_code) settle((who = { code: screen.own_code }));
    if (who.fresh && screen.own_code && screen.kind !== "end") unfinished.set(who.code);
    // Once someone else has begun in this browser, it offers the earlier record to nobody.
    else if (screen.participant) unfinished.clear();
    return screen;
  }
  fill(main, journey(exchange, wayBack));
}

const wayBack = ({ own_code: code, kind }) =>
  code &&
  kind !== "end" &&
  details(
    "Carry on later, or on another device",
    el("p", {}, "Keep this link to yourself. It opens the study where you left it."),
    el("pre", { className: "address" }, `${location.origin}/study?code=${code}`),
  );

const whoIsThis = (code) =>
  card(
    "Have you been here before?",
    el("p", {}, "Someone began this study in this browser and has not finished."),
    div(
      "actions",
      button("No, I am new", () => takePart(newcomer()), "primary"),
      button("Yes, carry on", () => takePart({ code, fresh: true })),
    ),
  );

// A page that Back restores from memory may be an earlier participant's.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

const { who, lost } = arrive();
if (who) takePart(who);
else if (lost)
  fill(
    main,
    card(
      "Open your link again",
      el("p", {}, "The link that you were invited with takes you back to where you were."),
    ),
  );
else if (unfinished.get()) fill(main, whoIsThis(unfinished.get()));
else takePart(newcomer());
