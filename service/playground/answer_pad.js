// Steering the robot through a test. The rules come from /v1/scenarios/transitions, which holds no answer.

import { button, div, el, fill, hint } from "./dom.js";
import { counted, percent } from "./numbers.js";
import { Board, picture } from "./picture.js";

const KEYS = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  p: "pickup",
  d: "dropoff",
};
const FACES = { up: "↑", down: "↓", left: "←", right: "→", pickup: "Pick up", dropoff: "Put down" };

class Attempt {
  constructor(table, { actions = [], states = [table.start] }) {
    Object.assign(this, { table, actions: [...actions], states: [...states] });
    this.places = new Map(table.states.map((state) => [state.name, state]));
    this.rows = Map.groupBy(table.transitions, (row) => row.state);
  }

  get #rowsHere() {
    return this.rows.get(this.states.at(-1)) ?? [];
  }

  get offered() {
    return [...new Set(this.#rowsHere.map((row) => row.action))];
  }

  /** Where nothing ends an episode, any route is an answer. */
  get complete() {
    return (
      !this.offered.length || (this.actions.length > 0 && !this.table.states.some((state) => state.terminal))
    );
  }

  outcomesOf(action) {
    return this.#rowsHere.filter((row) => row.action === action);
  }

  take(action) {
    const outcomes = this.outcomesOf(action);
    if (!outcomes.length) return;
    let drawn = Math.random();
    this.actions.push(action);
    this.states.push((outcomes.find((row) => (drawn -= row.probability) < 0) ?? outcomes.at(-1)).next_state);
  }

  cutTo(length) {
    this.actions.length = Math.max(length, 0);
    this.states.length = this.actions.length + 1;
  }
}

function gridButtons(attempt, take) {
  const all = new Set(attempt.table.transitions.map((row) => row.action));
  const shown = Object.keys(FACES).filter((action, place) => place < 4 || all.has(action));
  const buttons = shown.map((action) => {
    const made = button(FACES[action], () => take(action), action);
    return Object.assign(made, {
      ariaLabel: FACES[action].length > 1 ? null : action,
      disabled: !attempt.offered.includes(action),
    });
  });
  return [div("arrows", buttons.slice(0, 4)), buttons.length > 4 && div("handling", buttons.slice(4))];
}

/** What an action counts and where it leads. Each of its rows has the same, expected, counts. */
function consequences(outcomes, features) {
  const chancy = outcomes.length > 1;
  return [
    (chancy ? "on average: " : "") + counted(outcomes[0].features, features),
    ...outcomes.map((row) => `${chancy ? `${percent(row.probability)} ` : ""}to ${row.next_state}`),
  ].map((line) => el("small", {}, line));
}

const graphButtons = (attempt, take, features) =>
  div(
    "choices",
    attempt.offered.map((action, place) =>
      button(
        [place < 9 && el("kbd", {}, place + 1), action, consequences(attempt.outcomesOf(action), features)],
        () => take(action),
      ),
    ),
  );

function keyHint(table) {
  const handles = table.transitions.some((row) => row.action === "pickup");
  const moves = table.scenario.map
    ? `Arrow keys move.${handles ? " P picks up, D puts down." : ""}`
    : "Number keys choose.";
  return el("p", { className: "hint keys" }, `${moves} Backspace undoes, Enter submits.`);
}

/** `onSubmit` and `onChange` get { actions, states }, and `draft` resumes from the same. */
export async function answerPad(call, scene, { onSubmit, onChange = () => {}, draft = {} }) {
  const [table, figure] = await Promise.all([
    call("scenarios/transitions", scene),
    picture(call, "scenario", scene),
  ]);
  const [board] = Board.allIn(figure);
  const attempt = new Attempt(table, draft);
  const onGrid = "map" in table.scenario;
  const answer = () => ({ actions: attempt.actions, states: attempt.states });
  const changing = (change) => (argument) => {
    change(argument);
    onChange(answer());
    render();
    pad.focus({ preventScroll: true });
  };
  const take = changing((action) => attempt.take(action));
  const undo = button(
    "Undo",
    changing(() => attempt.cutTo(attempt.actions.length - 1)),
  );
  const reset = button(
    "Start over",
    changing(() => attempt.cutTo(0)),
  );
  const submit = button("Submit", () => onSubmit(answer()), "primary");
  const moves = div("moves");
  const status = Object.assign(hint(), { role: "status" });
  const chance =
    table.transitions.some((row) => row.probability < 1) && hint("Chance decides where some actions lead.");
  const actions = div("actions", submit, undo, reset);
  const controls = div("controls", moves, status, chance, actions, keyHint(table));
  const pad = el(
    "div",
    { className: "pad", tabIndex: 0, role: "group", ariaLabel: "Your route", onkeydown },
    figure,
    controls,
  );

  function onkeydown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = onGrid
      ? (KEYS[event.key] ?? KEYS[event.key.toLowerCase()])
      : attempt.offered[event.key - 1];
    if (action !== undefined) take(action);
    else if (event.key === "Backspace") undo.click();
    else if (event.key === "Enter" && event.target === pad) submit.click();
    else return;
    event.preventDefault();
  }

  function render() {
    const places = attempt.states.map((name) => attempt.places.get(name));
    board.moveTo(places.at(-1));
    board.trace(places);
    fill(moves, (onGrid ? gridButtons : graphButtons)(attempt, take, scene.domain.features));
    submit.disabled = !attempt.complete;
    undo.disabled = reset.disabled = !attempt.actions.length;
    const { carrying = [] } = places.at(-1).frame ?? {};
    status.textContent = [
      `Actions so far: ${attempt.actions.length}.`,
      carrying.length ? `Carrying: ${carrying.join(", ")}.` : "",
      attempt.offered.length ? "" : "The route is complete.",
    ].join(" ");
  }

  render();
  return pad;
}
