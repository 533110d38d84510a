/** Put questions to the server. */

/** @import { Remark } from "./types.js" */

import { showWork } from "./activity.js";

const NO_SERVER = "The server does not answer. Is “ambiguity serve” still running?";

/** @param {string} text */
function failure(text) {
  return { failure: { text, choices: [] } };
}

/**
 * Yield the parts of an answer, which are lines of JSON, as they arrive.
 * @param {object} question
 * @param {AbortSignal} signal
 */
async function* partsOf(question, signal) {
  try {
    const response = await fetch("ask", { method: "POST", body: JSON.stringify(question), signal });
    if (!response.ok || !response.body) {
      yield failure(await response.text());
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
    yield failure(NO_SERVER);
  }
}

/**
 * Questions of one kind. A new one cancels the one before, whose answer is then never passed on.
 * @template Part
 */
export class Line {
  #latest = new AbortController();
  #work;

  /** @param {string} work What to show while an answer is slow. */
  constructor(work) {
    this.#work = work;
  }

  cancel() {
    this.#latest.abort();
  }

  /**
   * Return whether the answer came to its end without being cancelled.
   * @param {object} question
   * @param {(part: Part) => void} onPart
   * @param {(failure: Remark) => void} onFailure
   */
  async ask(question, onPart, onFailure) {
    this.cancel();
    this.#latest = new AbortController();
    const { signal } = this.#latest;
    const work = showWork(this.#work);
    try {
      for await (const part of partsOf(question, signal)) {
        if (signal.aborted) break;
        if ("compiling" in part) work.setCompiling(part.compiling);
        else if ("failure" in part) onFailure(part.failure);
        else onPart(part);
      }
    } finally {
      work.end();
    }
    return !signal.aborted;
  }
}
