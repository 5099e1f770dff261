// What looks into the fight: an action's working, a sheet, and the what-if form. One that is open keeps up with it.

import { ask } from "./asking.js";
import { byId, paint, parsed } from "./page.js";
import { lookedBack } from "./rewind.js";

async function refill(element, panel, values, inner = (html) => html) {
  const ticket = (element.ticket = Symbol());
  const { html, message } = await ask(panel, values);
  if (element.ticket !== ticket) return;
  paint(element, html ? inner(html) : Object.assign(document.createElement("p"), { className: "warning", textContent: message }).outerHTML);
}

const showWorking = (details) => refill(details.querySelector(".working"), "working", { number: [details.dataset.number] });

export function refreshPanels() {
  byId("story").querySelectorAll("details[data-number][open]").forEach(showWorking);
  const sheet = document.querySelector("[data-sheet]");
  if (sheet) refill(sheet, "sheet", { name: [sheet.dataset.sheet], ...lookedBack() }, (html) => parsed(html).firstElementChild.innerHTML);
  const gauges = document.querySelector("[data-gauges]");
  if (gauges) refill(gauges, "shortcuts", { name: [gauges.dataset.gauges] }, (html) => parsed(html).querySelector("[data-gauges]").innerHTML);
}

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

byId("story").addEventListener("toggle", ({ target }) => target.matches("[data-number][open]") && showWorking(target), true);
document.addEventListener("input", ({ target }) => target.closest(".what-if") && fitWhatIf());
