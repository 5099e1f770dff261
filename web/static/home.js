// The home page. The server answers each form with where to go, with parts of the page, or with a refusal.

import "./focus.js";
import { byId, onTap } from "./page.js";
import { onFiles, post } from "./uploads.js";

const files = {}; // The file behind each part of the page that previews one.
const busy = new WeakSet();

function complain(form, message) {
  const alert = form.querySelector(".alert") ?? form.closest("li").querySelector(".alert");
  alert.textContent = message;
  if (message) alert.scrollIntoView({ block: "center" });
}

function showTimes() {
  for (const time of document.querySelectorAll("time")) {
    const at = new Date(time.dateTime);
    if (!isNaN(at)) time.textContent = at.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

// Returns the parts, unless the page is left or the form refused.
async function ask(form, request) {
  complain(form, "");
  form.ariaBusy = true;
  const { go, message, ...parts } = await request;
  if (go) return void location.assign(go);
  form.ariaBusy = false;
  busy.delete(form);
  if (message) return complain(form, message);
  return parts;
}

function show(parts = {}) {
  for (const [id, html] of Object.entries(parts)) byId(id).innerHTML = html;
  showTimes();
}

const fileOf = (form) => (form.closest("#opened") ? files.opened : form.querySelector("[data-uploaded]:checked") && files["house-book"]);

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (busy.has(form)) return;
  busy.add(form);
  show(await ask(form, post(form.getAttribute("action"), new FormData(form, event.submitter), fileOf(form))));
});

// The old book's rulings go at once, so that they are never sent with the new one.
byId("new").addEventListener("input", async ({ target, currentTarget: form }) => {
  if (target.name !== "rules") return;
  const open = Boolean(form.querySelector(".rulings[open]"));
  byId("rulings").querySelectorAll("input, select").forEach((control) => (control.disabled = true));
  const parts = await ask(form, post("rulings", { rules: target.value }, fileOf(form)));
  if (!target.checked) return;
  show(parts);
  form.querySelector(".rulings")?.toggleAttribute("open", open);
});

onFiles(async ([file, ...others]) => {
  if (others.length) return complain(byId("files"), "Bring in one file at a time.");
  byId("dialog").close();
  const parts = await ask(byId("files"), post("preview", {}, file));
  if (!parts) return;
  for (const id in parts) files[id] = file;
  show(parts);
  if (parts.opened) return byId("dialog").showModal();
  byId("house-book").scrollIntoView({ block: "center" });
  byId("house-book").querySelector("input").focus({ preventScroll: true });
});

onTap("closes", () => byId("dialog").close());
// Back from a console, the list is out of date.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
showTimes();
