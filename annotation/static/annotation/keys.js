// A key presses the visible button whose `data-key` names it, unless the user is typing.
// `isComposing`, `isTyping` and `keyOf` are in site.js.

document.addEventListener("keydown", (event) => {
  if (isComposing(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = keyOf(event);
  if (isTyping(event) && key !== "escape") return;
  if (["enter", "space"].includes(key) && event.target.matches("a, button, summary, input")) return;
  const button = [...document.querySelectorAll("[data-key]")].find(
    (one) => one.dataset.key.split(" ").includes(key) && !one.disabled && !one.closest("[hidden]"),
  );
  if (!button) return;
  event.preventDefault();
  if (!event.repeat) button.click();
});
