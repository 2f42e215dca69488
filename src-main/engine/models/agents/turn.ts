import { PassThrough } from 'node:stream';
import { AssayError } from '#contract/errors.ts';
import { addUsage, NO_USAGE } from '#contract/models.ts';
import { count } from '#contract/wording.ts';
import { maskOutgoing } from '../mask.ts';
import { firstRequest } from '../outgoing.ts';
import type { Prompt } from '../prompt.ts';
import type { Tokens, ToolResult } from '../provider.ts';
import { askForCorrection, stopEarly } from '../stops.ts';
import { parseAnswer } from '../structured.ts';
import { estimatePromptTokens, estimateTokens, promptRoom } from '../tokens.ts';
import { cutToFit, LAST_STEP_NOTE, runToolCall } from '../tool-calls.ts';
import type { Ending, TurnEvent, TurnOptions } from '../turn-events.ts';
import { AgentError, describeAgentFailure } from './failures.ts';
import type { AgentModel } from './model.ts';
import { toAgentPrompt, type AgentPrompt } from './prompt.ts';
import { findSessions } from './review-sessions.ts';
import type { Finish, SessionEvent } from './session.ts';
import { openSession, prepareProcess } from './start.ts';

/** An agent does not say where its steps end, so its tool calls are counted instead. */
const CALLS_PER_STEP = 3;
/** Refused calls, past the limit, before the session is ended. */
const SPARE_CALLS = 5;

interface Call {
  type: 'call';
  name: string;
  input: unknown;
  reply(result: ToolResult): void;
}

/** All that a session does goes through one queue, so tools run one at a time and their events keep their order. */
type Queued = SessionEvent | Call | { type: 'finish'; finish: Finish } | { type: 'failure'; error: unknown };

/** A turn as one session of a coding agent. */
export class AgentTurn<Output> {
  text = '';
  usage = NO_USAGE;
  readonly #model: AgentModel;
  readonly #prompt: Prompt<Output>;
  readonly #options: TurnOptions;
  /** Where in `text` the newest message begins, and where the last tool call was made. */
  #messageAt = 0;
  #callAt = 0;
  #isNewMessage = false;
  #hasStarted = false;
  #calls = 0;
  #retries = 0;
  #tokensLeft: number;

  constructor(model: AgentModel, prompt: Prompt<Output>, options: TurnOptions) {
    this.#model = model;
    this.#prompt = prompt;
    this.#options = options;
    this.#tokensLeft = promptRoom(model.info) - estimatePromptTokens(prompt);
  }

