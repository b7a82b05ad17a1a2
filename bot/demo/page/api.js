// The page's side of bot/demo/server.py.

const LARGEST_FILE = 10 * 2 ** 20; // Discord's limit
const ENDED = "The demo has ended. Run it again to play on.";

async function ask(path, options) {
  const response = await fetch(path, options).catch(() => Promise.reject(new Error(ENDED)));
  if (!response.ok) throw new Error(`The demo could not do that (${response.statusText}).`);
  return response.json();
}

export const fetchState = (seen) => ask(`/state?seen=${seen}`);
export const fetchSuggestions = (line) => ask("/suggestions", { method: "POST", body: line }).catch(() => []);

/** Do one of the visitor's actions. The answer has a `reply`'s id, a `form` or a `problem`. */
export async function post(action, details) {
  try {
    return await ask(`/do/${action}`, { method: "POST", body: JSON.stringify(await withFilesRead(details)) });
  } catch (error) {
    return { problem: error.message };
  }
}

async function withFilesRead(value) {
  if (value instanceof File) return { filename: value.name, base64: await base64(value) };
  if (Array.isArray(value)) return Promise.all(value.map(withFilesRead));
  if (value?.constructor !== Object) return value;
  const entries = Object.entries(value).map(async ([name, each]) => [name, await withFilesRead(each)]);
  return Object.fromEntries(await Promise.all(entries));
}

function base64(file) {
  if (file.size > LARGEST_FILE) throw new Error("Discord takes files of at most 10 MB.");
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
