// A route in the making. Its moves are looked up in a table from /v1/scenarios/transitions, which holds no answer.

export class Attempt {
  constructor(table, { actions = [], states = [table.start] } = {}) {
    Object.assign(this, { table, actions: [...actions], states: [...states] });
    this.places = new Map(table.states.map((state) => [state.name, state]));
    this.rows = Map.groupBy(table.transitions, (row) => row.state);
    this.hasEnd = table.states.some((state) => state.terminal);
    if (!this.states.every((name) => this.places.has(name))) this.states = [table.start];
    this.cutTo(this.states.length - 1);
  }

  get answer() {
    return { actions: [...this.actions], states: [...this.states] };
  }

  get route() {
    return this.states.map((name) => this.places.get(name));
  }

  get #rowsHere() {
    return this.actions.length === this.table.horizon ? [] : (this.rows.get(this.states.at(-1)) ?? []);
  }

  outcomesOf(action) {
    return this.#rowsHere.filter((row) => row.action === action);
  }

  /** The actions that do something here. Staying put counts only where a route need not reach an end. */
  get offered() {
    const mayIdle = !this.hasEnd || this.table.horizon !== undefined;
    const useful = this.#rowsHere.filter((row) => mayIdle || row.next_state !== row.state);
    return [...new Set(useful.map((row) => row.action))];
  }

  /** Under a discount the best route may never end, so one that comes back to a state is an answer too. */
  get complete() {
    const loops = this.table.discount < 1 && this.states.indexOf(this.states.at(-1)) < this.actions.length;
    return !this.offered.length || loops || (!this.hasEnd && this.actions.length > 0);
  }

  take(action) {
    const outcomes = this.outcomesOf(action);
    let drawn = Math.random();
    this.actions.push(action);
    this.states.push((outcomes.find((row) => (drawn -= row.probability) < 0) ?? outcomes.at(-1)).next_state);
  }

  cutTo(length) {
    this.actions.length = Math.max(length, 0);
    this.states.length = this.actions.length + 1;
  }
}
