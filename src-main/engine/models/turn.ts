import { costLabel } from '#contract/amounts.ts';
import { problemOf } from '#contract/errors.ts';
import { addUsage, NO_USAGE } from '#contract/models.ts';
import { count } from '#contract/wording.ts';
import { maskOutgoing } from './mask.ts';
import { firstRequest } from './outgoing.ts';
import type { Prompt } from './prompt.ts';
import type { Model, Reply, Request, ToolResult } from './provider.ts';
import { openProvider } from './providers/index.ts';
import { runStep, type StepContext, type StepEvent, type StepOutcome } from './step.ts';
import { askForCorrection, stopEarly } from './stops.ts';
import { parseAnswer } from './structured.ts';
import { estimatePromptTokens, estimateTokens, fewestTokens, promptRoom } from './tokens.ts';
import { cutToFit, LAST_STEP_NOTE, runToolCall } from './tool-calls.ts';
import type { Ending, TurnEnd, TurnEvent, TurnOptions } from './turn-events.ts';

const DEFAULT_MAX_STEPS = 20;
const TOKENS_PER_RESULT = 40;

class Turn<Output> {
  text = '';
  usage = NO_USAGE;
  readonly #context: StepContext;
  readonly #prompt: Prompt<Output>;
  readonly #request: Request;
  #promptTokens: number;

  constructor(context: StepContext, prompt: Prompt<Output>, request: Request) {
    this.#context = context;
    this.#prompt = prompt;
    this.#request = request;
    this.#promptTokens = estimatePromptTokens({ ...prompt, sections: request.sections });
  }

