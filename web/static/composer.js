// The action form. The server makes it; this keeps it fitted to the fight without losing what was typed.

import { ask, latest, valuesOf } from "./asking.js";
import { byId, parsed } from "./live.js";

export const composer = byId("composer");
const fields = byId("fields");
const chosen = new Set(); // The names of the controls that the GM has set. The server guesses the rest.
let afresh = true;

const showOdds = latest(
  () => (byId("odds") ? ask("odds", valuesOf(composer)) : {}),
  ({ html }) => byId("odds")?.replaceChildren(parsed(html ?? "")),
);

const fit = latest(
  () => {
    const values = Object.entries(valuesOf(composer)).filter(([name]) => name === "verb" || chosen.has(name));
    return ask("form", Object.fromEntries(values));
  },
  ({ html }) => {
    if (html === undefined) return;
    const form = parsed(html);
    if (afresh) replace(form);
    else refit(form);
    afresh = false;
    fields.inert = false;
    fields.ariaBusy = false;
    showOdds();
  },
);

function replace(form) {
  const focused = [...fields.querySelectorAll("input, select, button")].indexOf(document.activeElement);
  fields.replaceChildren(form);
  if (focused >= 0) fields.querySelectorAll("input, select, button")[focused]?.focus({ preventScroll: true });
}

// Only lists of choices depend on the fight, so only they are touched.
function refit(form) {
  for (const select of fields.querySelectorAll("select")) {
    const fitted = form.getElementById(select.id);
    if (!fitted) continue;
    const value = chosen.has(select.name) ? select.value : fitted.value;
    if (select.innerHTML !== fitted.innerHTML) select.replaceChildren(...fitted.children);
    select.value = value;
  }
  const [ticks, fitted] = [fields, form].map((root) => root.querySelector(".ticks"));
  if (ticks && fitted && ticks.textContent !== fitted.textContent) ticks.replaceWith(fitted);
}

export function clearComposer() {
  chosen.clear();
  delete composer.dataset.head;
  composer.querySelector(".alert").textContent = "";
  afresh = fields.ariaBusy = true;
  fit();
}

// A form that has been begun keeps its guesses: its actor must not change under the GM's hand.
export function refitComposer() {
  if (chosen.size) fields.querySelectorAll("select").forEach((select) => chosen.add(select.name));
  fit();
}

composer.addEventListener("input", ({ target }) => {
  if (target.name === "verb") {
    fields.inert = true;
    return clearComposer();
  }
  chosen.add(target.name);
  if (target.name === "who") chosen.delete("weapon");
  if (afresh || target.matches("select")) fit();
  else showOdds();
});
