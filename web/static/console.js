// The GM's console: every form goes to the server from here, and what comes back goes to its place.

import { complain, hush, tell } from "./alerts.js";
import { ask, valuesOf } from "./asking.js";
import "./command.js";
import { asked, close, dialog, open, opened, put, questionShown, withdraw } from "./dialog.js";
import { blame } from "./fields.js";
import "./focus.js";
import { follow } from "./live.js";
import "./newcomers.js";
import { byId, onTap, paint } from "./page.js";
import { refreshWorkings } from "./panels.js";
import { enqueue, isBusy, isWaiting, proceed } from "./requests.js";
import { backToNow, lookedBack, showToday } from "./rewind.js";
import { showSeats } from "./seating.js";
import { closeMove, markCards, move, setUpMoves, sheet, showResult } from "./sheet.js";
import "./simulation.js";
import { showNewest, showStory } from "./story.js";
import { isRepeat } from "./taps.js";
import { afterTyping, TYPING } from "./typing.js";
import { backToTheTurn, inserting, showPane } from "./pane.js";

const [reply, command, box, steps] = ["reply", "command", "typed", "steps"].map(byId);
const DICE = { engine: "shieldlog rolls", party: "the players roll their own", table: "we roll them all" };
const OPEN_QUESTION = `question at ${location.pathname}`;
let head = 0;
let serial = 0; // Of the frame on show. The head will not do, since a file that is replaced may be shorter.
let origin = {}; // The form that the exchange under way began in, and its values as they were sent.
let question = { turn: -1 }; // The table's open question, as the server last told it.
let askedAt, cancelled;
let attending = false; // To a question that a seat began. Until then it has only a bar, and holds nothing up.
let side = []; // That of the last character who was added.

function show(frame, first = false) {
  byId("trouble").textContent = frame.trouble ?? "";
  if (first || frame.asked > question.turn) {
    question = { turn: frame.asked, id: frame.question, html: frame.asking, notice: frame.notice };
    rememberQuestion(frame);
  }
  attending &&= Boolean(question.notice);
  showSeats(frame.seated, question.notice);
  if (frame.serial > serial || first) showFight(frame);
  afterTyping(showQuestion);
}

// The server keeps no question through a restart, so the browser does, to say which was dropped.
function rememberQuestion({ run, begun }) {
  const last = JSON.parse(localStorage.getItem(OPEN_QUESTION));
  if (last && last.run !== run) {
    withdraw();
    complain(null, `The server restarted before this was finished, so it was not recorded. ${last.begun}`, "restart");
  }
  if (begun) localStorage.setItem(OPEN_QUESTION, JSON.stringify({ run, begun }));
  else localStorage.removeItem(OPEN_QUESTION);
}

function showFight(frame) {
  if (frame.head !== head) reply.replaceChildren();
  ({ head, serial } = frame);
  for (const step of ["undo", "redo"]) {
    byId(step).disabled = !frame[step];
    byId(step).title = frame[step];
  }
  byId("name").textContent = frame.name;
  document.title = `${frame.name} · GM’s console`;
  byId("dice").textContent = DICE[frame.dice];
  paint(byId("result"), frame.result);
  showStory(frame).then(refreshWorkings);
  showToday(frame);
  showPane(frame);
  markCards();
}

const openQuestion = () => (question.id !== cancelled && (attending || !question.notice) && question.id) || undefined;

// Someone else may have answered it, or raised it.
function showQuestion() {
  if (isBusy() || questionShown() === openQuestion()) return;
  const recorded = head > askedAt;
  askedAt = head;
  if (openQuestion()) {
    if (origin.lost) hush(origin.form, origin.name); // The stream has brought its reply after all.
    return put(question.html);
  }
  withdraw();
  if (recorded) clearOrigin();
  else complain(null, `${returnLine()}The question was closed elsewhere, and nothing was recorded.`);
  proceed();
}

// The GM is always right: what the rules forbid can be done all the same, on the record.
function refuse(form, { message, refusal, field }) {
  const quoted = form === command ? returnLine() : origin.lost && origin.name ? `${origin.name}: ` : "";
  const complaint = complain(form, quoted + (refusal ? "" : message), (quoted || origin.lost) && origin.name, refusal);
  if (form.elements && form.isConnected) blame(form, field);
  const [waiver, from] = [complaint.querySelector("[data-waives]"), origin];
  waiver?.addEventListener("click", () => send(form, { waive: [waiver.dataset.waives] }, from.name, from));
}

// Each request is from the fight as it was shown when the GM began it. One that begins an exchange waits for the last
// one's question to be settled.
function send(form, values, name, from = asked.contains(form) ? origin : { form, values, name }) {
  if (form !== command && form !== steps && isWaiting(values)) return;
  const follows = asked.contains(form) || opened.contains(form);
  hush(form, from.name);
  enqueue({
    values,
    name,
    begun: from.values,
    head: Number(form.dataset.head ?? head),
    held: () => !follows && openQuestion(),
    use: (answer) => receive(form, from, answer),
  });
}

function receive(form, from, answer) {
  const { kind, frame } = answer;
  origin = Object.assign(from, { lost: kind === "lost" });
  if (kind === "done" || kind === "shown" || (kind === "asked" && !answer.question)) asked.replaceChildren();
  // The GM's word sends a seat's action on its way. The dice that follow are the player's.
  if (kind === "asked" && form.matches("[data-hands-back]")) cancel(withdraw, null);
  if (frame) show(frame);
  if (kind === "done" || kind === "shown") finish(answer);
  else if (kind === "asked") answer.question || afterTyping(() => put(answer.html, true));
  else if (kind === "stale") wentStale(answer.message);
  else refuse(form, answer);
  afterTyping(showQuestion);
}

