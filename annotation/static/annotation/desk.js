// Judging. Tuples are fetched ahead and verdicts are sent behind, so that a key press waits for nothing.

import "./keys.js";
import { inTurn, save, send } from "./outbox.js";

const $ = (id) => document.getElementById(id);
const { api, corpus, round, more, deck: deckSize } = $("desk").dataset;
const deck = [...$("deck").content.querySelectorAll("article")];
const done = []; // For undoing: each step's card, and its verdict once that is saved.
let card = null;
let linking = null; // The step whose verdict is given and whose gold event is being asked for.
let fetching = false;
let judged = Number($("tally").dataset.judged);
let skipped = Number($("tally").dataset.skipped);
let left = Number($("tally").dataset.left);

function show(next, panel = "answers") {
  card = next ?? null;
  if (panel !== "linking") linking = null;
  $("stage").replaceChildren(...(card ? [card] : []));
  for (const id of ["answers", "linking", "fixing"]) $(id).hidden = !card || id !== panel;
  for (const hint of card?.querySelectorAll(".nearest") ?? []) hint.hidden = panel !== "answers";
  $("end").hidden = Boolean(card) || (Boolean(more) && !$("end").dataset.reached);
  for (const words of $("end").querySelectorAll("[data-if-skipped]")) words.hidden = (words.dataset.ifSkipped === "yes") !== skipped > 0;
  for (const count of $("end").querySelectorAll(".skipped")) count.textContent = skipped.toLocaleString("en");
  $("undo").disabled = !done.length;
  const counts = { judged, left: Math.max(left, card ? 1 : 0) };
  $("tally").textContent = $("tally").dataset.wording.replace(/\{(\w+)\}/g, (_, name) => counts[name].toLocaleString("en"));
  $("progress").value = judged / (judged + left || 1);
}

function advance() {
  show(deck.shift());
  if (more && deck.length <= deckSize / 2) refill();
}

function refill() {
  if (fetching) return;
  fetching = true;
  inTurn(async () => {
    // Tuples that are answered but not yet saved count as held too, or they would be dealt again.
    const unsent = done.filter((step) => !step.saved).map((step) => step.card);
    const held = [...unsent, linking ? null : card, ...deck].filter(Boolean).map((one) => ["held", one.dataset.id]);
    const fetched = document.createElement("template");
    fetched.innerHTML = await send("POST", more, new URLSearchParams(held)).finally(() => (fetching = false));
    const known = new Set([card, ...deck].map((one) => one?.dataset.id));
    deck.push(...[...fetched.content.querySelectorAll("article")].filter((one) => !known.has(one.dataset.id)));
    if (card) return;
    const end = fetched.content.querySelector(".empty");
    if (!end) return advance();
    $("end").replaceChildren(end);
    $("end").dataset.reached = "yes";
    left = Number(end.dataset.left);
    show(null);
  });
}

function step(label, counts, task) {
  const taken = { card, counts, name: crypto.getRandomValues(new Uint32Array(3)).join("-") };
  done.push(taken);
  judged += taken.counts;
  skipped += !taken.counts;
  left--;
  $("last").textContent = `${label}: ${card.dataset.title}`;
  save(async () => {
    await task(taken);
    taken.saved = true;
  }, () => done.includes(taken) && takeBack(taken));
  return taken;
}

function takeBack(taken) {
  done.splice(done.indexOf(taken), 1);
  judged -= taken.counts;
  skipped -= !taken.counts;
  left++;
  delete $("end").dataset.reached;
  const again = deck.findIndex((one) => one.dataset.id === taken.card.dataset.id);
  if (again >= 0) deck.splice(again, 1);
  if (card && card !== taken.card) deck.unshift(card);
  $("last").textContent = `${$("last").dataset.undone}: ${taken.card.dataset.title}`;
  show(taken.card);
}

