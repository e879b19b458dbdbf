// Writing gold: selected text goes into a slot with one key, and ticked posts stay when the search changes.

import { isComposing } from "./keys.js";

const form = document.getElementById("gold");

function addTo(field, text) {
  const phrases = field.value.split(/[;；]/).map((phrase) => phrase.trim());
  field.value = [...new Set([...phrases, text])].filter(Boolean).join("; ");
}

function take(field) {
  const selection = getSelection();
  const source = selection.anchorNode?.parentElement?.closest("[data-source]");
  const text = selection.toString().trim();
  if (!source || !text) return field.focus();
  addTo(field, text);
  const choice = source.closest("li").querySelector("input");
  // A subject may stand in an earlier sentence, so it is the trigger that says which sentence is meant.
  const decides = choice?.type === "checkbox" || field.name === "triggers" || !form.elements.sentence?.value;
  selection.removeAllRanges();
  if (choice && !choice.checked && decides) choice.click();
}

// The fields are text areas only so that long lists can be seen whole.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("textarea") || isComposing(event)) return;
  event.preventDefault();
  form.requestSubmit();
});

// Pressing a button would otherwise clear the selection that it is meant to take.
document.addEventListener("mousedown", (event) => event.target.closest("[data-take]") && event.preventDefault());

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-take]");
  if (button) take(form.elements[button.dataset.take]);
});

document.addEventListener("change", ({ target }) => {
  if (target.name !== "add" || !target.closest("#found")) return;
  const picked = document.getElementById("picked");
  picked.querySelector(`[name=add][value="${target.value}"]`)?.closest("li").remove();
  if (target.checked) picked.append(target.closest("li").cloneNode(true));
  if (target.checked && !form.elements.dates.value) form.elements.dates.value = target.dataset.day;
});
