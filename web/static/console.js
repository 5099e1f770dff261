// The GM's console: every form goes to the server from here, and what comes back goes to its place.

import { ask, valuesOf } from "./asking.js";
import "./command.js";
import { clearComposer, composer, refitComposer } from "./composer.js";
import { byId, follow, showStory } from "./live.js";
import { backToNow, showToday } from "./rewind.js";
import { isRepeat } from "./taps.js";

const [dialog, opened, asked, reply] = ["dialog", "opened", "asked", "reply"].map(byId);
const TYPING = "input:not([type=radio], [type=checkbox], [type=range])";
let head = 0;
const waiting = new Set(); // What has been sent and not yet answered.
let queue = Promise.resolve();
let origin; // The form that the open question arose from.
let unsent; // What was typed in answer to a question that went stale.

function show(frame, first = false) {
  byId("trouble").textContent = frame.trouble ?? "";
  if (frame.head <= head && !first) return;
  head = frame.head;
  for (const step of ["undo", "redo"]) {
    byId(step).disabled = !frame[step];
    byId(step).title = frame[step];
  }
  reply.replaceChildren();
  showStory(frame);
  showToday(frame);
  refitComposer();
}

function complain(form, message) {
  const alert = form?.isConnected && form.querySelector(".alert");
  (alert || byId("trouble")).textContent = message;
  if (message) (alert || byId("trouble")).scrollIntoView({ block: "nearest" });
}

// The GM is always right: what the rules forbid can be done all the same, on the record.
function refuse(form, { message, forcible }) {
  complain(form, message);
  if (!forcible || form !== composer) return;
  const button = Object.assign(document.createElement("button"), { name: "force", value: "on" });
  button.textContent = "Do it anyway";
  form.querySelector(".alert").append(button);
}

function open(place, html) {
  place.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  const typed = place.querySelector("[data-question]");
  if (typed && typed.dataset.question === unsent?.dataset.question) typed.value = unsent.value;
  unsent = null;
  place.querySelector("[autofocus], select, input:not([type=hidden])")?.focus();
  if (place === asked) place.scrollIntoView({ block: "start" });
  describeRuling();
}

function close() {
  dialog.close();
  opened.replaceChildren();
  asked.replaceChildren();
}

// Requests go in turn, each from the fight as it was shown when the GM asked.
function send(form, values) {
  const request = JSON.stringify(values);
  if (!head || waiting.has(request)) return;
  const posted = { head: [String(form.dataset.head ?? head)], ...values };
  waiting.add(request);
  queue = queue
    .then(() => exchange(form, posted))
    .catch(reportError)
    .finally(() => waiting.delete(request));
}

async function exchange(form, values) {
  if (!asked.contains(form)) origin = form;
  complain(form, "");
  const answer = await ask("do", values);
  if (answer.frame) show(answer.frame);
  if (answer.kind === "refused") refuse(form, answer);
  else if (answer.kind === "stale") wentStale(form, answer.message);
  else if (answer.kind === "asked") open(asked, answer.html);
  else finish(answer);
}

// A question or a preview holds only for the fight that raised it, so it is dropped. Its form stays as it was typed.
function wentStale(form, message) {
  if (asked.contains(form)) unsent = form.querySelector("[data-question]");
  asked.replaceChildren();
  if (!opened.contains(origin)) close();
  if (origin.dataset.head) origin.dataset.head = head;
  complain(origin, message);
}

function finish({ kind, html }) {
  close();
  if (origin === composer) clearComposer();
  if (origin === byId("command")) {
    origin.reset();
    delete origin.dataset.head;
  }
  if (kind === "shown") return open(opened, html);
  backToNow();
  reply.innerHTML = html;
  byId("timeline").scrollTop = 0;
  if (reply.offsetHeight && !origin.matches("#steps, #turns")) reply.scrollIntoView({ block: "nearest" });
}

async function openPanel(button) {
  const { html, message } = await ask(button.dataset.opens, { [button.name]: [button.value] });
  if (html) open(opened, html);
  else complain(button.form, message);
}

async function showWorking(details) {
  const { html, message } = await ask("working", { number: [details.dataset.number] });
  details.querySelector(".working")[html ? "innerHTML" : "textContent"] = html ?? message;
}

function describeRuling() {
  const option = byId("instead")?.selectedOptions[0];
  if (!option) return;
  byId("about").textContent = option.dataset.about;
  byId("since").disabled = "whole" in option.dataset;
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!isRepeat(event.target, event.submitter)) send(event.target, valuesOf(event.target, event.submitter));
});

// A form belongs to the fight as it stood when the GM began to fill it in.
document.addEventListener("input", ({ target }) => {
  const form = target.form;
  if (!form || target.name === "verb") return;
  if (head) form.dataset.head ??= head;
  if (form === byId("command") && !target.value) delete form.dataset.head;
  if (opened.contains(form)) asked.replaceChildren();
  describeRuling();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.opens) openPanel(button);
  else if (button?.matches("[data-closes]")) button.closest("dialog").close();
  else if (button === byId("open-share")) byId("share").showModal();
});

dialog.addEventListener("close", () => dialog.open || close());
byId("story").addEventListener("toggle", ({ target }) => target.open && showWorking(target), true);

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches(TYPING);
  // In text, the same keys undo typing.
  if (document.querySelector("dialog[open]") || event.repeat || (typing && event.target.value)) return;
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y")) {
    const step = key === "y" || event.shiftKey ? "redo" : "undo";
    if (!byId(step).disabled) send(byId("steps"), { word: [step] });
  } else if (key === "/" && !typing) byId("typed").focus();
  else return;
  event.preventDefault();
});

follow(show);
