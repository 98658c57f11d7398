// One test at a time, of a chosen difficulty, graded at once.

import { answerPad } from "../answer_pad.js";
import { curl } from "../curl.js";
import { button, card, choice, div, el, field, hint } from "../dom.js";
import { percent } from "../numbers.js";
import { beliefPanel, columns, comparisonPanel, verdict } from "../panels.js";
import { Stage } from "../stage.js";

const BANDS = { "": "Any", low: "Low", medium: "Medium", high: "High" };
// Many domains have tests in one band only.
const PREFERRED = ["medium", "high", "low"];

export function test(session) {
  const { domain } = session;
  const stage = new Stage({ leads: true });
  const asked = [];
  const settings = { band: "", learner: "new" };
  const askWith = (name) => (value) => {
    settings[name] = value;
    ask();
  };
  const belief = () => (settings.learner === "new" ? undefined : { constraints: session.belief.constraints });
  const odds = (chosen) =>
    hint(`${percent(chosen.p_correct)} of the weights that this learner allows lead to a right answer.`);

  function ask() {
    stage.show(async (call) => {
      const bands = settings.band ? [settings.band] : PREFERRED;
      const request = { domain, belief: belief(), bands, count: 1, exclude: [...asked] };
      const { tests, notes } = await call("tests/select", request);
      const [chosen] = bands.flatMap((band) => tests.filter((one) => one.band === band));
      const command = curl("tests/select", request);
      if (!chosen)
        return [
          card(
            settings.band ? "No test of this difficulty" : "No test is left",
            notes.map((note) => hint(note)),
          ),
          command,
        ];
      const pad = await answerPad(
        call,
        { domain, scenario: chosen.scenario },
        { onSubmit: (answer) => grade(chosen, answer) },
      );
      return div("column single", card("What would the robot do here?", pad, odds(chosen)), command);
    });
  }

  function grade(chosen, answer) {
    const { scenario } = chosen;
    asked.push(scenario);
    stage.show(async (call) => {
      const request = { domain, answers: [{ scenario, ...answer }] };
      const grading = call("tests/grade", request).then(({ answers }) => answers[0]);
      const [graded, comparison, overlap] = await Promise.all([
        grading,
        grading.then((graded) => comparisonPanel(call, { domain, scenario }, graded)),
        beliefPanel(call, "The learner and the test", { domain, belief: belief(), test: scenario }),
      ]);
      const next = div("actions", button("Another test", ask, "primary"));
      return columns(
        [card("Your answer", verdict(graded), comparison, next), curl("tests/grade", request)],
        overlap,
      );
    });
  }

  ask();
  const learners = { new: "A newcomer", ...(session.belief && { taught: "The learner under Watch" }) };
  return [
    el("h1", {}, "Predict the robot"),
    hint(session.description),
    div(
      "options",
      field("Difficulty", choice(BANDS, settings.band, askWith("band"))),
      field("For", choice(learners, settings.learner, askWith("learner"))),
    ),
    stage.element,
  ];
}