  async *run(maxSteps: number): AsyncGenerator<TurnEvent<Output>, Ending<Output>> {
    const model = this.#model;
    const { signal, cap } = this.#options;
    if (this.#tokensLeft < 0) return stopEarly('windowFull', `by about ${count(-this.#tokensLeft, 'token')}`);
    const sessions = findSessions(cap);
    using place = await sessions.waitForPlace();
    if (signal?.aborted) return { stop: 'cancelled' };
    const refusal = place.claim(model);
    if (refusal) return { stop: 'failed', problem: refusal };

    let ending: Ending<Output>;
    try {
      ending = yield* this.#runSession(
        toAgentPrompt(await firstRequest(model, this.#prompt, null)),
        maxSteps,
      );
    } catch (error) {
      const problem = signal?.aborted ? null : await describeAgentFailure(error, model.agent);
      if (problem) sessions.noteFailure(model, problem);
      ending = problem
        ? { stop: problem.code === 'PROMPT_TOO_LARGE' ? 'windowFull' : 'failed', problem }
        : { stop: 'cancelled' };
    }
    // Without this, an agent that reports no tokens would seem to have cost nothing.
    if (this.#hasStarted && this.usage.requests === 0) yield this.#addUsage(NO_USAGE);
    return ending;
  }

  async *#runSession(
    { instructions, prompt, tools }: AgentPrompt,
    maxSteps: number,
  ): AsyncGenerator<TurnEvent<Output>, Ending<Output>> {
    const model = this.#model;
    await using process = await prepareProcess(model, this.#options.signal);
    const timer = setTimeout(() => process.fail(this.#describeTimeout()), model.limits.minutes * 60_000);
    process.closed.addEventListener('abort', () => clearTimeout(timer));

    const queue = new PassThrough({ objectMode: true });
    const enqueue = (item: Queued): void => void queue.write(item);
    const onFailure = (error: unknown): void => enqueue({ type: 'failure', error });
    process.failed.catch(onFailure);
    const session = await openSession(model, {
      process,
      instructions,
      tools,
      callTool: (name, input) => new Promise((reply) => enqueue({ type: 'call', name, input, reply })),
      report: enqueue,
    });
    const ask = (text: string): void =>
      void session.ask(text).then((finish) => enqueue({ type: 'finish', finish }), onFailure);

    ask(prompt);
    const schema = this.#prompt.output;
    const maxCalls = maxSteps * CALLS_PER_STEP;
    let wasCorrected = false;
    for await (const item of queue as AsyncIterable<Queued>) {
      this.#options.signal?.throwIfAborted();
      if (item.type === 'failure') throw item.error;
      if (item.type === 'call' && ++this.#calls > maxCalls + SPARE_CALLS)
        return stopEarly('stepLimit', count(maxCalls, 'call'));
      if (item.type !== 'finish') {
        yield* this.#follow(item, maxCalls);
        continue;
      }
      if (item.finish !== 'done') return stopEarly(item.finish);
      if (this.text.trim() === '') throw new AgentError('other', 'its answer was empty');
      if (!schema) return { stop: 'done' };
      if (tools.length > 0 && !session.hasLoadedTools()) throw new AgentError('noTools');
      const parsed = parseAnswer(schema, this.text.slice(this.#messageAt));
      if (parsed.kind === 'valid') return { stop: 'done', output: parsed.output };
      if (wasCorrected) return stopEarly('malformed');
      wasCorrected = this.#isNewMessage = true;
      ask(await maskOutgoing(askForCorrection(parsed.reason), null));
    }
    throw new Error('The queue never ends');
  }

  async *#follow(item: SessionEvent | Call, maxCalls: number): AsyncGenerator<TurnEvent<Output>> {
    if (item.type === 'retry') return yield await this.#retry(item);
    if (!this.#hasStarted) yield { type: 'start' };
    this.#hasStarted = true;
    if (item.type === 'message') this.#isNewMessage = true;
    else if (item.type === 'tokens') yield this.#addUsage(item.tokens);
    else if (item.type === 'text') yield this.#addText(item.text);
    else if (this.#calls <= maxCalls) yield* this.#runCall(item);
    else item.reply({ id: '', name: item.name, text: LAST_STEP_NOTE.trim(), isError: true });
  }

  #addText(piece: string): TurnEvent<Output> {
    const text = this.#isNewMessage && this.text !== '' ? `\n\n${piece}` : piece;
    if (this.#isNewMessage) this.#messageAt = this.text.length;
    this.#isNewMessage = false;
    this.text += text;
    return { type: 'text', text };
  }

  #addUsage(tokens: Tokens): TurnEvent<Output> {
    const usage = { ...tokens, requests: 1, costUsd: null };
    this.usage = addUsage(this.usage, usage);
    return { type: 'usage', usage };
  }

  async *#runCall({ name, input, reply }: Call): AsyncGenerator<TurnEvent<Output>> {
    const call = { id: `call-${this.#calls}`, name, input };
    [this.#callAt, this.#isNewMessage, this.#retries] = [this.text.length, true, 0];
    yield { type: 'toolCall', ...call };
    const result = await runToolCall(this.#prompt.tools ?? [], call, this.#options.signal);
    const whole = await maskOutgoing(result.text, null);
    const text = cutToFit(whole, this.#tokensLeft);
    this.#tokensLeft -= estimateTokens(text);
    yield { type: 'toolResult', ...result, text, isCut: text !== whole };
    reply({ ...result, text });
  }

  /** Left alone, an agent retries for many minutes. */
  async #retry({ error, waitMs }: Extract<SessionEvent, { type: 'retry' }>): Promise<TurnEvent<Output>> {
    const { retries, agent, silenceMs } = this.#model;
    const problem = await describeAgentFailure(error, agent);
    if (++this.#retries > retries || waitMs >= silenceMs) throw error;
    const discardedChars = this.text.length - this.#callAt;
    this.text = this.text.slice(0, this.#callAt);
    this.#isNewMessage = true;
    return { type: 'retry', attempt: this.#retries, of: retries, waitMs, problem, discardedChars };
  }

  #describeTimeout(): AssayError {
    const { agent, limits } = this.#model;
    return new AssayError(
      'AGENT_TIME_LIMIT',
      `${agent.label} did not finish within ${count(limits.minutes, 'minute')}.`,
      {
        hint: 'Ask for less at once, or raise the limit in Settings (ASSAY_AGENT_MINUTES).',
      },
    );
  }
}
