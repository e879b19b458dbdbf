// Behaviour asked for by data attributes, since the content security policy forbids inline handlers.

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
  toast(isJson ? JSON.parse(xhr.responseText).error.message : `The site answered with error ${xhr.status}.`);
});
document.addEventListener("htmx:sendError", () => toast("The site cannot be reached. Is it still running?"));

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
    target.textContent = "Copied";
  }
});

document.addEventListener("keydown", (event) => {
  const menu = document.querySelector(".menu[open]");
  if (event.key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
  const search = document.querySelector("input[type=search]");
  if (event.key === "/" && search && !event.target.matches("input, textarea, select")) {
    event.preventDefault();
    search.focus();
  }
});

// A secret comes in the answer to a form. This makes a reload fetch the page, and not send the form again.
if (document.getElementById("secret")) history.replaceState(null, "", location.href);

document.querySelector(".masthead [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