// The box is emptied as a line is sent, to be ready for the next. One that was not carried out comes back, or is quoted.
function returnLine() {
  if (origin.form !== command) return "";
  const [line] = origin.values.line;
  box.value ||= line;
  origin.returned = true;
  return box.value === line ? "" : `${line}: `;
}

// A preview holds only for the fight that it was made in, so it is dropped. Its form stays as it was typed.
function wentStale(message) {
  withdraw();
  if (origin.form?.dataset.head) origin.form.dataset.head = head;
  const quoted = returnLine();
  complain(origin.form, quoted + message, quoted && origin.name);
}

// A form that the GM has opened since is the next action, and stays.
function clearOrigin() {
  const { form, values, returned } = origin;
  if (form === command && box.value === values.line[0] && returned) box.value = "";
  if (move.contains(form)) closeMove();
  if (opened.contains(form) && form.dataset.again) return addAnother(values);
  if (opened.contains(form) || !opened.querySelector("form")) close();
}

function finish({ kind, html, repeated }) {
  clearOrigin();
  if (kind === "shown") return afterTyping(() => open(html));
  if (origin.form !== steps && !origin.values?.button) backToTheTurn();
  backToNow();
  reply.innerHTML = html;
  if (repeated) complain(null, "That had been recorded already, so it was not done again.");
  if (html) return; // After an undo or a correction, the reader stays where they were.
  showNewest();
  if (!dialog.open && origin.form !== command) showResult(origin.form);
}

// A party is added one after another, so the form comes back blank, on the same side.
async function addAnother(values) {
  side = values["key.side"];
  opened.inert = true;
  await openPanel("character", {});
  opened.querySelector(".added")?.append(`${values.name[0]} has joined.`);
}

// To leave a seat's question is not to cancel it.
function cancel(leave, id = !question.notice && questionShown()) {
  attending = false;
  if (asked.children.length) returnLine();
  leave();
  if (id) enqueue({ values: { cancel: [(cancelled = id)] }, head, use: ({ frame }) => frame && show(frame) });
}

async function openPanel(panel, values, form) {
  const { html, message } = await ask(panel, { "key.side": side, ...values, ...inserting(), ...lookedBack() });
  opened.inert = false;
  if (html) afterTyping(() => open(html));
  else complain(form, message);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  event.preventDefault();
  if (isRepeat(form, submitter)) return;
  if (!head) return complain(form, "Nothing was sent, since the page is still connecting. Try again.");
  const values = valuesOf(form, submitter);
  const isAction = values.verb || form === command;
  const name = form === command ? box.value : (form.querySelector("#move-title b") ?? submitter?.firstChild)?.textContent.trim();
  send(form, { ...values, ...(isAction && inserting()) }, name);
  if (form !== command) return;
  box.value = "";
  delete form.dataset.head;
});

// A form belongs to the fight as it stood when the GM began to fill it in.
document.addEventListener("input", ({ target }) => {
  const form = target.form;
  if (!form) return;
  document.querySelectorAll("[data-waives]").forEach((waiver) => waiver.remove());
  if (head && !move.contains(form)) form.dataset.head ??= head;
  if (form === command && !target.value) delete form.dataset.head;
  if (opened.contains(form) && dialog.contains(asked)) cancel(() => asked.replaceChildren());
});

setUpMoves(
  (button) => ({ who: [button.dataset.who ?? sheet.querySelector("[data-who]")?.dataset.who ?? ""], ...inserting() }),
  (trouble) => (trouble ? tell(trouble) : hush(sheet)),
);

onTap("opens", (button, panel) => openPanel(panel, { [button.name]: [button.value], ...JSON.parse(button.dataset.with ?? "{}") }, button.form));
onTap("runs", (button, line) => {
  const form = button.closest("form") ?? sheet;
  send(form, { line: [line], button: ["on"], ...inserting() }, button.textContent, { form: sheet, values: { button: ["on"] }, name: button.textContent });
});
onTap("withdraws", () => cancel(withdraw, questionShown()));
onTap("calls-off", (_, id) => cancel(() => {}, id));
onTap("closes", () => closeDialog());
onTap("attends", () => {
  attending = true;
  origin = {};
  showQuestion();
});

const closeDialog = () => (dialog.contains(asked) ? cancel(close) : close());

// Esc leaves a preview as Cancel does, and the form above it stays.
dialog.addEventListener("cancel", (event) => {
  if (!dialog.contains(asked) || !asked.children.length || !opened.querySelector("form")) return closeDialog();
  event.preventDefault();
  cancel(withdraw);
});
// This comes a frame late, after any tap in between, so Esc and × do not wait for it.
dialog.addEventListener("close", () => dialog.open || closeDialog());

document.addEventListener("keydown", (event) => {
  if (dialog.open || event.repeat) return;
  if (event.key === "Escape" && questionShown() && event.target !== box) return cancel(withdraw);
  if (event.target.matches(TYPING)) return; // There the same keys undo typing, even once there is none left to undo.
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y")) {
    const step = key === "y" || event.shiftKey ? "redo" : "undo";
    if (head && !byId(step).disabled) send(steps, { word: [step] }, byId(step).textContent);
  } else if (key === "/") {
    byId("typing").open = true;
    box.focus();
  } else return;
  event.preventDefault();
});

follow(show);
