// One test at a time, of a chosen difficulty, graded at once.

import { post } from "../api.js";
import { gradeCard, questionCard } from "../panels.js";
import { button, card, choice, div, el, field, hint } from "../parts/dom.js";
import { Stage } from "../parts/stage.js";
import { fingerprint } from "../store.js";
import { lessonOf } from "./lesson.js";
import { watchedBelief } from "./watch.js";

const BANDS = { low: "Easy", medium: "Medium", high: "Hard" };
// Many domains have tests in one band only. For each choice, the bands from nearest to furthest.
const NEAREST = {
  low: ["low", "medium", "high"],
  medium: ["medium", "low", "high"],
  high: ["high", "medium", "low"],
};

/** `drafts` holds each unfinished route under its scenario, and `graded` counts the grades that were seen. */
export const testsOf = (entry) =>
  entry.kept("test", { band: "", learner: "new", answers: [], graded: 0, drafts: {}, asked: [] });

/** For whom a test may be easy or hard: a name, and what the request says of them. */
function learnersOf(entry) {
  const [{ history }, belief] = [lessonOf(entry).state, watchedBelief(entry)];
  return {
    new: ["A newcomer", {}],
    ...(history.length > 0 && { lesson: ["You, after your lesson", { history, band_by: "p_person" }] }),
    ...(belief && { watch: ["The learner under Watch", { belief: { constraints: belief.constraints } }] }),
  };
}

export function selection(entry) {
  const [{ learner, asked }, learners] = [testsOf(entry).state, learnersOf(entry)];
  const [, knowledge] = learners[learner] ?? learners.new;
  return { domain: entry.domain, ...knowledge, count: 1, exclude: asked };
}

class Tests {
  stage = new Stage({ leads: true });

  constructor(entry, go) {
    Object.assign(this, { entry, go, domain: entry.domain, kept: testsOf(entry) });
  }

  advance(changes) {
    if (changes) this.kept.update(changes);
    const { answers, graded } = this.kept.state;
    this.stage.show(() => (graded < answers.length ? this.#grade(answers) : this.#ask()));
  }

  async #ask() {
    const { band, drafts, answers, asked } = this.kept.state;
    const { tests } = await post("tests/select", selection(this.entry));
    const [chosen] = NEAREST[band || "medium"].flatMap((name) => tests.filter((one) => one.band === name));
    if (!chosen) return this.#exhausted(this.kept.state);
    const { scenario } = chosen;
    const { [fingerprint(scenario)]: draft, ...others } = drafts;
    const options = {
      draft,
      onChange: (route) => this.kept.update({ drafts: { ...others, [fingerprint(scenario)]: route } }),
      onSubmit: (route) =>
        this.advance({
          answers: [...answers, { scenario, ...route }],
          asked: [...asked, scenario],
          drafts: others,
        }),
    };
    const [wanted, given] = [band, chosen.band].map((name) => BANDS[name]?.toLowerCase());
    const other =
      wanted &&
      wanted !== given &&
      hint(`No new test here is ${wanted} for this learner, so this one is ${given}.`);
    return questionCard({ domain: this.domain, scenario }, options, other);
  }

  #exhausted({ asked, learner }) {
    if (!asked.length && learner === "new") {
      const edit = button("Edit the domain", () => this.go("edit"), "primary");
      return card("This domain has no start with a wrong choice to make", div("actions", edit));
    }
    const again = () => {
      this.kept.update({ asked: [], learner: "new" });
      this.go("test");
    };
    return card("You have met every test", div("actions", button("Go through them again", again, "primary")));
  }

  async #grade(answers) {
    const grades = (await post("tests/grade", { domain: this.domain, answers })).answers;
    const next = button("Another test", () => this.advance({ graded: answers.length }), "primary");
    const tally = hint(`Right so far: ${grades.filter((one) => one.optimal).length} of ${grades.length}`);
    return gradeCard({ domain: this.domain, scenario: answers.at(-1).scenario }, grades.at(-1), [
      next,
      tally,
    ]);
  }
}

export function test(entry, go) {
  const view = new Tests(entry, go);
  const setting = (label, name, options) => {
    const onchange = (value) => view.advance({ [name]: value, graded: view.kept.state.answers.length });
    const value = view.kept.state[name];
    return field(label, choice(options, value in options ? value : Object.keys(options)[0], onchange));
  };
  const learners = Object.fromEntries(Object.entries(learnersOf(entry)).map(([id, [name]]) => [id, name]));
  view.advance();
  return div(
    "column single centred",
    div(
      "options heading",
      el("h1", {}, "Predict the robot"),
      setting("Difficulty", "band", { "": "Any", ...BANDS }),
      setting("For", "learner", learners),
    ),
    view.stage.element,
  );
}
