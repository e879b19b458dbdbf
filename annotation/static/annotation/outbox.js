// Requests leave one at a time, in the order of the key presses, and are repeated until the site answers.
// Every one of them is safe to repeat.

const token = JSON.parse(document.body.getAttribute("hx-headers"));
const status = document.getElementById("saving");
const words = status.dataset;
let last = Promise.resolve();
let unsaved = 0;

function say(text, tone) {
  status.textContent = text;
  status.className = `badge ${tone}`;
  status.hidden = false;
}

export async function send(method, address, body) {
  const isJson = body && !(body instanceof URLSearchParams);
  const headers = { ...token, "HX-Request": "true", ...(isJson && { "Content-Type": "application/json" }) };
  for (let pause = 250; ; pause = Math.min(2 * pause, 4000)) {
    let response, text;
    try {
      response = await fetch(address, { method, headers, body: isJson ? JSON.stringify(body) : body });
      text = await response.text();
    } catch {
      response = null;
    }
    if (response && response.status < 500) {
      const answer = response.headers.get("Content-Type") === "application/json" ? JSON.parse(text) : text;
      if (response.status === 401 || response.headers.has("HX-Refresh")) throw new Error(words.loggedOut);
      if (response.ok) return answer;
      throw Object.assign(new Error(answer.error?.message ?? words.failed.replace("{number}", response.status)), { status: response.status });
    }
    if (unsaved) say(words.waiting, "error");
    await new Promise((resume) => setTimeout(resume, pause));
  }
}

export function inTurn(task) {
  last = last.then(task).catch((error) => toast(error.message));
}

export function save(task, undoLocally = () => {}) {
  if (!unsaved++) say(words.saving, "");
  inTurn(async () => {
    try {
      await task();
      if (unsaved === 1) say(words.saved, "success");
    } catch (error) {
      say(words.unsaved, "error");
      undoLocally();
      throw error;
    } finally {
      unsaved--;
    }
  });
}

addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
