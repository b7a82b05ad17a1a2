// A select menu: a closed box, which opens a sheet of options as it does on a phone.

import { fill, h, openDialog } from "../dom.js";

const STRING_SELECT = 3;

function optionsOf(menu, view) {
  if (menu.type === STRING_SELECT) return menu.options;
  const chosen = (menu.default_values ?? []).map((each) => String(each.id));
  return view.people.map(({ id, name }) => ({ value: `<@${id}>`, label: name, default: chosen.includes(id) }));
}

const placeholder = (menu) => menu.placeholder || "Make a selection";
const labelOf = (option) => [option.emoji?.name, option.label].filter(Boolean).join(" ");

export function defaultValues(menu, view) {
  return optionsOf(menu, view).flatMap((option) => (option.default ? [option.value] : []));
}

export function optionWords(option) {
  return h("span.option-words", {}, labelOf(option), option.description && h("small", {}, option.description));
}

/** Draw the closed box. It shows what was chosen only if `keeps`, since a card's menu is redrawn by the bot. */
export function drawMenu(menu, view, onChoose, { keeps = false } = {}) {
  let values = defaultValues(menu, view);
  const attributes = { type: "button", "data-id": menu.custom_id, "aria-haspopup": "dialog" };
  const box = h("button.menu", { ...attributes, disabled: menu.disabled, onclick: open });

  function show() {
    const labels = optionsOf(menu, view).filter((option) => values.includes(option.value)).map(labelOf);
    fill(box, labels.length ? h("span", {}, labels.join(", ")) : h("span.placeholder", {}, placeholder(menu)));
  }

  function open() {
    const dialog = openDialog(drawSheet(menu, view, values, choose), placeholder(menu));
    dialog.querySelector(".option, input").focus();

    function choose(chosen) {
      dialog.close();
      if (keeps) values = chosen;
      show();
      onChoose(chosen);
    }
  }

  show();
  return box;
}

/** Draw the open sheet. */
export function drawSheet(menu, view, values, choose) {
  const draw = (menu.max_values ?? 1) > 1 ? severalOf : oneOf;
  const body = draw(menu, optionsOf(menu, view), values, choose);
  return h("div.sheet", { onkeydown: moveFocus }, sheetHeader(placeholder(menu)), body);
}

export function sheetHeader(words) {
  const close = (event) => event.target.closest("dialog").close();
  const button = h("button.close", { type: "button", "aria-label": "Close", onclick: close }, "×");
  return h("header", {}, h("h2", {}, words), button);
}

function oneOf(menu, options, values, choose) {
  const mayBeEmpty = menu.min_values === 0 || menu.required === false;
  const draw = (option) => {
    const chosen = values.includes(option.value);
    const onclick = () => choose(chosen && mayBeEmpty ? [] : [option.value]);
    const attributes = { type: "button", "data-id": option.value, "aria-pressed": String(chosen), onclick };
    return h("button.option", attributes, optionWords(option));
  };
  return h("div.sheet-body", {}, options.map(draw));
}

function severalOf(menu, options, values, choose) {
  const boxes = options.map(({ value }) => h("input", { type: "checkbox", value, checked: values.includes(value) }));
  const chosen = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const [least, most] = [menu.required === false ? 0 : (menu.min_values ?? 1), menu.max_values];
  const done = h("button.button.primary", { type: "button", onclick: () => choose(chosen()) }, "Select");
  const check = () => (done.disabled = chosen().length < least || chosen().length > most);
  const row = (option, index) => h("label.choice", { "data-id": option.value }, boxes[index], optionWords(option));
  check();
  return [
    h("div.sheet-body", { onchange: check }, options.map(row)),
    h("footer", {}, h("small", {}, least ? `Choose ${least} to ${most}` : `Choose up to ${most}`), done),
  ];
}

function moveFocus(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll(".option, input")];
  stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
}
