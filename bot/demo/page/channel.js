// The list of messages. It redraws only those that have changed, and keeps the latest reply in view.

import { drawMessage, redrawAroundControls } from "./discord/message.js";
import { h } from "./dom.js";

const scroller = document.getElementById("channel");
const list = document.getElementById("messages");
const EMPTY = h("p.empty", {}, "Nothing has been said here yet.");

let drawn = new Map(); // by id: the JSON of a message and of its controls, and its element
let followed = null; // the id of the message to keep in view, until the visitor scrolls for themselves

export function showMessages(messages, view) {
  const before = drawn;
  drawn = new Map(messages.map((message) => [message.id, upToDate(before.get(message.id), message, view)]));
  const elements = messages.length ? [...drawn.values()].map((each) => each.element) : [EMPTY];
  // An element that stays is not moved, since that would take the keyboard's focus from it.
  for (const element of [...list.children]) if (!elements.includes(element)) element.remove();
  elements.forEach((element, index) => list.children[index] === element || list.insertBefore(element, list.children[index]));

  const newest = messages.at(-1)?.id;
  follow(before.has(newest) ? followed : newest);
}

function upToDate(old, message, view) {
  const [json, controls] = [message, message.components].map((part) => view.me + JSON.stringify(part));
  if (old?.json === json) return old;
  const sameControls = old?.controls === controls;
  const element = sameControls ? redrawAroundControls(old.element, message, view) : drawMessage(message, view);
  return { json, controls, element };
}

/** Bring a message into view, and keep it there as it is edited and its pictures load. */
export function follow(id = followed) {
  followed = id;
  const element = drawn.get(id)?.element;
  if (!element) return;
  const leastToSeeItsEnd = element.offsetTop + element.offsetHeight - scroller.clientHeight;
  scroller.scrollTop = Math.min(element.offsetTop, Math.max(scroller.scrollTop, leastToSeeItsEnd));
  // If the message is too tall, what the guide says to press matters more than its first lines.
  element.querySelector(".pointed")?.scrollIntoView({ block: "nearest" });
  if (document.activeElement === document.body) {
    // The pressed button has gone, so Tab goes on from here.
    element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }
}

const resizes = new ResizeObserver(() => follow());
resizes.observe(list);
resizes.observe(scroller);
for (const kind of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  scroller.addEventListener(kind, () => (followed = null), { passive: true });
}
