// Study mode: one participant, one arm. Without a link, it says how to get one.

import { button, card, div, el, fault, field, hint } from "../dom.js";
import { Stage } from "../stage.js";
import { screensOf, unpack } from "./assignment.js";
import { Record } from "./record.js";
import { resultsCsv } from "./results.js";
import { SCREENS } from "./screens.js";

export const study = ({ assignment }) => (assignment ? participate(assignment) : invitation());

function participate(packed) {
  const stage = new Stage({ leads: true });
  const advance = () =>
    stage.show(async (call) => {
      const assignment = await unpack(packed);
      const record = new Record(assignment);
      const screens = screensOf(assignment);
      const { entries } = record;
      const at = screens.findIndex(({ id }) => !entries[id]?.done);
      if (at < 0) return farewell(assignment, await resultsCsv(call, assignment, entries));
      const { id, kind, ...screen } = screens[at];
      const finish = (values) => {
        record.finish(id, values);
        advance();
      };
      const keep = (draft) => record.keepDraft(id, draft);
      const content = await SCREENS[kind]({ ...screen, call, draft: entries[id]?.draft, keep, finish });
      record.begin(id);
      return [
        el("progress", { className: "journey", max: screens.length, value: at, ariaLabel: "Progress" }),
        content,
      ];
    });
  advance();
  return div("single centred", stage.element);
}

function farewell({ study, participant }, csv) {
  const href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  return card(
    "Thank you",
    el("p", {}, "Download your answers and send the file to the person who invited you."),
    div(
      "actions",
      el(
        "a",
        { className: "button primary", href, download: `${study}-${participant}.csv` },
        "Download your answers",
      ),
    ),
  );
}

function invitation() {
  const link = el("input", { type: "url", placeholder: `${location.origin}/#study/…` });
  const problem = fault();
  const open = () => {
    const found = link.value.trim().match(/#(study\/.+)/);
    if (found) location.hash = found[1];
    else problem.textContent = "That is not a participant's link. They are in the last column of links.csv.";
  };
  return [
    el("h1", {}, "Run a study"),
    hint("Four ways of choosing demonstrations, compared on how well people then predict the robot."),
    div(
      "column single",
      card(
        "1. Write the materials",
        el("pre", {}, `teachd study my-study --url '${location.origin}'`),
        hint("This freezes the demonstrations and tests, and writes one link for each participant."),
      ),
      card(
        "2. Hand out the links",
        field("To try one, paste it here", link),
        problem,
        div("actions", button("Open", open, "primary")),
      ),
    ),
  ];
}
