// The demo's page: it asks the server what the visitor sees, and sends it what they do.

import { fetchState, post } from "./api.js";
import { follow, showMessages } from "./channel.js";
import { startComposer, tell, write } from "./composer.js";
import { drawForm } from "./discord/form.js";
import { refreshTimes } from "./discord/time.js";
import { fill, h, openDialog } from "./dom.js";
import { showGuide } from "./guide.js";

const POLL_MS = 300;
const byId = (id) => document.getElementById(id);
const [welcome, seats, channels] = ["welcome", "seats", "channels"].map(byId);

const view = {
  onPress: (message, id) => act("press", { message, id }),
  onChoose: (message, id, chosen) => act("choose", { message, id, chosen }),
  onCommand: (name) => write(`/${name} `),
};
let revision = -1;
let busy = false;

async function refresh() {
  const state = await fetchState(revision);
  view.now = state.now;
  if (state.view && state.revision > revision) {
    revision = state.revision;
    show(state.view);
  }
  refreshTimes(document, view.now);
}

function show(seen) {
  // Only on the first drawing, so that a visitor who has closed it is left alone.
  if (!seen.welcomed && !view.me) welcome.showModal();
  Object.assign(view, { people: seen.people, me: seen.me });
  setOptions(seats, seen.people.map((person) => person.name), seen.seat, (name) => (name === "GM" ? "the GM" : name));
  setOptions(channels, seen.channels, seen.channel, (name) => `# ${name}`);
  showMessages(seen.messages, view);
  showGuide(seen, view, act, write);
  follow();
}

function setOptions(select, values, chosen, label) {
  if (select.length !== values.length) fill(select, values.map((value) => h("option", { value }, label(value))));
  select.value = chosen;
}

/** Do one action at a time, so that a double click is one press, and show what came of it. */
async function act(action, details = {}, report = tell) {
  if (busy) return { problem: "Wait a moment, and try again." };
  setBusy(true);
  const answer = await post(action, details);
  report(answer.problem);
  if (answer.reply) follow(answer.reply);
  await refresh().catch((error) => tell(error.message));
  if (answer.form) openForm(answer.form);
  setBusy(false);
  return answer;
}

function setBusy(value) {
  busy = value;
  document.body.setAttribute("aria-busy", String(value));
}

function openForm(modal) {
  const dialog = openDialog(drawForm(modal, view, submit), modal.title);
  dialog.querySelector(".sheet-body :is(input, textarea, button)")?.focus();

  async function submit(entered) {
    const answer = await act("submit", { entered }, (problem) => problem || dialog.close());
    return answer.problem;
  }
}

async function begin(action) {
  await act(action);
  welcome.close();
}

byId("begin-story").addEventListener("click", () => begin("begin_story"));
byId("begin-empty").addEventListener("click", () => begin("begin_empty"));
byId("start-over").addEventListener("click", () => welcome.showModal());
welcome.addEventListener("click", (event) => event.target === welcome && welcome.close());
seats.addEventListener("change", () => act("sit", { seat: seats.value }));
channels.addEventListener("change", () => act("enter", { channel: channels.value }));
startComposer((text, file) => act("send", { text, file }));

for (;;) {
  await refresh().catch((error) => tell(error.message));
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}
