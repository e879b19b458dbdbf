// Behaviour asked for by data attributes, since the content security policy forbids inline handlers.
// The scripts' words come in data attributes too, so that the templates translate them.

// An input method is putting text together, and the key is its own. Safari tells of the key that ends this by 229 alone.
function isComposing(event) {
  return event.isComposing || (event.keyCode === 229 && isTyping(event));
}

function isTyping({ target }) {
  return target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
}

// The key in lower case, as it would be without an input method. One makes it full-width, or another sign, or `Process`.
function keyOf(event) {
  const key = (event.key ?? "").normalize("NFKC").toLowerCase();
  if (key === " ") return "space";
  if (!/^process$|^unidentified$|[^ -~]/.test(key)) return key;
  const place = event.code.replace(/^(Key|Digit|Numpad)/, "").toLowerCase();
  return place === "slash" ? "/" : place;
}

let toastTimer;
function toast(message) {
  const box = document.getElementById("toast");
  box.textContent = message;
  box.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), 8000);
}

document.addEventListener("htmx:responseError", ({ detail: { xhr, elt } }) => {
  // What a page keeps asking about has been deleted, or may no longer be seen. The page as it is now says so.
  if ([403, 404].includes(xhr.status) && elt.matches("[hx-trigger^=every]")) return location.reload();
  const isJson = xhr.getResponseHeader("Content-Type") === "application/json";
  const { failed } = document.getElementById("toast").dataset;
  toast(isJson ? JSON.parse(xhr.responseText).error.message : failed.replace("{number}", xhr.status));
});
document.addEventListener("htmx:sendError", () => toast(document.getElementById("toast").dataset.unreachable));

const sent = new WeakMap();
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented) return;
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  const doubleClick = form.getAttribute("method") === "post" && event.timeStamp - sent.get(form) < 1000;
  if (doubleClick || (question && !confirm(question))) event.preventDefault();
  else sent.set(form, event.timeStamp);
});

// A browser cannot point at a wrong value that is folded away, and would then do nothing at all.
document.addEventListener("invalid", ({ target }) => {
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}, true);

// Keeps addresses short enough to read and share.
document.addEventListener("formdata", ({ target, formData }) => {
  if (!target.matches(".filters")) return;
  for (const [name, value] of [...formData]) if (value === "") formData.delete(name);
}, true);

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-autosubmit] :is(select, [type=checkbox], [type=radio])")) target.form.requestSubmit();
});

document.addEventListener("click", async ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target) || target.closest("a")) menu.open = false;
  }
  if (target.matches("[data-back]")) history.back();
  if (target.matches("[data-print]")) print();
  if (target.matches("[data-copy]")) {
    const source = document.querySelector(target.dataset.copy);
    getSelection().selectAllChildren(source);
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(source.textContent);
    target.textContent = target.dataset.copied;
  }
});

document.addEventListener("keydown", (event) => {
  if (isComposing(event)) {
    // Safari has ended the composition by now, and would take this Enter as the one that sends the form.
    if (event.key === "Enter" && !event.isComposing) event.preventDefault();
    return;
  }
  const menu = document.querySelector(".menu[open]");
  if (keyOf(event) === "escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
  const search = document.querySelector("input[type=search]");
  if (keyOf(event) === "/" && search && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    search.focus();
  }
});

// A secret comes in the answer to a form. This makes a reload fetch the page, and not send the form again.
if (document.getElementById("secret")) history.replaceState(null, "", location.href);

document.querySelector(".masthead [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
