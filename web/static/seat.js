// A player's seat: their card, the story, and whatever the table waits for from them.

import { ask, valuesOf } from "./asking.js";
import { blame } from "./fields.js";
import "./focus.js";
import { follow, showBoard } from "./live.js";
import { byId, paint, present } from "./page.js";
import { closeMove, markCards, move, pane, setUpMoves, sheet, showResult } from "./sheet.js";
import { showStory } from "./story.js";
import { isRepeat } from "./taps.js";

const [asked, refusal, ownDice] = ["asked", "refusal", "own-dice"].map(byId);
const TITLES = { turn: "Your turn! ", asked: "Your answer! " };
const LOST = "The server did not answer. See whether it happened, and if not, send it again.";
const CALLED_OFF = "That was called off, and nothing was recorded.";
const PATIENCE = 6_000;
let shown = {};
let sent = null; // The last request, until the table has moved on from it.

// A move's form, and a refusal, stay for as long as the table waits for the same thing.
function showCall(frame) {
  const isNew = frame.mood !== shown.mood || (frame.mood === "asked" && frame.call !== shown.call);
  const waited = ["asked turn", "asked idle", "waiting turn"].includes(`${shown.mood} ${frame.mood}`);
  if (refusal.textContent === CALLED_OFF && frame.version !== shown.version) refusal.textContent = "";
  pane.dataset.mood = frame.mood;
  paint(sheet, frame.mood === "asked" ? "" : frame.call);
  if (!isNew) return;
  closeMove();
  if (waited && frame.version === shown.version) refusal.textContent = CALLED_OFF;
  else if (frame.mood in TITLES) refusal.textContent = "";
  if (frame.mood in TITLES && shown.call) {
    scrollTo(0, 0);
    if (!sent && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  }
  if (frame.mood === "asked") present(asked, frame.call);
  else asked.replaceChildren();
}

function complain(trouble) {
  refusal.textContent = !trouble ? "" : trouble.kind === "lost" ? LOST : trouble.message;
  if (trouble) refusal.scrollIntoView({ block: "nearest" });
}

follow((frame) => {
  byId("name").textContent = frame.name;
  document.title = `${TITLES[frame.mood] ?? ""}${frame.name} · seat`;
  for (const part of ["card", "block", "result"]) paint(byId(part), frame[part]);
  showBoard(frame);
  showStory(frame);
  showCall(frame);
  markCards();
  byId("dice").hidden = frame.dice !== "engine";
  if (frame.rolls !== shown.rolls) ownDice.checked = Boolean(frame.rolls);
  if (frame.mood !== shown.mood || frame.version !== shown.version) sent = null;
  shown = frame;
});

setUpMoves(() => ({}), complain);

// A request that hangs locks nothing. If another overtakes it, its version or its question is gone, and it is refused.
pane.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  event.preventDefault();
  if (isRepeat(form, submitter)) return;
  const { by, ...values } = valuesOf(form, submitter);
  if (by) delete values.face;
  complain(null);
  const mine = (sent = pane.request = ask("do", { ...values, version: [shown.version] }, PATIENCE));
  const answer = await mine;
  if (answer.kind === "done") {
    if (move.contains(form)) closeMove();
    return asked.children.length || showResult(form);
  }
  if (pane.request !== mine || (answer.kind === "lost" && !form.isConnected)) return;
  complain(answer);
  if (form.isConnected) blame(form, answer.field);
});

ownDice.addEventListener("change", async () => {
  const answer = await ask("do", { "own-dice": ownDice.checked ? ["on"] : [] }, PATIENCE);
  if (answer.kind === "done") return;
  ownDice.checked = Boolean(shown.rolls);
  complain(answer);
});
