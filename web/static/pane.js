// Whose sheet the console shows: that of whoever has the turn, unless the GM has picked someone to act out of turn, or
// an earlier moment to put in a forgotten action.

import { tell } from "./alerts.js";
import { ask, latest } from "./asking.js";
import { close } from "./dialog.js";
import { onTap, paint } from "./page.js";
import { closeMove, pane, sheet } from "./sheet.js";

let who = "";
let before = "";
let today = {};

// What every request for an action is told.
export const inserting = () => (before ? { before: [before] } : {});

const fetchPane = latest(
  () => (who || before ? ask("pane", { who: [who], ...inserting() }) : { html: today.pane }),
  (answer) => {
    sheet.inert = false;
    if (answer.html) return paint(sheet, answer.html);
    tell(answer);
    look("", "");
  },
);

function look(actor, number) {
  [who, before] = [actor, number];
  sheet.inert = true;
  document.body.classList.toggle("inserting", Boolean(before));
  closeMove();
  fetchPane();
}

export const backToTheTurn = () => (who || before) && look("", "");

// Whatever was ticked or typed for one combatant goes with their turn.
export function showPane(frame) {
  const turned = frame.turn !== today.turn && !before;
  today = frame;
  if (turned) {
    who = "";
    closeMove();
    sheet.querySelector("#more")?.removeAttribute("open");
  }
  if (who || before) fetchPane();
  else paint(sheet, frame.pane);
}

function turnTo(actor, number) {
  close();
  look(actor, number);
  pane.scrollIntoView({ block: "start" });
}

onTap("acts", (_, name) => turnTo(name, before));
onTap("inserts", (_, number) => turnTo("", number));
