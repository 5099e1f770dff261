// Monsters on their way in: each that is found, pasted or dropped gets a preview, and they all join at once.

import { complain, hush } from "./alerts.js";
import { ask } from "./asking.js";
import { close, open } from "./dialog.js";
import { awaited } from "./live.js";
import { byId, onTap, parsed } from "./page.js";
import { onFiles, post } from "./uploads.js";

const form = () => byId("newcomers")?.closest("form");

function preview(html) {
  const count = byId("newcomers").children.length;
  byId("newcomers").append(parsed(html));
  const first = [...byId("newcomers").children].slice(count).find((each) => each.matches("fieldset"));
  first.querySelector("[name^='count.']").select();
  first.scrollIntoView({ block: "nearest" });
}

// One that cannot be read is named, and holds up none of the others.
async function read(files) {
  hush(form());
  let isRead = false;
  for (const file of files) {
    const { newcomers, html, message } = await awaited(post("preview", {}, file));
    if (newcomers && !form()) open((await ask("monsters", {})).html);
    if (newcomers) preview(newcomers);
    else if (html && files.length === 1) [close, open].forEach((step) => step(html));
    else complain(form(), message ?? `${file.name} is a rulebook. Drop it by itself.`);
    isRead ||= Boolean(newcomers);
  }
  return isRead;
}

async function readPasted() {
  const box = byId("pasted");
  if (!box.value.trim()) return complain(form(), "Paste something into the box first.");
  if (await read([new File([box.value], "the pasted text")])) box.value = "";
}

async function pick(row) {
  hush(form());
  const { html, message } = await ask("monster", { row: [row] });
  if (!html) return complain(form(), message);
  byId("search").value = "";
  byId("search").dispatchEvent(new Event("input", { bubbles: true }));
  preview(html);
}

onFiles(read);
onTap("reads", readPasted);
onTap("row", (_, row) => pick(row));
onTap("discards", (button) => button.closest("fieldset").remove());

document.addEventListener("input", ({ target, inputType }) => target.id === "pasted" && inputType === "insertFromPaste" && readPasted());

// Enter in the search box takes the first that is found, and adds nobody yet.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.id !== "search") return;
  event.preventDefault();
  if (byId("found").ariaBusy !== "true") byId("found").querySelector("button")?.click();
});
