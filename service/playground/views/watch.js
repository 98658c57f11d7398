// Demonstrations one after another, each chosen for the belief that the last one left.

import { curl } from "../curl.js";
import { button, card, checkbox, choice, div, el, field, hint } from "../dom.js";
import { beliefPanel, columns, demonstrationPanel } from "../panels.js";
import { Stage } from "../stage.js";

const MODELS = { "": "Default", exact: "Exact", sampled: "Sampled", one_step: "One step" };

export function watch(session) {
  const { domain } = session;
  const stage = new Stage();
  const options = {};
  const restartWith = (name) => (value) => {
    options[name] = value || undefined;
    show([]);
  };

  /** `earlier` holds the belief after each demonstration before this one. */
  function show(earlier) {
    stage.show(async (call) => {
      const before = earlier.at(-1);
      const belief = before && { constraints: before.constraints, last_shown: before.last_shown };
      const request = { domain, belief, ...options };
      const step = await call("demonstrations/next", request);
      const [shown, learned] = await Promise.all([
        step.done ? finished(earlier) : demonstration(step, earlier),
        beliefPanel(call, "What a learner now believes", { domain, belief: step.belief }, before),
      ]);
      session.belief = step.belief;
      return columns([shown, curl("demonstrations/next", request)], learned);
    });
  }

  const back = (earlier) => earlier.length > 0 && button("Back", () => show(earlier.slice(0, -1)));

  async function demonstration(step, earlier) {
    const masked = step.masked_features.length
      ? ` Held back for now: ${step.masked_features.join(", ")}.`
      : "";
    return card(
      `Demonstration ${earlier.length + 1}`,
      await demonstrationPanel(domain, step.demonstration),
      hint(`It tells the learner ${step.information_gain.toFixed(2)} bits.${masked}`),
      div(
        "actions",
        button("Next demonstration", () => show([...earlier, step.belief]), "primary"),
        back(earlier),
      ),
    );
  }

  const finished = (earlier) =>
    card(
      "Nothing is left to show",
      el("p", {}, "No other demonstration would narrow this belief. See whether it worked on you."),
      div(
        "actions",
        button("Take a test", () => (location.hash = "test"), "primary"),
        back(earlier),
        button("Start again", () => show([])),
      ),
    );

  show([]);
  return [
    el("h1", {}, "Watch the robot"),
    hint(session.description),
    div(
      "options",
      field("Counterfactuals", choice(MODELS, "", restartWith("counterfactuals"))),
      checkbox("Few features at a time", false, restartWith("feature_scaffolding")),
    ),
    stage.element,
  ];
}