  async *run(maxSteps: number): AsyncGenerator<TurnEvent<Output>, Ending<Output>> {
    const room = promptRoom(this.#context.model.info);
    for (let step = 1; ; step++) {
      if (this.#promptTokens > room) {
        return stopEarly(
          'windowFull',
          `about ${count(this.#promptTokens, 'token')}, with room for ${count(room, 'token')}`,
        );
      }
      const outcome = yield* this.#step();
      if (outcome.kind === 'failed') {
        const { problem } = outcome;
        return { stop: problem.code === 'PROMPT_TOO_LARGE' ? 'windowFull' : 'failed', problem };
      }
      if (outcome.kind !== 'reply')
        return outcome.kind === 'cancelled'
          ? { stop: 'cancelled' }
          : stopEarly(outcome.kind, costLabel(this.#context.cap?.limitUsd ?? 0));

      const { reply, text } = outcome;
      if (this.#wasTruncated(reply)) {
        return stopEarly(
          'truncated',
          `it read ${count(reply.tokens?.inputTokens ?? 0, 'token')} of about ${count(this.#promptTokens, 'token')}`,
        );
      }
      this.#promptTokens = Math.max(
        this.#promptTokens + estimateTokens(text + JSON.stringify(reply.calls)),
        (reply.tokens?.inputTokens ?? 0) + (reply.tokens?.outputTokens ?? 0),
      );
      if (reply.finish === 'tools') {
        if (step >= maxSteps) return stopEarly('stepLimit', count(step, 'step'));
        yield* this.#answerCalls(reply, room, step === maxSteps - 1);
      } else {
        const ending = await this.#conclude(reply, text);
        if (ending) return ending;
      }
    }
  }

  /** Passes a step's events on, with a blank line between its text and that of the steps before. */
  async *#step(): AsyncGenerator<StepEvent, StepOutcome> {
    const gap = this.text === '' ? '' : '\n\n';
    let hasText = false;
    let outcome: StepOutcome | undefined;
    const step = runStep(this.#context, this.#request, this.#promptTokens);
    const events = (async function* () {
      outcome = yield* step;
    })();
    for await (const event of events) {
      if (event.type === 'usage') this.usage = addUsage(this.usage, event.usage);
      if (event.type === 'text' && !hasText) {
        hasText = true;
        yield { ...event, text: gap + event.text };
      } else if (event.type === 'retry' && hasText) {
        hasText = false;
        yield { ...event, discardedChars: gap.length + event.discardedChars };
      } else {
        yield event;
      }
    }
    if (outcome?.text) this.text += gap + outcome.text;
    return outcome ?? { kind: 'cancelled', text: '' };
  }

  /** Local servers cut a prompt that is too long and answer as if nothing had happened. */
  #wasTruncated({ tokens }: Reply): boolean {
    if (this.#context.model.protocol !== 'compatible' || !tokens) return false;
    const { sections, exchanges } = this.#request;
    const results = exchanges.flatMap((exchange) => (exchange.kind === 'tools' ? exchange.results : []));
    const fewest = [...sections, ...results].reduce((sum, { text }) => sum + fewestTokens(text), 0);
    return fewest > 500 && tokens.inputTokens < fewest;
  }

  async *#answerCalls(
    { calls, replay }: Reply,
    room: number,
    isLast: boolean,
  ): AsyncGenerator<TurnEvent<Output>> {
    const { signal, endpoint } = this.#context;
    const results: ToolResult[] = [];
    this.#promptTokens += calls.length * TOKENS_PER_RESULT + (isLast ? estimateTokens(LAST_STEP_NOTE) : 0);
    for (const call of calls) {
      if (signal?.aborted) return;
      yield { type: 'toolCall', ...call };
      const result = await runToolCall(this.#prompt.tools ?? [], call, signal);
      const whole = await maskOutgoing(result.text, endpoint.key);
      const text = cutToFit(whole, Math.floor((room - this.#promptTokens) / (calls.length - results.length)));
      this.#promptTokens += estimateTokens(text);
      results.push({ ...result, text: isLast && call === calls.at(-1) ? text + LAST_STEP_NOTE : text });
      yield { type: 'toolResult', ...result, text, isCut: text !== whole };
    }
    this.#request.exchanges.push({ kind: 'tools', replay, results });
  }

  /** Null: a structured answer was unusable, and the model has been asked once more. */
  async #conclude({ finish, detail }: Reply, text: string): Promise<Ending<Output> | null> {
    const schema = this.#prompt.output;
    if (finish === 'refused' || finish === 'windowFull') return stopEarly(finish, detail);
    const stop = finish === 'cutOff' ? 'cutOff' : 'malformed';
    const limit = stop === 'cutOff' ? count(this.#request.maxOutputTokens, 'token') : undefined;
    if (!schema) return finish === 'done' ? { stop: 'done' } : stopEarly(stop, limit);

    let reason =
      finish === 'cutOff' ? 'It was cut off at the length limit, so be briefer.' : 'It broke the schema.';
    if (finish === 'done') {
      const parsed = parseAnswer(schema, text);
      if (parsed.kind === 'valid') return { stop: 'done', output: parsed.output };
      reason = parsed.reason;
    }
    const { exchanges } = this.#request;
    if (exchanges.some(({ kind }) => kind === 'correction')) return stopEarly(stop, limit);
    const note = await maskOutgoing(askForCorrection(reason), this.#context.endpoint.key);
    exchanges.push({ kind: 'correction', answer: text.trim() || '(no answer)', note });
    this.#promptTokens += estimateTokens(note);
    return null;
  }
}

/**
 * One question, with as many tool calls as the model needs. It never throws: the last event is always `end`.
 * The model's thinking is sent back only within the turn, so the next turn may use a different prompt.
 */
export async function* runTurn<Output>(
  model: Model,
  prompt: Prompt<Output>,
  { signal, cap, maxSteps = DEFAULT_MAX_STEPS }: TurnOptions = {},
): AsyncGenerator<TurnEvent<Output>, void> {
  let turn: Pick<Turn<Output>, 'run' | 'text' | 'usage'> | undefined;
  let ending: Ending<Output>;
  try {
    if (model.protocol === 'agent') {
      const { AgentTurn } = await import('./agents/turn.ts');
      turn = new AgentTurn(model, prompt, { signal, cap });
    } else {
      const endpoint = await model.connect();
      const provider = await openProvider(model.protocol, endpoint);
      const request = await firstRequest(model, prompt, endpoint.key);
      turn = new Turn({ model, endpoint, provider, signal, cap }, prompt, request);
    }
    ending = yield* turn.run(maxSteps);
  } catch (error) {
    ending = { stop: 'failed', problem: problemOf(error) };
  }
  yield {
    type: 'end',
    text: turn?.text ?? '',
    usage: turn?.usage ?? NO_USAGE,
    output: null,
    problem: null,
    ...ending,
  };
}

/** Runs a turn to its end, for a caller that wants the result more than the stream. */
export async function finishTurn<Output>(
  events: AsyncIterable<TurnEvent<Output>>,
  onEvent?: (event: TurnEvent<Output>) => void,
): Promise<TurnEnd<Output>> {
  for await (const event of events) {
    onEvent?.(event);
    if (event.type === 'end') return event;
  }
  throw new Error('A turn always ends with an "end" event');
}
