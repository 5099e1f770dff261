// The action form. The server makes it; this keeps it fitted to the fight without losing what was typed.

import { complain } from "./alerts.js";
import { ask, latest, valuesOf } from "./asking.js";
import { morph } from "./fields.js";
import { byId, parsed } from "./page.js";

export const composer = byId("composer");
const [fields, before] = ["fields", "before"].map(byId);
const GUESSED = ["who", "target"];
const RETRY = 1_000;
const chosen = new Set(); // The names of the controls that the GM has set. The server guesses the rest.
const justChosen = new Set(); // Those of them that were set since the last request.
let prepared = {}; // Values for fields that the server has yet to make, and the control that then takes the focus.
let fitting = false;
let behind = false; // The turn has passed, and the form has yet to follow.
let retry;

const askForOdds = latest(
  () => (byId("odds") ? ask("odds", valuesOf(composer)) : {}),
  ({ html }) => {
    byId("odds")?.replaceChildren(parsed(html ?? ""));
    byId("odds")?.removeAttribute("aria-busy");
  },
);

// Until they come, those on show are of another form.
const markOddsStale = () => byId("odds")?.setAttribute("aria-busy", true);

function showOdds() {
  markOddsStale();
  askForOdds();
}

// Fields that are inert are another verb's.
function toFit() {
  const values = Object.entries(valuesOf(composer));
  const counts = (name) => (fields.inert ? name === "verb" || name === "before" : chosen.has(name) || !GUESSED.includes(name));
  return { ...Object.fromEntries(values.filter(([name]) => counts(name))), ...prepared.values };
}

const askForFit = latest(
  () => ask("form", toFit()),
  ({ html, kind, message }) => {
    fitting = false;
    if (kind === "lost") retry = setTimeout(fit, RETRY);
    else if (html === undefined && before.value) insertBefore("");
    else if (html === undefined) complain(composer, message);
    else {
      if (fields.inert) fields.replaceChildren();
      morph(fields, parsed(html));
      fields.inert = fields.ariaBusy = behind = false;
      showOdds();
      if (prepared.focus) fields.querySelector(prepared.focus)?.focus();
      prepared = {};
    }
  },
);

function fit() {
  clearTimeout(retry);
  fitting = true;
  markOddsStale();
  askForFit();
}

// Until it is fitted again, a form that has just been cleared, or whose turn has passed, shows the last action's actor.
export function isReady() {
  if (behind && composer.elements.who && !chosen.has("who")) return false;
  return !fields.inert && (fields.ariaBusy !== "true" || chosen.size > 0);
}

export function clearComposer() {
  for (const control of fields.querySelectorAll("input, select")) {
    if (control.type === "checkbox") control.checked = false;
    else if (!GUESSED.includes(control.name)) control.value = "";
  }
  fields.querySelectorAll("details").forEach((fold) => (fold.open = false));
  before.value = "";
  beginAfresh();
}

function beginAfresh() {
  chosen.clear();
  delete composer.dataset.head;
  composer.querySelector(".alert").replaceChildren();
  fields.ariaBusy = true;
  fit();
}

// The actor of a form that has been begun or sent must not change under the GM's hand.
export const keepGuesses = () => GUESSED.forEach((name) => chosen.add(name));

export function refitComposer() {
  if (chosen.size) keepGuesses();
  fit();
}

export const noteRequest = () => justChosen.clear();

// But when the GM passes the turn, the form goes with it, unless they have picked the next actor already.
export function followTurn() {
  const usual = composer.querySelector("[data-aimed]");
  if (usual && !chosen.size && !justChosen.has("verb")) pickVerb(usual.value);
  if (!justChosen.has("who")) GUESSED.forEach((name) => justChosen.has(name) || chosen.delete(name));
  composer.querySelector(".alert").replaceChildren();
  behind = true;
  fit();
}

// On a phone the verbs are one row, and the one that is chosen may be out of sight.
function showVerb() {
  const [row, radio] = [composer.querySelector(".verbs"), composer.querySelector("[name=verb]:checked")];
  row.scrollLeft = radio.parentElement.offsetLeft - row.clientWidth / 2;
}

function pickVerb(verb) {
  const radio = [...composer.elements.verb].find((each) => each.value === verb);
  if (!radio.checked) radio.click();
  showVerb();
}

// Begins an action for the GM. A phone shows its keys only for a focus that is given during the tap, so that comes first.
export function prepare(verb, values, focus) {
  pickVerb(verb);
  prepared = { values, focus };
  for (const [name, [value]] of Object.entries(values)) {
    [chosen, justChosen].forEach((names) => names.add(name));
    if (composer.elements[name]?.options) composer.elements[name].value = value;
  }
  composer.scrollIntoView({ block: "nearest" });
  fields.querySelector(focus)?.focus();
  fit();
}

function insertBefore(number) {
  before.value = number;
  fit();
}

composer.addEventListener("input", ({ target }) => {
  justChosen.add(target.name);
  if (target.name === "verb") {
    fields.inert = true;
    prepared = {};
    return beginAfresh();
  }
  chosen.add(target.name);
  // Any word may change which dice there are. A key or a die, whose name has a dot, does not.
  if (fitting || !target.name.includes(".") || target.matches("select, [list]")) fit();
  else showOdds();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-inserts]");
  if (!button) return;
  insertBefore(button.dataset.inserts);
  composer.querySelector("[name=verb]:checked").focus();
});

showVerb();
