// What the camera photographs: messages and forms, with nothing round them.

import { drawForm } from "./discord/form.js";
import { defaultValues, drawSheet } from "./discord/menu.js";
import { drawMessage } from "./discord/message.js";
import { fill } from "./dom.js";

const BUTTON = 2;

function openMenus(message, view) {
  const menus = message.components.flatMap((row) => row.components).filter((each) => each.type !== BUTTON);
  return menus.map((menu) => drawSheet(menu, view, defaultValues(menu, view)));
}

/** Draw the subjects, and return their height once their fonts and pictures have loaded. */
export async function pose({ subjects, view, menus }) {
  const draw = (subject) =>
    subject.author ? [drawMessage(subject, view), menus && openMenus(subject, view)] : drawForm(subject, view);
  fill(document.body, subjects.map(draw));
  await Promise.all([...document.images].map((image) => image.decode()));
  document.body.getBoundingClientRect(); // a font starts to load only when text is laid out in it
  await document.fonts.ready;
  return Math.ceil(document.body.getBoundingClientRect().height);
}
