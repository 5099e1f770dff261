// Putting a form to the server.

import { awaited } from "./live.js";

const PATIENCE = 30_000;

export function valuesOf(form, submitter) {
  const values = {};
  for (const [name, value] of new FormData(form)) (values[name] ??= []).push(value);
  if (submitter?.name) (values[submitter.name] ??= []).push(submitter.value);
  return values;
}

// Never throws: whatever goes wrong comes back as an answer, with a message.
export async function ask(path, values, patience = PATIENCE) {
  try {
    const response = await awaited(fetch(path, { method: "POST", body: JSON.stringify(values), signal: AbortSignal.timeout(patience) }));
    if (response.headers.get("Content-Type")?.includes("json")) return await response.json();
    return { kind: "refused", message: await response.text() };
  } catch {
    return { kind: "lost", message: "The server did not answer. Send it again: it will not be done twice." };
  }
}

// For questions that outrun their answers: one is asked at a time, and only the last answer is used.
export function latest(question, use) {
  let wanted = 0, running = false;
  return async () => {
    wanted++;
    if (running) return;
    running = true;
    let asked, answer;
    do {
      asked = wanted;
      answer = await question();
    } while (asked !== wanted);
    running = false;
    use(answer);
  };
}
