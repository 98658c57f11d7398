// What several views show alike: a demonstration, a graded answer, a belief.

import { card, choice, div, el, field, hint } from "./dom.js";
import { percent, rounded } from "./numbers.js";
import { picture } from "./picture.js";
import { player } from "./player.js";
import { Stage } from "./stage.js";

const ROBOT = "The robot's route";
const ALIKE =
  "Chance took both the same way this time. The two plans differ where it could have led instead.";
const TIED = "Both routes earn the same. The robot chose by its rule for ties.";

const looksAlike = (one, other) =>
  JSON.stringify([one.actions, one.states]) === JSON.stringify([other.actions, other.states]);

export async function demonstrationPanel(domain, demonstration) {
  const expected = demonstration.counterfactuals.toSorted((a, b) => b.ruled_out - a.ruled_out);
  const stage = new Stage();
  const compare = (index) =>
    stage.show(async (call) => {
      const other = expected[index];
      const routes = [
        { ...demonstration, label: ROBOT },
        ...(other ? [{ ...other, label: "What you might expect" }] : []),
      ];
      return [
        await player(call, { domain, scenario: demonstration.scenario }, routes),
        other && el("p", { className: "moral" }, `So ${other.sentence}.`),
        other?.tied && hint(TIED),
        other && looksAlike(demonstration, other) && hint(ALIKE),
      ];
    });
  await compare(0);
  const names = expected.map((route) => `${route.sentence} (rules out ${percent(route.ruled_out)})`);
  return [
    stage.element,
    expected.length > 1 && field("Compare with another expectation", choice(names, 0, compare)),
  ];
}

export function verdict(grade) {
  const words = grade.optimal ? "Right. That is as good as the robot's route." : "Not the best route.";
  const regret = grade.regret ? ` It loses ${rounded(grade.regret)} in reward.` : "";
  const reason = !grade.optimal && !grade.regret ? ` ${grade.detail}` : "";
  return el(
    "p",
    { className: `verdict ${grade.optimal ? "passed" : "missed"}`, role: "status" },
    words + regret + reason,
  );
}

export function comparisonPanel(call, scene, grade) {
  const routes = [
    { ...grade.nearest_optimal, label: ROBOT },
    { ...grade.answer, label: "Your route" },
  ];
  return player(call, scene, routes, { moments: grade.alignment.map((step) => [step.optimal, step.answer]) });
}

/** The picture numbers the belief's sentences. Those not in `before` are called out. */
export async function beliefPanel(call, title, request, before) {
  const news = before ? request.belief.sentences.filter((one) => !before.sentences.includes(one)) : [];
  return card(
    title,
    await picture(call, "belief", request),
    news.length > 0 &&
      el(
        "ul",
        { className: "news" },
        news.map((sentence) => el("li", {}, el("b", {}, "New"), sentence)),
      ),
    request.belief?.contains_true_weights === false &&
      hint("This belief leaves out the robot's true weights."),
  );
}

export const columns = (main, side) => div("columns", div("column", main), div("column", side));
