// The closed loop. The page keeps the history, and /v1/lessons/next says what follows from it.

import { post, refuses } from "../api.js";
import { demonstrationPlayer, gradeCard, moral, questionCard } from "../panels.js";
import { button, card, div, el, hint } from "../parts/dom.js";
import { Stage } from "../parts/stage.js";
import { INTRODUCTION } from "./introduction.js";
import { summary } from "./summary.js";

/** `introduced` counts the opening screens that are done, and `graded` the entries whose grade was seen. */
const FRESH = { introduced: 0, history: [], graded: 0, draft: undefined, scenes: undefined };

export const lessonOf = (entry) => entry.kept("lesson", FRESH);

/** Replace the lesson, and keep the one replaced for Undo. */
export function replaceLesson(kept, state) {
  const { previous, ...current } = kept.state;
  kept.update({ ...FRESH, ...state, previous: current.history.length ? current : previous });
}

/** The next step, and the request for it. A lesson begins on designed scenes where the domain allows. */
export async function nextStep({ domain }, { history, scenes }, manner) {
  // A building is taught on its own floor plan: a designed scene would be a metre or two wide.
  const usual = domain.tabular || domain.grid?.resolution ? "family" : "designed";
  const request = { domain, scenes: scenes ?? usual, history };
  try {
    return { request, step: await post("lessons/next", request, manner) };
  } catch (error) {
    if (scenes || request.scenes === "family" || !refuses(error, "/domain")) throw error;
    return nextStep({ domain }, { history, scenes: "family" }, manner);
  }
}

class Lesson {
  constructor(entry, go) {
    Object.assign(this, { entry, go, domain: entry.domain, kept: lessonOf(entry) });
    const escape = () => [button("Edit the domain", () => go("edit")), this.#restart()];
    this.stage = new Stage({ leads: true, escape });
  }

  advance(changes) {
    if (changes) this.kept.update({ draft: undefined, ...changes });
    this.stage.show(async () => {
      const { introduced } = this.kept.state;
      const screen = introduced < INTRODUCTION.length ? this.#introduction(introduced) : this.#teaching();
      return [await screen, this.#footer()];
    });
  }

  #padOptions(onSubmit) {
    return { draft: this.kept.state.draft, onChange: (draft) => this.kept.update({ draft }), onSubmit };
  }

  #introduction(at) {
    // The first step is worked out while the learner reads. Any fault comes up again when it is needed.
    if (at === 0) nextStep(this.entry, this.kept.state, { quiet: true }).catch(() => {});
    const onward = () => this.advance({ introduced: at + 1 });
    const back = at > 0 && button("Back", () => this.advance({ introduced: at - 1 }));
    return INTRODUCTION[at](this.domain, { onward, back, padOptions: this.#padOptions(onward) });
  }

  async #teaching() {
    const { history, graded } = this.kept.state;
    const { request, step } = await nextStep(this.entry, this.kept.state);
    const record = (entry) => this.advance({ history: [...history, entry], scenes: request.scenes });
    const bar = el("progress", { className: "journey", value: step.progress, ariaLabel: "Progress" });
    if (step.grade && graded < history.length) return [bar, await this.#grade(step.grade, history)];
    if (step.step === "finished")
      return summary(
        step,
        button("Try more tests", () => this.go("test"), "primary"),
      );
    return [bar, await (step.step === "ask" ? this.#ask(step, record) : this.#show(step, record))];
  }

  #grade(grade, history) {
    const next = button("Continue", () => this.advance({ graded: history.length }), "primary");
    return gradeCard({ domain: this.domain, scenario: history.at(-1).scenario }, grade, next);
  }

  #ask({ test: scenario, seen_before }, record) {
    const options = this.#padOptions((answer) => record({ kind: "answer", scenario, ...answer }));
    return questionCard(
      { domain: this.domain, scenario },
      options,
      seen_before && hint("You have seen this one before."),
    );
  }

  async #show({ step, heading, demonstration, point }, record) {
    const [other] = demonstration.counterfactuals;
    const seen = () => record({ kind: "demonstration", scenario: demonstration.scenario });
    return card(
      heading,
      el("p", {}, (step === "feedback" ? other : demonstration).explanation),
      await demonstrationPlayer(this.domain, demonstration, other),
      moral(point),
      div("actions", button("Continue", seen, "primary")),
    );
  }

  #replace(state) {
    replaceLesson(this.kept, state);
    this.advance();
  }

  #restart() {
    return this.kept.state.history.length > 0 && button("Start again", () => this.#replace({}));
  }

  #footer() {
    const { previous } = this.kept.state;
    const undo = previous && button("Return to my earlier lesson", () => this.#replace(previous));
    return div("actions quiet", hint("Your place is kept in this browser."), this.#restart(), undo);
  }
}

export function lesson(entry, go) {
  const view = new Lesson(entry, go);
  view.advance();
  return div("single centred", view.stage.element);
}
