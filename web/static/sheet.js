// The sheet of whoever acts, on the console and on a seat: tap a move, and then its target, here or on their card.

import { ask } from "./asking.js";
import { byId, element, onTap } from "./page.js";
import { cover } from "./taps.js";

export const [pane, sheet, move] = ["pane", "sheet", "move"].map(byId);
let opening = null; // The request for the form that was last wanted, until that is closed.

const targets = () => [...move.querySelectorAll("[data-target]")];

export function markCards() {
  const picked = targets().filter((each) => each.checked || each.dataset.shots).map((each) => each.dataset.target);
  document.body.classList.toggle("aiming", targets().length > 0);
  for (const card of byId("board").children) card.classList.toggle("aimed-at", picked.includes(card.dataset.name));
}

export function closeMove() {
  opening = null;
  move.replaceChildren();
  markCards();
}

// Unless this form only passed the turn, the focus goes to what happened, where a stray digit or Enter does nothing.
export function showResult(form) {
  const place = byId("result").firstElementChild ? byId("result") : sheet.querySelector("h2");
  if (!form?.matches(".passing")) place?.focus({ preventScroll: true });
  if (pane.getBoundingClientRect().top < document.querySelector(".masthead").offsetHeight) pane.scrollIntoView({ block: "start" });
}

// `context` gives what the server must be told besides, and `complain` shows why a form did not come.
export function setUpMoves(context, complain) {
  onTap("move", (button, key) => {
    const values = { move: [key], ...context(button) };
    const mine = (opening = ask("move", values).then((answer) => {
      if (opening !== mine) return;
      complain(answer.html ? null : answer);
      if (!answer.html) return closeMove();
      move.innerHTML = answer.html;
      (move.querySelector("input[required]") ?? byId("move-title")).focus({ preventScroll: true });
      byId("move-title").scrollIntoView({ block: "nearest" });
      markCards();
    }));
    move.dataset.key = key;
  });
}

function unpick() {
  closeMove();
  [...sheet.querySelectorAll("[data-move]")].find((button) => button.dataset.move === move.dataset.key)?.focus();
}

onTap("unpicks", unpick);
document.addEventListener("keydown", ({ key }) => key === "Escape" && opening && move.offsetHeight && !document.querySelector("dialog[open]") && unpick());

// Each tap on a target of several shots is one more of them.
onTap("target", (button, name) => {
  if (button.type !== "button") return;
  button.after(element("input", { type: "hidden", name: button.name, value: name }));
  button.dataset.shots = Number(button.dataset.shots ?? 0) + 1;
  markCards();
});
move.addEventListener("input", markCards);

// While a move is being aimed, a card stands for its target in the form, which may still be on its way.
byId("board").addEventListener("click", async (event) => {
  const name = event.target.closest("[data-name]")?.dataset.name;
  const isAiming = opening && (!move.firstElementChild || (targets().length && move.offsetHeight));
  if (name === undefined || !isAiming) return;
  event.stopPropagation();
  await opening;
  const namesakes = [...byId("board").children].filter((card) => card.dataset.name === name);
  const target = namesakes.length === 1 && targets().find((each) => each.dataset.target === name);
  if (!target) return move.querySelector(".targets")?.scrollIntoView({ block: "nearest" });
  if (target.type === "submit") cover(event);
  target.click();
});
