import { setTimeout as sleep } from 'node:timers/promises';
import type { Problem } from '#contract/errors.ts';
import type { Usage } from '#contract/models.ts';
import { describeFailure, ProviderError } from './failures.ts';
import type { Endpoint, ApiModel, Provider, Reply, Request, Tokens } from './provider.ts';
import type { SpendingCap } from './spending-cap.ts';
import { estimateTokens } from './tokens.ts';
import { usageOf } from './usage.ts';

export type StepEvent =
  /** The provider has begun to answer, so what this request cached can now be read by others. */
  | { type: 'start' }
  | { type: 'text'; text: string }
  /** The last `discardedChars` of text came from the failed attempt, and the next one starts over. */
  | { type: 'retry'; attempt: number; of: number; waitMs: number; problem: Problem; discardedChars: number }
  /** Of one request. */
  | { type: 'usage'; usage: Usage };

export type StepOutcome = { text: string } & (
  | { kind: 'reply'; reply: Reply }
  | { kind: 'failed'; problem: Problem }
  | { kind: 'cancelled' | 'capReached' }
);

export interface StepContext {
  model: ApiModel;
  endpoint: Endpoint;
  provider: Provider;
  signal: AbortSignal | undefined;
  cap: SpendingCap | undefined;
}

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 120_000;
const NO_TOKENS: Tokens = { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0 };

type Attempt = StepOutcome | { kind: 'error'; error: unknown; text: string };

async function* attempt(
  context: StepContext,
  request: Request,
  promptTokens: number,
): AsyncGenerator<StepEvent, Attempt> {
  const { model, provider, signal, cap } = context;
  const reservation = await cap?.reserve(model.info.price, promptTokens, request.maxOutputTokens);
  if (reservation === null) return { kind: 'capReached', text: '' };
  const maxOutputTokens = reservation?.maxOutputTokens ?? request.maxOutputTokens;
  const abandoned = new AbortController();
  let text = '';
  let started: Tokens | undefined;
  let reply: Reply | undefined;
  let outcome: Attempt;
  let usage: Usage;
  try {
    signal?.throwIfAborted();
    const stop = AbortSignal.any([abandoned.signal, ...(signal ? [signal] : [])]);
    const events = provider.send({ ...request, maxOutputTokens }, stop);
    let next = await events.next();
    for (; !next.done; next = await events.next()) {
      const event = next.value;
      if (event.type === 'start') started = event.tokens ?? { ...NO_TOKENS, inputTokens: promptTokens };
      else text += event.text;
      yield event.type === 'start' ? { type: 'start' } : event;
    }
    reply = next.value;
    if (reply.finish === 'done' && text.trim() === '') {
      throw new ProviderError('it ended without any text', { type: 'empty_answer' });
    }
    const isCutByCap = reply.finish === 'cutOff' && maxOutputTokens < request.maxOutputTokens;
    outcome = isCutByCap ? { kind: 'capReached', text } : { kind: 'reply', reply, text };
  } catch (error) {
    outcome = signal?.aborted ? { kind: 'cancelled', text } : { kind: 'error', error, text };
  } finally {
    abandoned.abort();
    // A stream that died is billed all the same, so what the provider did not count is estimated.
    const estimated = started ? { ...started, outputTokens: estimateTokens(text) } : NO_TOKENS;
    usage = usageOf(model.info.price, reply?.tokens ?? estimated);
    reservation?.settle(usage.costUsd);
  }
  if (started || outcome.kind !== 'cancelled') yield { type: 'usage', usage };
  return outcome;
}

/** One request, tried again where that may help. A failure keeps the longest partial answer. */
export async function* runStep(
  context: StepContext,
  request: Request,
  promptTokens: number,
): AsyncGenerator<StepEvent, StepOutcome> {
  const { model, endpoint, signal } = context;
  let partial = '';
  for (let retry = 1; ; retry++) {
    const outcome = yield* attempt(context, request, promptTokens);
    if (outcome.kind === 'reply') return outcome;
    if (outcome.text.length > partial.length) partial = outcome.text;
    if (outcome.kind !== 'error') return { ...outcome, text: partial };

    const failure = await describeFailure(outcome.error, { label: model.label, ...endpoint });
    const { problem } = failure;
    const backoffMs = FIRST_WAIT_MS * 2 ** Math.min(retry - 1, 5) * (0.75 + Math.random() / 4);
    const waitMs = Math.round(failure.retryAfterMs ?? backoffMs);
    if (!failure.isRetryable || retry > model.retries) return { kind: 'failed', problem, text: partial };
    if (waitMs > LONGEST_WAIT_MS) {
      const hint = `It asks for a wait of ${Math.ceil(waitMs / 60_000)} minutes. Try again then, or choose another model.`;
      return { kind: 'failed', problem: { ...problem, hint }, text: partial };
    }
    const discardedChars = outcome.text.length;
    yield { type: 'retry', attempt: retry, of: model.retries, waitMs, problem, discardedChars };
    await sleep(waitMs, undefined, { signal }).catch(() => undefined);
  }
}
