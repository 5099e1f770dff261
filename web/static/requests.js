// What may write to the fight goes in turn, and each request is carried out once, however often it is sent.

import { ask } from "./asking.js";
import { byId } from "./page.js";

const UNSURE = "The fight has changed since a request went unanswered. Look for that in the timeline before you send it again.";
const ours = new Set(); // The entries that this page wrote.
const lost = new Map(); // Requests that got no reply, as they were posted, by what they asked for.
const waiting = [];
let busy = false;

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// What the GM gave, apart from the blank boxes.
function keyOf(values) {
  const given = Object.entries(values).map(([name, texts]) => [name, texts.filter(Boolean)]);
  return JSON.stringify(given.filter(([, texts]) => texts.length).sort());
}

// The GM knows what they did themselves, so only another writer makes a form stale.
function pastOwnWrites(head) {
  while (ours.has(head + 1)) head++;
  return head;
}

async function post({ values, begun, head, first, unsettled }) {
  let posted = first ?? { head: [String(pastOwnWrites(head))], request: [newId()], ...values };
  let answer = await ask("do", posted);
  // The stream may well show it done, and its button gone, so it gets a second try by itself.
  if (answer.kind === "lost") answer = await ask("do", posted);
  // Its first reply was a question, which has been closed since.
  if (answer.repeated && answer.question && answer.question !== answer.frame.question) {
    answer = await ask("do", (posted = { ...posted, request: [newId()] }));
  }
  answer.repeated &&= Boolean(first);
  if (answer.entry) ours.add(answer.entry);
  if (answer.kind === "stale" && lost.size) answer.message = UNSURE;
  // Once the GM has seen a loss and done something else, the same words are a new request.
  const settled = answer.kind === "done" && !first ? unsettled : [first];
  lost.forEach((each, key) => settled.includes(each) && lost.delete(key));
  if (answer.kind === "lost") [values, begun ?? values].forEach((each) => lost.set(keyOf(each), posted));
  return answer;
}

function showWaiting() {
  const names = waiting.map(({ name }) => name).filter(Boolean);
  byId("unanswered").textContent = names.length ? `Not answered yet: ${names.join("; ")}` : "";
}

export const isBusy = () => busy;
export const isWaiting = (values) => waiting.some((request) => keyOf(request.values) === keyOf(values));

// A request has its `values`, the `head` that it was made at, a `name` for the GM, and a function to `use` the answer.
// An answer or a waiver also has the values that it was `begun` with, since to send those again is to retry it.
// It stays in the queue for as long as `held` says so, and others may pass it.
export function enqueue(request) {
  waiting.push({ ...request, first: lost.get(keyOf(request.values)), unsettled: [...lost.values()] });
  showWaiting();
  proceed();
}

export async function proceed() {
  const request = waiting.find(({ held }) => !held?.());
  if (busy || !request) return;
  busy = true;
  const answer = await post(request);
  waiting.splice(waiting.indexOf(request), 1);
  busy = false;
  showWaiting();
  try {
    request.use(answer);
  } finally {
    proceed();
  }
}
