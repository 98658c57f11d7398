// A banner for what holds up the whole page. It floats, so it is in sight however far the page is scrolled.

import { el, fill } from "./dom.js";

const banner = el("div", { className: "notice", role: "status" });
const notices = new Map();

/** Show `content` until the same `owner` withdraws it. Of several notices, the newest is shown. */
export function notify(owner, ...content) {
  notices.delete(owner);
  notices.set(owner, content);
  fill(banner, content);
  if (!banner.isConnected) document.body.append(banner);
}

export function withdraw(owner) {
  if (notices.delete(owner)) fill(banner, [...notices.values()].at(-1));
}
