// What to try next: a step of the story, or a hint outside it.

import { markdown } from "./discord/markdown.js";
import { fill, h } from "./dom.js";

const guide = document.getElementById("guide");
const ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
const JUMP = "Jump to the next tick";
const MOVE_LABELS = {
  press: () => "Press it for me",
  type: () => "Send it for me",
  sit: (seat) => (seat === "GM" ? "Be the GM" : `Be ${seat}`),
  jump: () => JUMP,
  "others-roll": () => "Let them roll",
  "others-join": () => "Have the players join",
};

let shown = null;

export function showGuide({ step, story, tick, messages }, view, act, write) {
  pointAt(step.move, messages);
  const json = JSON.stringify([step, story, tick]);
  if (json === shown) return;
  shown = json;

  const { move } = step;
  const line = move?.kind === "type" && move.what.replace("{zone}", ZONE);
  const button = (look, id, label, action, details) =>
    h(`button.${look}`, { type: "button", id, onclick: () => act(action, details) }, label);
  const hadFocus = guide.contains(document.activeElement);
  fill(
    guide,
    h(
      "div.step",
      {},
      h("header", {}, h("h2", {}, step.title), story && h("small", {}, `${story.at + 1} of ${story.titles.length}`)),
      h("p.text", {}, markdown(step.words, view)),
      line && h("button.line", { type: "button", title: "Put it in the message box", onclick: () => write(line) }, line),
      h(
        "div.moves",
        {},
        move && button(moveLook(move), "follow", MOVE_LABELS[move.kind](move.what), "follow_guide", { zone: ZONE }),
        tick && !(story && move) && button("button", "jump", JUMP, "jump"),
        story && button("plain", "leave", move ? "Leave the story" : "Play on", "leave_story"),
      ),
    ),
    story && h("ol.contents", {}, story.titles.map((title, at) => h(`li.${placeOf(at, story.at)}`, {}, title))),
  );
  if (hadFocus) guide.querySelector(".moves button")?.focus();
}

const placeOf = (index, at) => (index < at ? "done" : index === at ? "here" : "ahead");
// A press is best made on the card itself, so the guide's own button for it is quiet.
const moveLook = (move) => (move.kind === "press" ? "plain" : "button.gold");

/** Mark the newest control that the move names, or the menu that holds it. */
function pointAt(move, messages) {
  for (const marked of document.querySelectorAll(".pointed")) marked.classList.remove("pointed");
  if (move?.kind !== "press") return;
  const named = (id) => id?.split(":")[0] === move.what;
  const holds = (control) => named(control.custom_id) || control.options?.some((option) => named(option.value));
  for (const message of messages.toReversed()) {
    const control = message.components.flatMap((row) => row.components).find(holds);
    if (!control) continue;
    const selector = `[data-message="${message.id}"] [data-id="${CSS.escape(control.custom_id)}"]`;
    return document.querySelector(selector).classList.add("pointed");
  }
}
