// A player's seat: their card, the story, and whatever the table waits for from them.

import { ask, valuesOf } from "./asking.js";
import { blame } from "./fields.js";
import { follow, showBoard } from "./live.js";
import { byId, paint } from "./page.js";
import { showStory } from "./story.js";
import { isRepeat } from "./taps.js";

const [call, calling, refusal, ownDice] = ["call", "calling", "refusal", "own-dice"].map(byId);
const TITLES = { turn: "Your turn! ", asked: "Your answer! " };
const LOST = "The server did not answer. See whether it happened, and if not, send it again.";
let shown = {};
let target; // The last that was picked, since it is most often the next.
let sent = false;

function showCall(frame) {
  const waited = ["asked", "waiting"].includes(shown.mood) && ["turn", "idle"].includes(frame.mood);
  refusal.textContent = waited && frame.version === shown.version ? "That was called off, and nothing was recorded." : "";
  call.dataset.mood = frame.mood;
  const hadFocus = calling.contains(document.activeElement);
  paint(calling, frame.call);
  for (const chip of calling.querySelectorAll("[name=target]")) if (chip.value === target) chip.checked = true;
  if (hadFocus) calling.querySelector("[name=face], :checked")?.focus({ preventScroll: true });
  if (frame.mood in TITLES && shown.call) {
    scrollTo(0, 0);
    if (!sent && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  }
  sent = false;
}

follow((frame) => {
  byId("name").textContent = frame.name;
  document.title = `${TITLES[frame.mood] ?? ""}${frame.name} · seat`;
  paint(byId("card"), frame.card);
  paint(byId("sheet"), frame.sheet);
  showBoard(frame);
  showStory(frame);
  if (frame.call !== shown.call) showCall(frame);
  else if (frame.version !== shown.version) refusal.textContent = "";
  if (frame.rolls !== shown.rolls) ownDice.checked = Boolean(frame.rolls);
  shown = frame;
});

calling.addEventListener("input", ({ target: control }) => {
  refusal.textContent = "";
  if (control.name === "target") target = control.value;
  if (control.name === "move") for (const form of calling.querySelectorAll("[data-move]")) form.hidden = form.dataset.move !== control.value;
});

calling.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  event.preventDefault();
  if (isRepeat(form, submitter) || call.ariaBusy === "true") return;
  refusal.textContent = "";
  sent = call.ariaBusy = true;
  const { kind, message, field } = await ask("do", { ...valuesOf(form, submitter), version: [shown.version] });
  call.ariaBusy = false;
  if (kind === "done" || (kind === "lost" && !form.isConnected)) return;
  sent = false;
  refusal.textContent = kind === "lost" ? LOST : message;
  if (field && form.isConnected) blame(form, field);
  refusal.scrollIntoView({ block: "nearest" });
});

ownDice.addEventListener("change", async () => {
  const { kind, message } = await ask("do", { "own-dice": ownDice.checked ? ["on"] : [] });
  if (kind === "done") return;
  ownDice.checked = Boolean(shown.rolls);
  refusal.textContent = kind === "lost" ? LOST : message;
});
