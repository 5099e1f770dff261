// "How will this go?" It runs on the server, and this asks after it until it is done.

import { ask } from "./asking.js";
import { byId, onTap, paint } from "./page.js";

const [PAUSE, RETRY] = [400, 2000];
let latest, timer;

async function show(wish = "look") {
  clearTimeout(timer);
  const ticket = (latest = Symbol());
  const { html, running, message } = await ask("simulation", { wish: [wish] });
  if (ticket !== latest) return;
  if (html) paint(byId("simulation"), html);
  byId("simulation-trouble").textContent = html || wish === "look" ? "" : message;
  if (running || (!html && wish === "look")) timer = setTimeout(show, running ? PAUSE : RETRY);
}

onTap("simulation", (_, wish) => show(wish));
show();
