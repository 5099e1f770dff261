// Putting a form to the server.

export function valuesOf(form, submitter) {
  const values = {};
  for (const [name, value] of new FormData(form)) (values[name] ??= []).push(value);
  if (submitter?.name) (values[submitter.name] ??= []).push(submitter.value);
  return values;
}

// Never throws: whatever goes wrong comes back as a refusal, with a message.
export async function ask(path, values) {
  try {
    const response = await fetch(path, { method: "POST", body: JSON.stringify(values) });
    if (response.headers.get("Content-Type")?.includes("json")) return await response.json();
    return { kind: "refused", message: await response.text() };
  } catch {
    return { kind: "refused", message: "The server does not answer. Once it is back, check the timeline and try again." };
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
