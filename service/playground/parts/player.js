// Routes played on one picture: side by side, or one after the other where the screen cannot hold them all.

import { panelsIn } from "./boards.js";
import { button, div, el } from "./dom.js";
import { figure } from "./picture.js";

const STEP_MS = 480;
// Long routes are played faster, so that none takes much longer than this.
const LONGEST_PLAY_MS = 12_000;

const placesOf = (route) =>
  route.states.map((name, at) => ({ name, frame: route.frames?.[at], coordinates: route.coordinates?.[at] }));

function inStep(lengths) {
  return Array.from({ length: Math.max(...lengths) }, (_, at) => lengths.map((n) => Math.min(at, n - 1)));
}

/** Each route is played to its end before the next one starts. */
function inTurn(lengths) {
  const moment = (playing, at) =>
    lengths.map((n, route) => (route < playing ? n - 1 : route > playing ? 0 : at));
  return lengths.flatMap((n, playing) => Array.from({ length: n }, (_, at) => moment(playing, at)));
}

class Playback {
  slider = el("input", { type: "range", ariaLabel: "Moment" });
  counter = el("span", { className: "counter" });

  constructor(picture, routes, moments, onEnd) {
    Object.assign(this, { picture, onEnd, boards: panelsIn(picture), places: routes.map(placesOf) });
    this.lengths = this.places.map((places) => places.length);
    this.together = moments ?? inStep(this.lengths);

    this.slider.oninput = () => this.show(this.slider.valueAsNumber);
    this.use(this.together);
    this.show(0);
  }

  use(moments) {
    this.moments = moments;
    this.slider.max = this.last = moments.length - 1;
  }

  show(moment) {
    clearTimeout(this.timer);
    this.slider.value = moment;
    this.counter.textContent = `${moment} / ${this.last}`;
    this.moments[moment].forEach((at, n) => this.boards[n].moveTo(this.places[n][at], at));
    if (moment === this.last) queueMicrotask(this.onEnd);
  }

  playFrom(moment, follow = false) {
    this.show(moment);
    if (follow) this.#follow(moment);
    const next = () => this.picture.isConnected && this.playFrom(moment + 1, follow);
    if (moment < this.last) this.timer = setTimeout(next, Math.min(STEP_MS, LONGEST_PLAY_MS / this.last));
  }

  /** Keep the robot that is about to move on the screen. */
  #follow(moment) {
    const [now, next = now] = this.moments.slice(moment, moment + 2);
    const moving = now.findIndex((at, n) => at !== next[n]);
    this.boards[moving]?.reveal();
  }

  replay() {
    const boxes = this.boards.map((board) => board.element.getBoundingClientRect());
    const fits = boxes.at(-1).bottom - boxes[0].top < 0.8 * innerHeight;
    this.use(fits ? this.together : inTurn(this.lengths));
    if (fits) this.boards.toReversed().forEach((board) => board.reveal());
    this.playFrom(0, !fits);
  }
}

/**
 * `routes` has { states, frames, coordinates } for each panel of `svg`. `moments` lists, for each moment, an index into
 * each route's states. `onEnd` hears when the last moment is reached.
 */
export function player(svg, routes, { moments, onEnd = () => {} } = {}) {
  const picture = figure(svg);
  const playback = new Playback(picture, routes, moments, onEnd);
  const arrival = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    arrival.disconnect();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) playback.show(playback.last);
    else playback.playFrom(0);
  });
  arrival.observe(picture);
  const replay = button("Replay", () => playback.replay());
  return div("player", picture, div("transport", replay, playback.slider, playback.counter));
}