function judge(label, judgment, gold) {
  const { id, disputed, negated } = card.dataset;
  const taken = step(label, true, async (taken) => {
    const named = { ...judgment, step: taken.name };
    taken.verdict = await (disputed
      ? send("POST", `${api}verdicts/${id}/settlement/`, named)
      : send("POST", `${api}corpora/${corpus}/verdicts/`, { event: id, ...named }));
    if (linking === taken) offer(taken.verdict.suggestions);
  });
  if (negated || (judgment.answer === "wrong" && !judgment.correction)) return advance();
  linking = taken;
  if (gold) return link(() => gold);
  offer(null);
  show(card, "linking");
}

// The suggestions come with the saved verdict: they are then up to date, and cannot sway it.
function offer(suggestions) {
  const likely = suggestions?.[0]?.likely;
  $("suggestions").querySelectorAll("button").forEach((button, place) => {
    const suggestion = suggestions?.[place];
    button.hidden = Boolean(suggestions) && !suggestion;
    button.classList.toggle("awaited", !suggestions);
    button.classList.toggle("primary", Boolean(likely) && place === 0);
    button.querySelector("span").textContent = suggestion ? [suggestion.title, ...suggestion.dates.slice(0, 1)].join(" · ") : "";
  });
  $("new-gold").classList.toggle("primary", Boolean(suggestions) && !likely);
}

// `choose` is given the suggestions, which may not have come yet, and names a gold event, "new", or null for none.
function link(choose) {
  const taken = linking;
  save(async () => {
    const gold = taken.verdict && choose(taken.verdict.suggestions);
    if (gold === undefined || gold === taken.verdict.gold) return;
    const address = `${api}verdicts/${taken.verdict.id}/gold/`;
    await (gold === "new" ? send("POST", address) : send("PUT", address, { gold }));
  });
  advance();
}

function undo() {
  const taken = done.at(-1);
  takeBack(taken);
  save(async () => {
    if (!taken.counts && round) await send("DELETE", `${api}rounds/${round}/skips/${taken.card.dataset.id}/`);
    if (!taken.verdict) return;
    await send("POST", `${api}verdicts/${taken.verdict.id}/undo/`, { step: taken.name }).catch((error) => {
      if (error.status !== 404) throw error;
    });
  });
}

function chooseSlot({ value: slot, dataset: { name, label } }) {
  const input = $("correction");
  $("fix").hidden = false;
  Object.assign($("fix").dataset, { slot, label });
  $("fix-slot").textContent = name;
  input.type = slot === "date" ? "date" : "text";
  input.value = input.dataset.was = card.querySelector(`[data-slot=${slot}]`).dataset.value;
  input.focus();
  input.select();
}

const actions = {
  answer: ({ value, dataset }) => judge(dataset.label, { answer: value }, dataset.gold),
  skip() {
    step($("last").dataset.skipped, false, ({ card }) => round && send("POST", `${api}rounds/${round}/skips/`, { event: card.dataset.id }));
    advance();
  },
  undo,
  fix() {
    $("fix").hidden = true;
    show(card, "fixing");
  },
  slot: chooseSlot,
  cancel: () => show(card),
  suggested: ({ value }) => link((suggestions) => suggestions[value]?.gold),
  likeliest: () => link(([first]) => (first?.likely ? first.gold : "new")),
  create: () => link(() => "new"),
  unlinked: () => link(() => null),
};

$("desk").addEventListener("click", (event) => {
  const button = event.target.closest("[data-do]");
  // The second click of a double click would otherwise fall on the next tuple.
  if (!button || event.detail > 1) return;
  button.blur();
  actions[button.dataset.do](button);
});

$("fix").addEventListener("submit", (event) => {
  event.preventDefault();
  const { slot, label } = $("fix").dataset;
  const { value, dataset } = $("correction");
  document.activeElement.blur();
  const correction = value === dataset.was ? "" : value.trim();
  judge(label, { answer: slot === "keywords" ? "keywords" : "wrong", wrong_slot: slot, correction });
});

advance();
