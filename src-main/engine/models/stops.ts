import type { Problem } from '#contract/errors.ts';
import type { StopReason } from '#contract/models.ts';

export type EarlyStop = Exclude<StopReason, 'done' | 'cancelled' | 'failed'>;

const WORDING: Record<EarlyStop, Problem> = {
  cutOff: {
    code: 'ANSWER_CUT_OFF',
    message: 'The answer was cut off at the limit on its length',
    hint: 'Ask it to go on, or ask for less at once.',
  },
  refused: {
    code: 'MODEL_REFUSED',
    message: 'The model declined to answer',
    hint: 'Reword the request, or choose another model.',
  },
  truncated: {
    code: 'PROMPT_TRUNCATED',
    message: 'The server dropped part of the prompt, so the model did not see all of it',
    hint: 'Raise the server’s context size (for Ollama, OLLAMA_CONTEXT_LENGTH), and set the same size in Settings.',
  },
  windowFull: {
    code: 'PROMPT_TOO_LARGE',
    message: 'The request does not fit the model’s context window',
    hint: 'Send fewer files, choose a larger model, or correct its context size in Settings.',
  },
  stepLimit: {
    code: 'STEP_LIMIT',
    message: 'The model kept calling tools and never answered',
    hint: 'Ask a narrower question, or choose another model.',
  },
  capReached: {
    code: 'SPENDING_CAP',
    message: 'Going on could pass the spending cap',
    hint: 'Raise the cap (--max-cost), or review less at once.',
  },
  malformed: {
    code: 'ANSWER_MALFORMED',
    message: 'The model’s answer was not in the form asked for',
    hint: 'Try again, or choose a model that supports structured output.',
  },
};

export function stopEarly(stop: EarlyStop, detail?: string): { stop: EarlyStop; problem: Problem } {
  const { message, ...rest } = WORDING[stop];
  return { stop, problem: { ...rest, message: detail ? `${message} (${detail}).` : `${message}.` } };
}

/** Sent once, before an answer in the wrong form ends the turn. */
export const askForCorrection = (reason: string): string =>
  `That answer cannot be used. ${reason}\nSend the whole answer again, as JSON alone.`;
