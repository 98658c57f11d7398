// A finished record as tidy CSV: one row for each test.

const VERSION = 1;

/** A spreadsheet runs a cell that starts with one of these as a formula, so an apostrophe goes before it. */
const FORMULA = /^[\s=+\-@＝＋－＠]/;

function cell(value = "") {
  if (typeof value !== "string") return String(Number(value));
  return `"${(FORMULA.test(value) ? `'${value}` : value).replaceAll('"', '""')}"`;
}

async function rowsOfDomain(call, assignment, entries, place) {
  const part = assignment.domains[place];
  const entry = (...path) => entries[[place, ...path].join("/")];
  const answers = part.tests.map(({ scenario }, index) => ({
    scenario,
    actions: entry("test", index).actions,
    states: entry("test", index).states,
  }));
  const grades = (await call("tests/grade", { domain: part.domain, answers })).answers;
  const watching = part.demonstrations.reduce(
    (sum, _, index) => sum + entry("demonstration", index).seconds,
    0,
  );
  return part.tests.map((test, index) => ({
    version: VERSION,
    study: assignment.study,
    participant: assignment.participant,
    arm: assignment.arm,
    counterfactual_scaffolding: assignment.counterfactual_scaffolding,
    feature_scaffolding: assignment.feature_scaffolding,
    domain: part.name,
    domain_position: place + 1,
    test: test.test,
    test_position: index + 1,
    tier: test.tier,
    p_correct: test.p_correct,
    overlap: test.overlap,
    actions: JSON.stringify(answers[index].actions),
    optimal: grades[index].optimal,
    regret: grades[index].regret,
    confidence: entry("confidence", index).confidence,
    informativeness: entry("ratings").informativeness,
    mental_effort: entry("ratings").mental_effort,
    test_seconds: entry("test", index).seconds,
    teaching_seconds: Math.round(1000 * watching) / 1000,
    comment: entries.comment.comment,
  }));
}

/** Grading waits until here, so that no reply holds an answer while a test is still open. */
export async function resultsCsv(call, assignment, entries) {
  const rows = (
    await Promise.all(assignment.domains.map((_, place) => rowsOfDomain(call, assignment, entries, place)))
  ).flat();
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(cell))];
  return lines.map((cells) => `${cells.join(",")}\r\n`).join("");
}
