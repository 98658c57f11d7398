// The end of a lesson: the score, and what was and was not learned.

import { moral } from "../panels.js";
import { card, div, el, list } from "../parts/dom.js";

export function summary({ heading, score, outcome, mastery }, actions) {
  const part = (title, className, mastered) => {
    const lines = mastery.filter((one) => one.mastered === mastered).map(({ sentence }) => sentence);
    return lines.length > 0 && [el("h3", {}, title), list(lines, className)];
  };
  return card(
    heading,
    score.asked > 0 && el("p", { className: "score" }, `${score.right} / ${score.asked}`),
    moral(outcome),
    part("What you have learned", "learned", true),
    part("What you have not learned yet", "missing", false),
    div("actions", actions),
  );
}
