// The slider, which shows the board and the timeline as they stood after any action of an encounter. It never rests where the cards are not.

import { ask, latest } from "./asking.js";
import { isLost, showBoard } from "./live.js";
import { byId } from "./page.js";
import { showStoryUntil } from "./story.js";

const [slider, encounter] = ["moment", "encounter"].map(byId);
const isNow = () => !encounter.value && slider.value === slider.max;
let today, listed;
let shown = null; // How many actions the cards are after, or null for now.

// What a panel is told of the moment on show.
export const lookedBack = () => (shown === null ? {} : { count: [shown] });

function show(board, count, caption) {
  shown = count;
  showBoard(board);
  byId("board").removeAttribute("aria-busy");
  byId("then").textContent = caption;
  byId("now").disabled = count === null;
  slider.setAttribute("aria-valuetext", caption || "Now");
  document.body.classList.toggle("past", count !== null);
  showStoryUntil(count === null ? undefined : Number(count));
}

function slideBack() {
  slider.value = shown ?? slider.max;
  byId("board").removeAttribute("aria-busy");
}

const showPast = latest(
  async () => ({ count: slider.value, ...(await ask("past", { count: [slider.value] })) }),
  (past) => {
    if (isNow() || past.count !== slider.value) return;
    if (past.board) return show(past, past.count, past.caption);
    backToNow();
    byId("then").textContent = "The server does not answer, so the cards cannot look back.";
  },
);

function look() {
  if (isNow()) return today && show(today, null, "");
  byId("board").setAttribute("aria-busy", true);
  showPast();
}

function span(toEnd) {
  const { from, to } = encounter.selectedOptions[0].dataset;
  Object.assign(slider, { min: from, max: to });
  if (toEnd) slider.value = to;
  look();
}

export function backToNow() {
  encounter.value = "";
  span(true);
}

export function showToday(frame) {
  const [atEnd, picked] = [slider.value === slider.max, encounter.value];
  today = frame;
  if (frame.encounters !== listed) encounter.innerHTML = listed = frame.encounters;
  encounter.value = picked;
  if (encounter.selectedIndex < 0) backToNow();
  else span(atEnd);
}

slider.addEventListener("input", look);
encounter.addEventListener("input", () => span(true));
byId("now").addEventListener("click", () => {
  backToNow();
  slider.focus();
});
document.addEventListener("line", () => {
  slider.disabled = encounter.disabled = isLost();
  if (isLost()) slideBack();
});
