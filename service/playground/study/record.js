// What a participant has done so far. It is written to the browser's storage at every change.

export class Record {
  constructor({ study, participant }) {
    this.key = `teachd/${study}/${participant}`;
  }

  // Read afresh each time, so that a second tab cannot overwrite answers with an old copy.
  get entries() {
    return JSON.parse(localStorage.getItem(this.key)) ?? {};
  }

  #change(id, change) {
    const { entries } = this;
    if (entries[id]?.done) return;
    localStorage.setItem(this.key, JSON.stringify({ ...entries, [id]: { ...entries[id], ...change } }));
  }

  /** The clock of a screen starts when it is first ready, and runs on through a reload. */
  begin(id) {
    this.#change(id, { began: this.entries[id]?.began ?? Date.now() });
  }

  keepDraft(id, draft) {
    this.#change(id, { draft });
  }

  finish(id, values) {
    this.#change(id, {
      ...values,
      draft: undefined,
      done: true,
      seconds: (Date.now() - this.entries[id].began) / 1000,
    });
  }
}
