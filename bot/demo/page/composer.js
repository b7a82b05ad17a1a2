// The message box: typing, suggestions and an attached file.

import { fetchSuggestions } from "./api.js";
import { fill, h } from "./dom.js";

const [form, line, list, notice, picker, attach, attached] = [
  "composer", "line", "suggestions", "notice", "file", "attach", "attached",
].map((id) => document.getElementById(id));
const PAUSE_MS = 80;

let suggestions = [];
let active = -1;
let asking = 0; // counts the questions, so that a late answer to an old one is dropped
let waitsForFile = false;

/** Show what went wrong, or nothing. */
export function tell(problem) {
  notice.textContent = problem ?? "";
}

/** Put a line in the box, for the visitor to finish or send. */
export function write(text) {
  line.value = text;
  line.focus();
  changed();
}

/** `send` takes the text and a file, and returns the server's answer. */
export function startComposer(send) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = line.value;
    if (!text.trim()) return;
    offer([]);
    const answer = await send(text, picker.files[0]);
    waitsForFile = answer.needsFile;
    if (waitsForFile) picker.click();
    if (answer.problem) return;
    if (line.value === text) line.value = "";
    detach();
    fitLine();
    if (matchMedia("(pointer: coarse)").matches) line.blur(); // or the keyboard would cover the reply
  });
  line.addEventListener("input", changed);
  line.addEventListener("keydown", onKey);
  line.addEventListener("blur", () => offer([]));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus in the box
  attach.addEventListener("click", () => picker.click());
  attached.addEventListener("click", detach);
  picker.addEventListener("change", () => {
    showAttached();
    if (waitsForFile && picker.files.length) form.requestSubmit();
  });
}

function showAttached() {
  attached.hidden = !picker.files.length;
  attached.textContent = `Remove ${picker.files[0]?.name}`;
}

function detach() {
  picker.value = "";
  showAttached();
}

function fitLine() {
  line.style.height = "auto";
  line.style.height = `${line.scrollHeight}px`;
}

function changed() {
  tell(null);
  fitLine();
  waitsForFile = false;
  const text = line.value;
  if (!text.startsWith("/") || text.includes("\n")) return offer([]);
  const question = ++asking;
  setTimeout(async () => {
    const found = question === asking && (await fetchSuggestions(text));
    if (question === asking) offer(found, text);
  }, PAUSE_MS);
}

function offer(found, forText) {
  asking++;
  suggestions = found;
  list.dataset.line = forText ?? "";
  const draw = (each, index) =>
    h(
      "div.suggestion",
      { id: `suggestion-${index}`, role: "option", onclick: () => write(each.line) },
      h("b", {}, each.label),
      h("small", {}, each.hint),
    );
  fill(list, found.map(draw));
  list.hidden = !found.length;
  activate(-1);
}

function activate(index) {
  active = index;
  [...list.children].forEach((each, at) => each.setAttribute("aria-selected", String(at === index)));
  line.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  list.children[index]?.scrollIntoView({ block: "nearest" });
}

function onKey(event) {
  if (event.shiftKey || event.isComposing) return;
  // Suggestions for what the box held a moment ago would undo the latest keys.
  const count = list.dataset.line === line.value ? suggestions.length : 0;
  if (event.key === "Enter" && (!count || active < 0)) form.requestSubmit();
  else if (event.key === "Escape") offer([]);
  else if (!count) return;
  else if (event.key === "Enter" || event.key === "Tab") write(suggestions[Math.max(active, 0)].line);
  else if (event.key === "ArrowDown") activate((active + 1) % count);
  else if (event.key === "ArrowUp") activate((Math.max(active, 0) + count - 1) % count);
  else return;
  event.preventDefault();
}
