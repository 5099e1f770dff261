// The slider, which shows the board as it stood after any action.

import { ask, latest } from "./asking.js";
import { byId, showBoard } from "./live.js";

const slider = byId("moment");
const isNow = () => slider.value === slider.max;
let today;

function show(board, caption) {
  const focused = byId("board").contains(document.activeElement) && document.activeElement.value;
  showBoard(board);
  [...byId("board").querySelectorAll("button")].find((button) => button.value === focused)?.focus();
  byId("then").textContent = caption;
  byId("now").disabled = !caption;
  slider.setAttribute("aria-valuetext", caption || "Now");
  document.body.classList.toggle("past", Boolean(caption));
  for (const passage of byId("story").children) {
    passage.classList.toggle("to-come", Number(passage.dataset.place) >= slider.valueAsNumber);
  }
}

const showPast = latest(
  () => ask("past", { count: [slider.value] }),
  (past) => past.board && !isNow() && show(past, past.caption),
);

const look = () => (isNow() ? show(today, "") : showPast());

export function backToNow() {
  slider.value = slider.max;
  look();
}

export function showToday(frame) {
  const wasNow = isNow();
  today = frame;
  slider.max = frame.length;
  if (wasNow) slider.value = slider.max;
  look();
}

slider.addEventListener("input", look);
byId("now").addEventListener("click", () => {
  backToNow();
  slider.focus();
});
