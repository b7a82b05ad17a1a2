// A form, which Discord calls a modal, drawn from its JSON.

import { h } from "../dom.js";
import { markdown } from "./markdown.js";
import { defaultValues, drawMenu, optionWords, sheetHeader } from "./menu.js";

const [ROW, TEXT_DISPLAY, CHECKBOX] = [1, 10, 23];
const PARAGRAPH = 2;
// By component type. Each returns its element, and a function that reads its value. The rest are menus.
const INPUTS = { 4: textInput, 19: fileInput, 21: radioGroup, 22: checkboxGroup, [CHECKBOX]: checkbox };

/** Draw a form. `onSubmit` gets the values by id, and returns words for what is wrong with them, if anything. */
export function drawForm(modal, view, onSubmit) {
  const fields = [];
  const problem = h("p.problem", { role: "alert" });

  function drawField(component) {
    if (component.type === TEXT_DISPLAY) return h("div.text", {}, markdown(component.content, view));
    const input = component.type === ROW ? component.components[0] : component.component;
    const { label, description } = component.type === ROW ? input : component;
    const required = input.type !== CHECKBOX && input.required !== false;
    const [element, read] = (INPUTS[input.type] ?? menuInput)(input, { name: input.custom_id, required }, view);
    fields.push({ id: input.custom_id, label, required, read });
    const words = [h("span.label", {}, label, required && h("i", {}, " *")), description && h("small", {}, description)];
    if (element.matches("input[type=checkbox]")) return h("label.choice", {}, element, h("span.option-words", {}, words));
    if (element.matches("input, textarea")) return h("label.field", {}, words, element);
    return h("div.field", { role: "group", "aria-label": label }, words, element);
  }

  async function onsubmit(event) {
    event.preventDefault();
    // The browser has checked the rest, but knows nothing of menus or groups of checkboxes.
    const empty = fields.find((field) => field.required && field.read()?.length === 0);
    const values = Object.fromEntries(fields.map((field) => [field.id, field.read()]));
    problem.textContent = empty ? `“${empty.label}” needs an answer.` : await onSubmit(values);
  }

  return h(
    "form.sheet",
    { onsubmit, onfocusin: () => (problem.textContent = ""), "data-id": modal.custom_id },
    sheetHeader(modal.title),
    h("div.sheet-body", {}, modal.components.map(drawField)),
    h("footer", {}, problem, h("button.button.primary", {}, "Submit")),
  );
}

function textInput(input, common) {
  const limits = { minlength: input.min_length, maxlength: input.max_length };
  const attributes = { ...common, ...limits, placeholder: input.placeholder, autocomplete: "off" };
  const element = h(input.style === PARAGRAPH ? "textarea" : "input", attributes);
  element.value = input.value ?? "";
  return [element, () => element.value];
}

function menuInput(input, _common, view) {
  let values = defaultValues(input, view);
  return [drawMenu(input, view, (chosen) => (values = chosen), { keeps: true }), () => values];
}

function fileInput(input, common) {
  const element = h("input", { ...common, type: "file", multiple: input.max_values > 1 });
  return [element, () => [...element.files]];
}

function checkbox(input, { name }) {
  const element = h("input", { name, type: "checkbox", checked: input.default });
  return [element, () => element.checked];
}

function checkboxGroup(input, { name }) {
  return choices(input, { name, type: "checkbox" });
}

function radioGroup(input, common) {
  const [element, read] = choices(input, { ...common, type: "radio" });
  return [element, () => read()[0] ?? null];
}

function choices(input, attributes) {
  const draw = (option) => {
    const box = h("input", { ...attributes, value: option.value, checked: option.default });
    return h("label.choice", {}, box, optionWords(option));
  };
  const element = h("div", {}, input.options.map(draw));
  return [element, () => [...element.querySelectorAll(":checked")].map((box) => box.value)];
}
