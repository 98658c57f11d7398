// The buttons and keys that choose an action: a compass on a grid, and a numbered list in a table.

import { button, div, el } from "./dom.js";
import { percent } from "./numbers.js";

const ARROWS = {
  "up-left": ["↖", "Home"],
  up: ["↑", "ArrowUp"],
  "up-right": ["↗", "PageUp"],
  left: ["←", "ArrowLeft"],
  right: ["→", "ArrowRight"],
  "down-left": ["↙", "End"],
  down: ["↓", "ArrowDown"],
  "down-right": ["↘", "PageDown"],
};
// The arrow keys also work in a table that is drawn as a map, for actions that are named so.
const HEADINGS = {
  ArrowUp: /^(go |move )?(up|north)$/i,
  ArrowDown: /^(go |move )?(down|south)$/i,
  ArrowLeft: /^(go |move )?(left|west)$/i,
  ArrowRight: /^(go |move )?(right|east)$/i,
};
const LETTERS = { pickup: "P", dropoff: "D", exit: "X" };
const ARROW_KEYS = Object.entries(ARROWS).map(([action, [, key]]) => [key, action]);
const LETTER_KEYS = Object.entries(LETTERS).map(([action, key]) => [key, action]);

const entryFor = (rules, action) => rules.actions.find(({ name }) => name === action);
const labelOf = (rules, action) => entryFor(rules, action)?.label ?? action;

export const whyIdle = (rules, action) => entryFor(rules, action)?.idle ?? rules.idle;

class Compass {
  constructor(attempt, rules, choose) {
    const possible = new Set(attempt.table.transitions.map((row) => row.action));
    const diagonal = [...possible].some((action) => action in ARROWS && action.includes("-"));
    const arrows = Object.keys(ARROWS).filter((action) => diagonal || !action.includes("-"));
    const others = Object.keys(LETTERS).filter((action) => possible.has(action));
    const keyed = (action) => [el("kbd", { ariaHidden: "true" }, LETTERS[action]), labelOf(rules, action)];
    const made = (face, action) => button(face, () => choose(action), action);
    this.buttons = new Map([
      ...arrows.map((action) => [
        action,
        Object.assign(made(ARROWS[action][0], action), { ariaLabel: action }),
      ]),
      ...others.map((action) => [action, made(keyed(action), action)]),
    ]);
    const group = (name, actions) =>
      div(
        name,
        actions.map((action) => this.buttons.get(action)),
      );
    this.element = div(
      "moves",
      group(diagonal ? "arrows diagonal" : "arrows", arrows),
      group("handling", others),
    );
    this.keys = `Arrow keys move${diagonal ? ", and Home, End, Page Up and Page Down go diagonally" : ""}.`;
    this.attempt = attempt;
  }

  actionFor(key) {
    const [, action] =
      [...ARROW_KEYS, ...LETTER_KEYS].find(([one]) => one.toLowerCase() === key.toLowerCase()) ?? [];
    return this.buttons.has(action) ? action : undefined;
  }

  /** A button that would do nothing is dimmed, and still answers a tap by saying why. */
  render() {
    const { offered } = this.attempt;
    for (const [action, one] of this.buttons) one.ariaDisabled = String(!offered.includes(action));
  }
}

class Menu {
  element = div("choices");

  /**
   * `onMap` says that the table is drawn as a map, where the names of its states mean nothing, and `explained`
   * that its picture already says what each action does.
   */
  constructor(attempt, rules, choose, { onMap, explained }) {
    Object.assign(this, { attempt, rules, choose, onMap, explained });
    const hasArrows = Object.keys(HEADINGS).some((key) => this.#heading(key));
    this.keys = hasArrows ? "Arrow keys move, and number keys choose." : "Number keys choose.";
  }

  #heading(key) {
    return this.rules.actions.find(({ label }) => this.onMap && HEADINGS[key]?.test(label))?.name;
  }

  actionFor(key) {
    return this.#heading(key) ?? this.attempt.offered[key - 1];
  }

  /** What an action counts, and where it leads unless the map or its own name says so. */
  #consequences(action) {
    const outcomes = this.attempt.outcomesOf(action);
    const odds = (row) => (outcomes.length > 1 ? `${percent(row.probability)} ` : "");
    const places = this.onMap ? [] : outcomes.map((row) => `${odds(row)}to ${row.next_state}`);
    return [outcomes[0].summary, ...places.filter((place) => place !== action)].map((line) =>
      el("small", {}, line),
    );
  }

  render() {
    const buttons = this.attempt.offered.map((action, place) => {
      const face = [
        place < 9 && el("kbd", {}, place + 1),
        labelOf(this.rules, action),
        !this.explained && this.#consequences(action),
      ];
      return button(face, () => this.choose(action));
    });
    this.element.replaceChildren(...buttons);
  }
}

export const controlsFor = (attempt, ...rest) =>
  new (attempt.table.scenario.map ? Compass : Menu)(attempt, ...rest);
