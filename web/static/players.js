// The players' view. Its link may follow one fight and then another.

import { follow, showBoard } from "./live.js";
import { byId } from "./page.js";
import { showStory } from "./story.js";

const [column, board] = ["combatants", "board"].map(byId);
const SMALLEST = 0.25;
const STEPS = 5;
let fitted;

// Nobody scrolls a shared screen, so the cards shrink until all are on it. Each try is a layout, so few are made.
function fit() {
  const fits = (scale) => (board.style.setProperty("--scale", scale), column.scrollHeight <= column.clientHeight);
  const size = [board.children.length, innerWidth, innerHeight].join();
  if (size === fitted && column.scrollHeight <= column.clientHeight) return;
  fitted = size;
  if (fits(1)) return;
  let [low, high] = [SMALLEST, 1];
  for (let step = 0; step < STEPS; step++) {
    const middle = (low + high) / 2;
    [low, high] = fits(middle) ? [middle, high] : [low, middle];
  }
  fits(low);
}

follow((frame) => {
  byId("name").textContent = frame.name;
  document.title = `${frame.name} · players`;
  showBoard(frame);
  showStory(frame);
  fit();
});

addEventListener("resize", fit);
