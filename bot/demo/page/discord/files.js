// Attachments. The page asks only its own server for them, whatever host their addresses name.

import { h } from "../dom.js";

const pathOf = (url) => url.replace(/^https?:\/\/[^/]+\/+/, "/");

/** Return the attachment that an embed or a component refers to, by name or by address. */
export function attachmentAt(url, message) {
  return message.attachments.find((each) => [each.url, `attachment://${each.filename}`].includes(url));
}

export function drawPicture(attachment) {
  if (!attachment) return null;
  const address = pathOf(attachment.url);
  const picture = h("img", { src: address, alt: attachment.description ?? attachment.filename });
  return h("a.picture", { href: address, target: "_blank" }, picture);
}

export function drawAttachment(attachment) {
  if (attachment.content_type === "image/png") return drawPicture(attachment);
  const size = attachment.size < 1024 ? `${attachment.size} bytes` : `${(attachment.size / 1024).toFixed(1)} KB`;
  const attributes = { href: pathOf(attachment.url), download: attachment.filename };
  return h("a.file", attributes, attachment.filename, h("small", {}, size));
}
