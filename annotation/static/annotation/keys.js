// A key presses the visible button whose `data-key` names it, unless the user is typing.

// 229 is how Safari reports the key that ends a Chinese composition.
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const typing = target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  if (isComposing(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  if (typing && event.key !== "Escape") return;
  const key = event.key === " " ? "space" : event.key.toLowerCase();
  if (["enter", "space"].includes(key) && target.matches("a, button, summary, input")) return;
  const button = [...document.querySelectorAll("[data-key]")].find(
    (one) => one.dataset.key.split(" ").includes(key) && !one.disabled && !one.closest("[hidden]"),
  );
  if (!button) return;
  event.preventDefault();
  if (!event.repeat) button.click();
});
