// Discord's Markdown, which is not CommonMark: line breaks are kept, __ underlines, and -# is small print.

import { h } from "../dom.js";
import { timeWords } from "./time.js";

// Each rule is a pattern and what draws its match. The first that matches wins.
const styled = (tag) => (match, view, rules) => h(tag, {}, parse(match[1], view, rules));

const STYLES = [
  [/\\([^0-9A-Za-z\s])/uy, (match) => match[1]],
  [/```(?:[\w+-]+\n)?\n*([^]+?)\n*```\n?/y, (match) => h("pre", {}, match[1])],
  [/(``?)([^]*?[^`])\1(?!`)/y, (match) => h("code", {}, match[2])],
  [/\*\*((?:\\[^]|[^\\])+?)\*\*(?!\*)/y, styled("strong")],
  [/__((?:\\[^]|[^\\])+?)__(?!_)/y, styled("u")],
  [/\*(?=\S)((?:\*\*|\\[^]|[^*\\])+?)(?<=\S)\*(?!\*)/y, styled("em")],
  [/\b_((?:__|\\[^]|[^\\_])+?)_\b/y, styled("em")],
  [/~~([^]+?)~~/y, styled("s")],
  [/\|\|([^]+?)\|\|/y, (match, view, rules) => h("span.spoiler", { tabindex: 0 }, parse(match[1], view, rules))],
  [/<t:(-?\d{1,12})(?::([tTdDfFsSR]))?>/y, timestamp],
];
const INLINE = [
  ...STYLES,
  [/<@!?(\d+)>/y, userMention],
  [/<\/([-\w ]+):\d+>/y, commandMention],
  [/\[([^[\]\n]+)\]\(<?(https?:\/\/[^\s)>]+)>?\)/y, (match, view) => link(match[2], title(match[1], view))],
  [/<(https?:\/\/[^\s>]+)>/y, (match) => link(match[1], match[1])],
  [/https?:\/\/[^\s<]+[^\s<.,:;"')\]]/y, (match) => link(match[0], match[0])],
];
const ALL = [
  [/^(#{1,3}) +(.+)\n?/my, (match, view) => h(`div.heading-${match[1].length}`, {}, inline(match[2], view))],
  [/^-# +(.+)\n?/my, (match, view) => h("div.subtext", {}, inline(match[1], view))],
  [/^>>> ([^]*)/my, (match, view) => h("blockquote", {}, markdown(match[1], view))],
  [/(?:^> .*\n?)+/my, (match, view) => h("blockquote", {}, markdown(match[0].replace(/^> /gm, ""), view))],
  [/(?:^ *(?:[-*]|\d+\.) +.+\n?)+/my, list],
  ...INLINE,
];

/** Draw a message's content or an embed's description. */
export const markdown = (text, view) => parse(text.trim(), view, ALL);
/** Draw an embed's title or a field's name, which have styles but no links, mentions or blocks. */
export const title = (text, view) => parse(text, view, STYLES);
const inline = (text, view) => parse(text, view, INLINE);

function parse(text, view, rules) {
  const nodes = [];
  for (let at = 0; at < text.length; ) {
    const [node, length] = nextNode(text, at, view, rules);
    if (typeof node === "string" && typeof nodes.at(-1) === "string") nodes.push(nodes.pop() + node);
    else nodes.push(node);
    at += length;
  }
  return nodes;
}

function nextNode(text, at, view, rules) {
  for (const [pattern, draw] of rules) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) return [draw(match, view, rules === STYLES ? STYLES : INLINE), match[0].length];
  }
  return [text[at], 1];
}

function list(match, view) {
  const items = [...match[0].matchAll(/^( *)(?:[-*]|(\d+)\.) +(.+)/gm)];
  const start = items[0][2];
  const draw = ([, indent, , text]) => h(indent ? "li.nested" : "li", {}, inline(text, view));
  return h(start ? "ol" : "ul", { start }, items.map(draw));
}

function link(href, content) {
  return h("a", { href, target: "_blank", rel: "noreferrer" }, content);
}

function timestamp([, seconds, style = "f"], view) {
  return h("time", { "data-seconds": seconds, "data-style": style }, timeWords(Number(seconds), style, view.now));
}

function userMention([raw, id], view) {
  const person = view.people.find((each) => each.id === id);
  return h("span.mention", {}, person ? `@${person.name}` : raw);
}

function commandMention([, name], view) {
  const attributes = { type: "button", "data-command": name, onclick: () => view.onCommand(name) };
  return h("button.mention", attributes, `/${name}`);
}
