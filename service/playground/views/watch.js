// For researchers: demonstrations one after another, each chosen for the belief that the last one left.

import { post } from "../api.js";
import { curl } from "../curl.js";
import { beliefCard, weightsCard } from "../measures.js";
import { columns, demonstrationPlayer, moral } from "../panels.js";
import { button, card, checkbox, choice, div, el, field, hint } from "../parts/dom.js";
import { percent } from "../parts/numbers.js";
import { Stage } from "../parts/stage.js";
import { HALF } from "../scenes.js";
import { fingerprint } from "../store.js";

const SCENES = { "": "The domain's own", designed: "Designed" };
const MODELS = {
  "": "Default",
  exact: "Every other route",
  sampled: "Sampled learners' routes",
  one_step: "One other action",
};

const settingsOf = (entry) =>
  entry.kept("watch", { scenes: "", counterfactuals: "", feature_scaffolding: false });

/** Each choice of settings has its own run. `earlier` holds the belief after each demonstration before this one. */
const runOf = (entry) => entry.kept(`watch/${fingerprint(settingsOf(entry).state)}`, { earlier: [] });

export const watchedBelief = (entry) => runOf(entry).state.belief;

async function comparisons(domain, demonstration) {
  const { counterfactuals } = demonstration;
  const stage = new Stage();
  const compare = (index) =>
    stage.show(async () => {
      const other = counterfactuals[index];
      return [
        moral((index > 0 ? other : demonstration).explanation),
        await demonstrationPlayer(domain, demonstration, other, HALF + 60),
        other && hint(`As a constraint: ${other.sentence}.`),
      ];
    });
  await compare(0);
  const names = counterfactuals.map((route) => `${route.sentence} (rules out ${percent(route.ruled_out)})`);
  return [
    stage.element,
    names.length > 1 && field("Compare with another expectation", choice(names, 0, compare)),
  ];
}

class Watch {
  stage = new Stage();

  constructor(entry, go) {
    Object.assign(this, { entry, go, domain: entry.domain });
  }

  show(earlier) {
    const run = runOf(this.entry);
    if (earlier) run.update({ earlier });
    this.stage.show(() => this.#screen(run, run.state.earlier));
  }

  async #screen(run, earlier) {
    const before = earlier.at(-1);
    const belief = before && { constraints: before.constraints, last_shown: before.last_shown };
    const options = Object.entries(settingsOf(this.entry).state).filter(([, value]) => value);
    const request = { domain: this.domain, belief, ...Object.fromEntries(options) };
    const step = await post("demonstrations/next", request);
    const [shown, learned, spec] = await Promise.all([
      step.done ? this.#finished(earlier) : this.#demonstration(step, earlier),
      beliefCard("What an ideal learner now believes", { domain: this.domain, belief: step.belief }, before),
      this.entry.spec(),
    ]);
    run.update({ belief: step.belief });
    return columns([shown, curl("demonstrations/next", request)], [learned, weightsCard(spec)]);
  }

  #actions(forward, earlier) {
    const backward = [
      button("Back", () => this.show(earlier.slice(0, -1))),
      button("Start again", () => this.show([])),
    ];
    return div("actions", forward, earlier.length > 0 && backward);
  }

  async #demonstration({ demonstration, information_gain, masked_features, belief }, earlier) {
    return card(
      `Demonstration ${earlier.length + 1}`,
      await comparisons(this.domain, demonstration),
      hint(
        `It tells the learner ${information_gain.toFixed(2)} bits. Each bit halves the weights that still seem possible.`,
      ),
      masked_features.length > 0 && hint(`Held back for now: ${masked_features.join(", ")}.`),
      this.#actions(
        button("Next demonstration", () => this.show([...earlier, belief]), "primary"),
        earlier,
      ),
    );
  }

  #finished(earlier) {
    return card(
      "Nothing is left to show",
      el("p", {}, "No other demonstration would narrow this belief. See whether it worked on you."),
      this.#actions(
        button("Take a test", () => this.go("test"), "primary"),
        earlier,
      ),
    );
  }
}

export function watch(entry, go) {
  const [view, settings] = [new Watch(entry, go), settingsOf(entry)];
  const setting = (name) => [
    settings.state[name],
    (value) => {
      settings.update({ [name]: value });
      view.show();
    },
  ];
  view.show();
  return [
    el("h1", {}, "Watch the teacher choose"),
    hint(
      "Each demonstration is the one that tells an ideal learner most: a learner who draws every conclusion and forgets none.",
    ),
    div(
      "options",
      field("Scenes", choice(SCENES, ...setting("scenes"))),
      field("The learner compares with", choice(MODELS, ...setting("counterfactuals"))),
      checkbox("Few features at a time", ...setting("feature_scaffolding")),
    ),
    view.stage.element,
  ];
}
