// What several views show alike: a demonstration, a graded answer, a question.

import { card, div, el } from "./parts/dom.js";
import { rulesAtHand } from "./parts/rules.js";
import { padFor, playerFor, rulesOf } from "./scenes.js";

const ROBOT = "The robot's route";

export const moral = (words) => words && el("p", { className: "moral" }, words);
export const columns = (main, side) => div("columns", div("column", main), div("column", side));

/** The robot's route, beside `other`: one of the demonstration's counterfactuals, if it has any. */
export function demonstrationPlayer(domain, demonstration, other, room) {
  const routes = [{ ...demonstration, label: ROBOT }];
  if (other) routes.push({ ...other, label: "What you might expect" });
  return playerFor({ domain, scenario: demonstration.scenario }, routes, { room });
}

export async function gradeCard(scene, grade, actions) {
  const words = [el("b", {}, grade.optimal ? "Right. " : "Not quite. "), grade.explanation];
  const verdict = el(
    "p",
    { className: `verdict ${grade.optimal ? "passed" : "missed"}`, role: "status" },
    words,
  );
  const yours = { ...grade.answer, label: "Your route" };
  const played = grade.optimal
    ? playerFor(scene, [yours])
    : playerFor(scene, [{ ...grade.nearest_optimal, label: ROBOT }, yours], {
        moments: grade.alignment.map((step) => [step.optimal, step.answer]),
      });
  return card("Your answer", verdict, await played, div("actions", actions));
}

export async function questionCard(scene, padOptions, ...notes) {
  const [pad, rules] = await Promise.all([padFor(scene, padOptions), rulesOf(scene.domain)]);
  return card(
    "What would the robot do here?",
    el("p", {}, rules.aim, " Steer the robot the way that you think it would go."),
    notes,
    pad,
    rulesAtHand(rules),
  );
}
