// A domain's rules, in the words of /v1/domains/rules.

import { details, div, el, list } from "./dom.js";

export const rulesList = ({ aim, rules, counts, known }) =>
  div(
    "rules",
    el("p", { className: "moral" }, aim),
    list(rules),
    el("h3", {}, "What counts"),
    list([...counts, ...known]),
  );

/** The same, folded away beside a test. */
export const rulesAtHand = (rules) => details("The rules", rulesList(rules));
