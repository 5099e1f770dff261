// What the GM is told of a request that did not go through: in its form, or in the pane, or at the top of the page.

import { byId, element } from "./page.js";

function alertOf(form) {
  const around = form?.isConnected && (form.querySelector(".alert") ?? form.closest("dialog")?.querySelector("#opened .alert"));
  const isInPane = form && !form.closest("dialog, #steps") && !document.querySelector("dialog[open]");
  return around || (isInPane ? byId("refusal") : (document.querySelector("dialog[open] .alert") ?? byId("notice")));
}

// Each message stays beside those before it. One `about` a request that is still to be done outlives the next request,
// which may have been on its way before the GM could read this. With `html`, that follows the text.
export function complain(form, text, about, html = "") {
  const line = element("div", { textContent: text });
  line.insertAdjacentHTML("beforeend", html);
  if (about) line.dataset.about = about;
  const alert = alertOf(form);
  [...alert.children].find((old) => old.textContent === line.textContent)?.remove();
  alert.append(line);
  alert.scrollIntoView({ block: "nearest" });
  return line;
}

// Why the pane could not show something.
export const tell = ({ message }) => complain(byId("pane").querySelector("#sheet"), message);

// As the request of this name is sent.
export function hush(form, name) {
  for (const line of new Set([alertOf(form), byId("refusal"), byId("notice")].flatMap((alert) => [...alert.children]))) {
    if (line.dataset.about && line.dataset.about !== name) delete line.dataset.about;
    else line.remove();
  }
}
