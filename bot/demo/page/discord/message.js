// A message, drawn from Discord's JSON for it.
//
// A `view` says who is looking and what a press does: {people, me, now, onPress, onChoose, onCommand}.

import { h } from "../dom.js";
import { attachmentAt, drawAttachment, drawPicture } from "./files.js";
import { markdown, title } from "./markdown.js";
import { drawMenu } from "./menu.js";
import { timeWords } from "./time.js";

const PRIVATE = 1 << 6;
const LOADING = 1 << 7;
const BUTTON_STYLES = { 1: "primary", 2: "secondary", 3: "success", 4: "danger", 5: "secondary" };
const [ROW, BUTTON] = [1, 2];

export function drawMessage(message, view) {
  const inEmbeds = message.embeds.flatMap((embed) => [embed.image, embed.thumbnail]);
  const shown = inEmbeds.map((media) => attachmentAt(media?.url, message));
  const article = h(
    "article.message",
    { "data-message": message.id },
    drawAsker(message.interaction_metadata),
    drawAvatar(message.author),
    h(
      "div.message-body",
      {},
      drawHeader(message, view),
      message.flags & LOADING && h("div.thinking", {}, `${message.author.username} is thinking…`),
      message.content && h("div.text", {}, markdown(message.content, view)),
      message.attachments.filter((each) => !shown.includes(each)).map(drawAttachment),
      message.embeds.map((embed) => drawEmbed(embed, message, view)),
      message.components.map((component) => drawComponent(component, message, view)),
      message.flags & PRIVATE && h("div.only-you", {}, "Only you can see this"),
    ),
  );
  article.classList.toggle("private", Boolean(message.flags & PRIVATE));
  article.classList.toggle("pinged", message.mentions.some((user) => user.id === view.me));
  return article;
}

/** Bring a drawn message up to date, all but its controls. A new button would lose a press that is under way. */
export function redrawAroundControls(article, message, view) {
  const fresh = drawMessage(message, view);
  const aboveControls = ".message-body > :not(.row, .only-you)";
  for (const part of article.querySelectorAll(aboveControls)) part.remove();
  article.querySelector(".message-body").prepend(...fresh.querySelectorAll(aboveControls));
  article.className = fresh.className;
  return article;
}

function drawAsker(interaction) {
  if (!interaction?.name) return null;
  return h("div.asker", {}, h("b", {}, interaction.user.username), " used ", h("span", {}, `/${interaction.name}`));
}

function drawAvatar(author) {
  if (author.bot) return h("img.avatar", { src: "/page/icon.svg", alt: "" });
  return h("div.avatar", { "aria-hidden": "true" }, author.username[0]);
}

function drawHeader(message, view) {
  const sent = timeWords(Date.parse(message.timestamp) / 1000, "t", view.now);
  const when = h("small", {}, sent, message.edited_timestamp && " (edited)");
  return h("header", {}, h("b", {}, message.author.username), message.author.bot && h("span.app", {}, "APP"), when);
}

function drawEmbed(embed, message, view) {
  // In an embed, Discord names only the users whom the reader's client happens to have cached.
  const inside = { ...view, people: [] };
  const field = ({ name, value }) =>
    h("div.text", {}, h("div.field-name", {}, title(name, inside)), markdown(value, inside));
  const element = h(
    "div.embed",
    {},
    embed.thumbnail && h("div.thumbnail", {}, drawPicture(attachmentAt(embed.thumbnail.url, message))),
    embed.author && h("div.field-name", {}, embed.author.name),
    embed.title && h("h3", {}, title(embed.title, inside)),
    embed.description && h("div.text", {}, markdown(embed.description, inside)),
    embed.fields?.map(field),
    embed.image && drawPicture(attachmentAt(embed.image.url, message)),
    embed.footer && h("div.embed-footer", {}, embed.footer.text),
  );
  if (embed.color) element.style.borderLeftColor = `#${embed.color.toString(16).padStart(6, "0")}`;
  return element;
}

function drawComponent(component, message, view) {
  if (component.type === ROW) {
    return h("div.row", {}, component.components.map((each) => drawComponent(each, message, view)));
  }
  if (component.type === BUTTON) return drawButton(component, message, view);
  return drawMenu(component, view, (values) => view.onChoose(message.id, component.custom_id, values));
}

function drawButton(button, message, view) {
  const words = [button.emoji?.name, button.label].filter(Boolean).join(" ");
  const look = `button.${BUTTON_STYLES[button.style]}`;
  if (button.url) return h(`a.${look}`, { href: button.url, target: "_blank", rel: "noreferrer" }, `${words} ↗`);
  const onclick = () => view.onPress(message.id, button.custom_id);
  return h(`button.${look}`, { type: "button", "data-id": button.custom_id, disabled: button.disabled, onclick }, words);
}
