// The researcher's page: progress, previews, exports and erasing.

import { button, card, details, div, el, fault, field, fill, hint, list } from "../parts/dom.js";
import { request } from "../parts/request.js";
import { journey, mark, post, simulatedMark } from "./journey.js";
import { saved } from "./saved.js";

const API = "/study/researcher";
const REFRESH_MS = 10_000;
const PROLIFIC = "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}";
const STATUSES = { completed: "Completed", active: "At work", idle: "Idle", failed_attention: "Inattentive" };

const main = document.querySelector("main");
const key = saved("sessionStorage", "teachd-study/key");
const headers = () => ({ Authorization: `Bearer ${key.get() ?? ""}` });
const progress = () => request(`${API}/progress`, { headers: headers() });

function table(heads, rows) {
  const row = (tag, cells) =>
    el(
      "tr",
      {},
      cells.map((cell) => el(tag, {}, cell)),
    );
  return div(
    "scrolls",
    el(
      "table",
      {},
      row("th", heads),
      rows.map((cells) => row("td", cells)),
    ),
  );
}

function entry(label, options, name, act) {
  const input = el("input", { required: true, autocomplete: "off", ...options });
  const onsubmit = (event) => {
    event.preventDefault();
    act(input.value.trim());
  };
  return el("form", { className: "options", onsubmit }, field(label, input), el("button", {}, name));
}

function askForKey() {
  const open = (typed) => {
    key.set(typed);
    desk();
  };
  return card(
    "Your study",
    hint(
      "The key is in the file researcher.key, in the study's folder. It is kept until you close this tab.",
    ),
    key.get() && fault("That is not this study's key."),
    entry("Key", { type: "password", pattern: "[ -~]+" }, "Open", open),
  );
}

function preview(arm) {
  let record;
  async function exchange(sent) {
    const screen = await post(`${API}/preview`, { arm, record, ...sent }, headers());
    if (!sent.state) record = screen.record;
    return screen;
  }
  const top = [
    mark(`Preview of the arm ${arm}. Nothing is recorded.`),
    div("actions", button("Leave the preview", desk)),
  ];
  fill(main, div("column single centred", top, journey(exchange)));
}

const armsTable = ({ arms }) =>
  table(
    ["Arm", "", "Began", ...Object.values(STATUSES), "Median minutes"],
    arms.map((arm) => [
      arm.arm,
      Object.assign(
        button("Preview", () => preview(arm.arm)),
        { ariaLabel: `Preview ${arm.arm}` },
      ),
      arm.began,
      ...Object.keys(STATUSES).map((status) => arm[status]),
      arm.median_minutes?.toFixed(1),
    ]),
  );

const peopleTable = ({ participants }) =>
  table(
    ["Participant", "Arm", "Status", "Steps", "Last reply"],
    participants.map((one) => [
      one.participant,
      one.arm,
      STATUSES[one.status],
      one.steps,
      new Date(one.last).toLocaleString(),
    ]),
  );

function exportsCard(study) {
  const outcome = fault();
  async function download(name) {
    const response = await fetch(`${API}/export/${name}`, { headers: headers() }).catch(() => undefined);
    outcome.textContent = response?.ok ? "" : "The server did not send the file. Try again.";
    if (!response?.ok) return;
    const href = URL.createObjectURL(await response.blob());
    el("a", { href, download: (study.simulated ? "simulated-" : "") + name }).click();
  }
  const buttons = (names) =>
    div(
      "actions",
      names.map((name) => button(name, () => download(name))),
    );
  return card(
    "Export",
    hint(
      "These hold no platform ids. teachd analyse reads answers.csv, and /v1/learners/fit takes a histories file.",
    ),
    buttons(study.exports),
    hint(
      "To approve payments, this says who each participant is on the platform. Keep it apart from the rest.",
    ),
    buttons(["platform-ids.csv"]),
    outcome,
  );
}

function erasingCard(refresh) {
  const outcome = el("p", { role: "status" });
  async function erase(id) {
    if (!confirm(`Erase ${id} and all their answers for good?`)) return;
    const done = ({ erased }) => `${erased} is erased. Replace any exports and backups that you made before.`;
    outcome.textContent = await post(`${API}/erase`, { id }, headers()).then(done, (error) => error.message);
    refresh();
  }
  return card(
    "Erase a participant",
    entry("Platform id, or name in the exports", { type: "text" }, "Erase", erase),
    outcome,
  );
}

const linksCard = ({ minutes, codes }) =>
  card(
    "The link for everyone",
    el("pre", { className: "address" }, `${location.origin}/study`),
    hint("On Prolific:"),
    el("pre", { className: "address" }, `${location.origin}/study${PROLIFIC}`),
    hint(`Participants are told that it takes about ${minutes} minutes. The completion codes are:`),
    list(Object.entries(codes).map(([outcome, code]) => `${outcome.replaceAll("_", " ")}: ${code}`)),
  );

async function desk() {
  if (!key.get()) return fill(main, askForKey());
  const { status, body: study } = await progress();
  if (status !== 200) return fill(main, status === 401 ? askForKey() : fault(study.detail));
  const [arms, people] = [div("", armsTable(study)), div("", peopleTable(study))];
  async function refresh() {
    const { status, body } = await progress();
    if (status !== 200) return;
    fill(arms, armsTable(body));
    fill(people, peopleTable(body));
  }
  const follow = () => setTimeout(() => arms.isConnected && refresh().then(follow), REFRESH_MS);
  follow();
  fill(
    main,
    simulatedMark(study),
    el("h1", {}, study.title),
    card("Progress", arms, details("Each participant", people)),
    linksCard(study),
    exportsCard(study),
    erasingCard(refresh),
  );
}

desk();
