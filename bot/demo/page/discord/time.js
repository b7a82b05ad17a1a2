// Discord's <t:SECONDS:STYLE>, in the browser's own zone and language.

const STYLES = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};
const UNITS = { year: 31_536_000, month: 2_592_000, day: 86_400, hour: 3600, minute: 60 };
const RELATIVE = new Intl.RelativeTimeFormat("en");

/** Word a moment. It and `now` are in seconds, since the simulated clock is not the browser's. */
export function timeWords(seconds, style, now) {
  if (style !== "R") return new Date(seconds * 1000).toLocaleString(undefined, STYLES[style]);
  const ahead = seconds - now;
  const [unit, size] = Object.entries(UNITS).find(([, size]) => Math.abs(ahead) >= size) ?? ["second", 1];
  return RELATIVE.format(Math.round(ahead / size), unit);
}

/** Bring each "in 3 hours" up to date. */
export function refreshTimes(root, now) {
  for (const time of root.querySelectorAll("time[data-style=R]")) {
    time.textContent = timeWords(Number(time.dataset.seconds), "R", now);
  }
}
