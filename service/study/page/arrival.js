// Who is at this tab. The id leaves the address at once, so Back cannot lead to an earlier participant.

import { saved } from "./saved.js";

const SESSION = "/study/session";
const PLATFORM = ["PROLIFIC_PID", "STUDY_ID", "SESSION_ID"];

export const atThisTab = saved("sessionStorage", "teachd-study/who");
/** The code of someone who came with no id and has not finished. They are asked before it is used. */
export const unfinished = saved("localStorage", "teachd-study/unfinished");

export function newcomer() {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return { code: Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""), fresh: true };
}

function inAddress() {
  const given = new Map(
    Array.from(new URLSearchParams(location.search), ([name, value]) => [name.toUpperCase(), value.trim()]),
  );
  if (given.get("PROLIFIC_PID"))
    return Object.fromEntries(
      PLATFORM.filter((name) => given.get(name)).map((name) => [name, given.get(name)]),
    );
  if (given.get("CODE")) return { code: given.get("CODE") };
  if (location.hash.startsWith("#study/")) return { link: location.hash.slice("#study/".length) };
}

/** `who`, if the address or the tab says so. Otherwise `lost`, unless they came by the link for everyone. */
export function arrive() {
  const named = inAddress();
  if (!named && location.pathname === SESSION) return { who: atThisTab.get(), lost: !atThisTab.get() };
  atThisTab.clear();
  return { who: named };
}

export function settle(who) {
  atThisTab.set(who);
  // Without storage, only the address can carry someone through a reload.
  const own = who.fresh ? `/study?code=${who.code}` : location.href;
  history.replaceState(null, "", atThisTab.get() ? SESSION : own);
}

/** What the page of version 1 kept in this browser for a link. */
export async function keptFor(link) {
  try {
    const text = atob(link.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(text, (byte) => byte.charCodeAt(0))]).stream();
    const unpacked = new Response(packed.pipeThrough(new DecompressionStream("deflate")));
    const { study, participant } = await unpacked.json();
    return saved("localStorage", `teachd/${study}/${participant}`).get();
  } catch {
    // The server says what is wrong with the link.
    return undefined;
  }
}
