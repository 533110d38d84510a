/** Have the server work on just the questions that the page has, until each is answered. */

/** @import { Kind, Question, Reply } from "./types.js" */

import { finishOpening, setReply, store } from "./store.js";

const NO_SERVER = "The server does not answer. Is “ambiguity serve” still running?";
const RETRY_MS = 500;

/** @type {Map<Kind, AbortController>} */
const running = new Map();

/**
 * Yield the parts of an answer, which are lines of JSON, as they arrive.
 * @param {object} question
 * @param {AbortSignal} signal
 */
async function* partsOf(question, signal) {
  try {
    const response = await fetch("ask", { method: "POST", body: JSON.stringify(question), signal });
    if (!response.ok || !response.body) {
      yield { failure: { text: await response.text(), choices: [] } };
      return;
    }
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      yield* lines.map((line) => JSON.parse(line));
    }
  } catch {
    yield { waitsFor: NO_SERVER };
  }
}

/**
 * Ask until the server has had its say. Return the whole reply, or null if it is no longer wanted.
 * @param {Kind} kind
 * @param {Question} question
 * @param {AbortSignal} signal
 */
async function ask(kind, { fields, reply: { key } }, signal) {
  while (!signal.aborted) {
    /** @type {Reply} */
    let reply = { key };
    for await (const part of partsOf({ ...fields, question: kind }, signal)) {
      if (signal.aborted) return null;
      reply = { ...reply, ...part };
      setReply(kind, reply);
    }
    if (!reply.waitsFor) return reply;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  return null;
}

/**
 * @param {Kind} kind
 * @param {Question} question
 */
async function start(kind, question) {
  const controller = new AbortController();
  running.set(kind, controller);
  setReply(kind, question.reply);
  /** @type {any} */
  const reply = await ask(kind, question, controller.signal);
  if (controller.signal.aborted) return;
  setReply(kind, { ...reply, isDone: true });
  if (kind === "open") finishOpening(reply);
}

/** @param {Map<Kind, Question>} questions */
export function keepAsking(questions) {
  for (const [kind, controller] of running) {
    const reply = questions.get(kind)?.reply;
    if (reply && reply === store.replies[kind]) continue;
    controller.abort();
    running.delete(kind);
    setReply(kind, undefined);
  }
  for (const [kind, question] of questions) if (!running.has(kind)) start(kind, question);
}
