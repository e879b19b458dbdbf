// Writing gold: selected text goes into a slot with one key, and ticks stay when a list of posts is turned or searched.

import "./keys.js";

const form = document.getElementById("gold");

function addTo(field, text) {
  const phrases = field.value.split(/[;；]/).map((phrase) => phrase.trim());
  if (!phrases.includes(text)) field.value = [field.value.replace(/[;；\s]+$/, ""), text].filter(Boolean).join("; ");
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

// The form has its own copy of every tick: a picked post to add, or a hidden field for one to drop.
const copyOf = (box) => form.querySelector(`[name=${box.name}][value="${box.value}"]`);
const listed = () => document.querySelectorAll(":is(#found, #supporters) [type=checkbox]");

function showTicks() {
  for (const box of listed()) box.checked = Boolean(copyOf(box)?.matches(":checked, [type=hidden]"));
}

function copyTick(box) {
  if (box.name === "drop") {
    copyOf(box)?.remove();
    if (box.checked) form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "drop", value: box.value }));
    return;
  }
  copyOf(box)?.closest("li").remove();
  if (!box.checked) return;
  document.getElementById("picked").append(box.closest("li").cloneNode(true));
  form.elements.dates.value ||= box.dataset.day;
}

document.addEventListener("change", ({ target }) => {
  if ([...listed()].includes(target)) copyTick(target);
  else if (target.name === "add") showTicks();
});
document.addEventListener("htmx:afterSwap", showTicks);
