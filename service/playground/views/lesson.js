// The closed loop. The page keeps the history, and /v1/lessons/next says what follows from it.

import { answerPad } from "../answer_pad.js";
import { curl } from "../curl.js";
import { button, card, div, el, hint } from "../dom.js";
import { beliefPanel, columns, comparisonPanel, demonstrationPanel, verdict } from "../panels.js";
import { Stage } from "../stage.js";

export function lesson(session) {
  const { domain } = session;
  const stage = new Stage({ leads: true });
  let before;

  function advance(history) {
    session.history = history;
    stage.show(async (call) => {
      const request = { domain, history };
      const step = await call("lessons/next", request);
      const [graded, next, learned] = await Promise.all([
        step.grade && gradePanel(call, step.grade, history.at(-1).scenario),
        STEPS[step.step](call, step, history),
        beliefPanel(call, "What the teacher thinks you believe", { domain, belief: step.belief }, before),
      ]);
      before = step.belief;
      return [progress(step), columns([graded, next, curl("lessons/next", request)], learned)];
    });
  }

  function progress({ unit, units }) {
    if (units === undefined) return div("units", hint(`Units finished: ${unit}`));
    const bar = el("progress", { max: Math.max(units, 1), value: unit, ariaLabel: "Units finished" });
    return div("units", bar, hint(`${unit} of ${units} units finished`));
  }

  async function gradePanel(call, grade, scenario) {
    if (grade.optimal) return verdict(grade);
    return card("Your answer", verdict(grade), await comparisonPanel(call, { domain, scenario }, grade));
  }

  const showing =
    (title) =>
    async (_, { demonstration }, history) => {
      const seen = () => advance([...history, { kind: "demonstration", scenario: demonstration.scenario }]);
      return card(
        title,
        await demonstrationPanel(domain, demonstration),
        div("actions", button("Continue", seen, "primary")),
      );
    };

  const STEPS = {
    show: showing("Watch this"),
    feedback: showing("A simpler case of what you missed"),
    async ask(call, { test: scenario, seen_before }, history) {
      const onSubmit = (answer) => advance([...history, { kind: "answer", scenario, ...answer }]);
      return card(
        "What would the robot do here?",
        seen_before && hint("You have seen this one before. The domain has no fresh scenario for this test."),
        await answerPad(call, { domain, scenario }, { onSubmit }),
      );
    },
    finished: (_, __, history) =>
      card(
        "The lesson is finished",
        el(
          "p",
          {},
          `Demonstrations: ${count(history, "demonstration")}. Tests: ${count(history, "answer")}.`,
        ),
        div(
          "actions",
          button("Start again", () => advance([]), "primary"),
        ),
      ),
  };

  advance(session.history ?? []);
  return [el("h1", {}, "Take a lesson"), hint(session.description), stage.element];
}

const count = (history, kind) => history.filter((entry) => entry.kind === kind).length;
