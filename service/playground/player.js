// Routes played side by side on one picture.

import { button, div, el } from "./dom.js";
import { Board, drawn, picture } from "./picture.js";

const STEP_MS = 480;

function inStep(routes) {
  const longest = Math.max(...routes.map((route) => route.states.length));
  return Array.from({ length: longest }, (_, at) =>
    routes.map((route) => Math.min(at, route.states.length - 1)),
  );
}

/**
 * `routes` carry a `label`. `moments` lists, for each moment, an index into each route's states.
 * `onEnd` hears when the last moment is reached.
 */
export async function player(call, scene, routes, { moments = inStep(routes), onEnd = () => {} } = {}) {
  const figure = await picture(call, "scenario", {
    ...scene,
    routes: routes.map((one) => drawn(one.label, one)),
  });
  const boards = Board.allIn(figure);
  const last = moments.length - 1;
  const slider = el("input", { type: "range", max: last, value: 0, ariaLabel: "Moment" });
  const counter = el("span", { className: "counter" });
  let timer;

  function show(moment) {
    slider.value = moment;
    counter.textContent = `${moment} / ${last}`;
    moments[moment].forEach((at, n) =>
      boards[n].moveTo({ name: routes[n].states[at], frame: routes[n].frames?.[at] }),
    );
    if (moment === last) onEnd();
  }

  function playFrom(moment) {
    clearTimeout(timer);
    show(moment);
    if (moment < last) timer = setTimeout(() => figure.isConnected && playFrom(moment + 1), STEP_MS);
  }

  slider.oninput = () => {
    clearTimeout(timer);
    show(slider.valueAsNumber);
  };
  // Playing starts once the picture is in the page, which may be a while after it is made.
  const arrival = new ResizeObserver(() => {
    if (!figure.isConnected) return;
    arrival.disconnect();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) show(last);
    else playFrom(0);
  });
  arrival.observe(figure);
  return div(
    "player",
    figure,
    div(
      "transport",
      button("Replay", () => playFrom(0)),
      slider,
      counter,
    ),
  );
}
