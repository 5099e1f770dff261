// What looks into the fight: an action's working, which keeps up with it while open, and the what-if form.

import { ask } from "./asking.js";
import { byId, paintAnswer } from "./page.js";

async function showWorking(details) {
  const place = details.querySelector(".working");
  const ticket = (place.ticket = Symbol());
  const answer = await ask("working", { number: [details.dataset.number] });
  if (place.ticket === ticket) paintAnswer(place, answer);
}

export const refreshWorkings = () => byId("story").querySelectorAll("details[data-number][open]").forEach(showWorking);

// A ruling that takes any number or dice gets its value from a box of its own.
function fitWhatIf() {
  const option = byId("instead").selectedOptions[0];
  const { about, takes, lead } = option.dataset;
  byId("about").textContent = about;
  byId("since").disabled = "whole" in option.dataset;
  byId("amount").disabled = byId("amount").parentElement.hidden = !takes;
  byId("amount").placeholder = takes ?? "";
  if (takes) option.value = lead + byId("amount").value;
}

// An action at the foot of the timeline would open with its buttons out of sight.
async function unfold(details) {
  await showWorking(details);
  details.querySelector(".tools")?.scrollIntoView({ block: "nearest" });
}

byId("story").addEventListener("toggle", ({ target }) => target.matches("[data-number][open]") && unfold(target), true);
document.addEventListener("input", ({ target }) => target.closest(".what-if") && fitWhatIf());
