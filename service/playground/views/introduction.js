// The screens before any teaching, for someone who has read nothing. Their words come from /v1/domains/rules.

import { button, card, div, el, hint } from "../parts/dom.js";
import { rulesAtHand, rulesList } from "../parts/rules.js";
import { padFor, picture, rulesOf } from "../scenes.js";

const PLAN = [
  ["Read", "the rules, and try the controls."],
  ["Watch", "the robot choose between two routes."],
  ["Steer", "it yourself, to show what you think it would do."],
];

async function illustrated(domain, words) {
  const rules = await rulesOf(domain);
  return div(
    "beside",
    words(rules),
    await picture("scenario", { domain, scenario: rules.scenario, crop: false }),
  );
}

async function welcome(domain, { onward }) {
  const plan = el(
    "ol",
    {},
    PLAN.map(([verb, rest]) => el("li", {}, el("b", {}, verb), ` ${rest}`)),
  );
  const ending = el("p", {}, "At the end you get your score, and see what you have learned.");
  const begin = div("actions", button("Begin", onward, "primary"));
  return card(
    "Can you work out how this robot decides?",
    await illustrated(domain, ({ intro }) => div("column", el("p", {}, intro), plan, ending, begin)),
  );
}

async function rules(domain, { onward, back }) {
  const next = div("actions", button("Try the controls", onward, "primary"), back);
  return card("The rules", await illustrated(domain, rulesList), next);
}

async function practice(domain, { padOptions }) {
  const told = await rulesOf(domain);
  const options = {
    ...padOptions,
    submitLabel: "Start the lesson",
    enough: ({ actions }) => actions.length > 0,
  };
  return card(
    "Practice",
    hint("Make one move, or as many as you like. This is not scored."),
    await padFor({ domain, scenario: told.scenario }, options),
    rulesAtHand(told),
  );
}

export const INTRODUCTION = [welcome, rules, practice];
