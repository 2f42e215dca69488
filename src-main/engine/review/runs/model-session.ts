import { z } from 'zod';
import { addUsage, NO_USAGE, type Usage } from '#contract/models.ts';
import type { ShownLines } from '../../models/tools/index.ts';
import {
  finishTurn,
  runTurn,
  type Model,
  type Prompt,
  type Section,
  type SpendingCap,
} from '../../models/index.ts';
import type { Symbols } from '../../code/symbols/index.ts';
import type { Group } from '../prepare/manifest.ts';
import type { Material } from '../prepare/material.ts';
import { reviewerTools } from '../prepare/reviewer-tools.ts';
import { digestOf, digestOfResult, type Lookup, type AnswerCache } from './answer-cache.ts';
import type { ReadFile } from '../prepare/read-file.ts';

export const CANCELLED = 'The review was cancelled.';
/** After this many failures in a row with never an answer, a model is taken to be down. */
const FAILURES_TO_GIVE_UP = 3;
/** Enough for the five reviewers to start together. */
export const CONCURRENT_TURNS = 8;

export interface Question<Output> {
  model: Model;
  sections: Section[];
  output: z.ZodType<Output>;
  /** The files whose patch `read_diff` gives with no path. Null: no tools at all. */
  files: readonly ReadFile[] | null;
  /** The hunks that the prompt holds, which `read_diff` then leaves out. */
  inPrompt?: Group['shown'];
  /** The id of the pass that asks, if one does. */
  passId?: string;
  onActivity?: (label: string) => void;
}

export type Reply<Output> = { text: string; lookups: Lookup[]; shown: ShownLines[] } & (
  { output: Output; failure: null } | { output: null; failure: string }
);

interface SessionSetting {
  material: Material;
  symbols: Symbols;
  answerCache: AnswerCache;
  cap: SpendingCap;
  signal: AbortSignal;
  onUsage(total: Usage, latest: Usage, passId: string | undefined): void;
}

export function promptOf<Output>(
  material: Material,
  symbols: Symbols,
  { sections, output, files }: Question<Output>,
): Prompt<Output> {
  return { sections, output, tools: files ? reviewerTools(material, symbols, { files }) : [] };
}

/** Every request of a run goes through this. It applies the cap, adds up usage, and orders turns to share a cache. */
export class ModelSession {
  usage = NO_USAGE;
  readonly #setting: SessionSetting;
  readonly #cached = new Map<string, Promise<unknown>>();
  readonly #health = new Map<string, { failures: string[]; hasAnswered: boolean }>();

  constructor(setting: SessionSetting) {
    this.#setting = setting;
  }

  async ask<Output>(question: Question<Output>): Promise<Reply<Output>> {
    const { model, sections, output } = question;
    const prefix = digestOf([
      model.info.name,
      z.toJSONSchema(output),
      sections.slice(0, sections.findLastIndex(({ cache }) => cache) + 1),
    ]);
    // A prefix can be read from the cache only once the first answer to it has begun.
    const first = this.#cached.get(prefix);
    const { promise, resolve } = Promise.withResolvers<undefined>();
    if (first) await first;
    else this.#cached.set(prefix, promise);
    try {
      return await this.#turn(question, () => resolve(undefined));
    } finally {
      resolve(undefined);
    }
  }

  /** As `ask`, unless an answer is stored under `key`. */
  async askOnce<Output>(key: unknown, question: Question<Output>): Promise<Reply<Output>> {
    const { answerCache } = this.#setting;
    const fullKey = [question.model.info.name, key];
    const output = await answerCache.recall<Output>(fullKey);
    if (output !== null) return { output, failure: null, text: '', lookups: [], shown: [] };
    const reply = await this.ask(question);
    if (reply.failure === null) answerCache.keep(fullKey, reply.output, reply.lookups);
    return reply;
  }

  async #turn<Output>(question: Question<Output>, onStart: () => void): Promise<Reply<Output>> {
    const { material, symbols, cap, signal, onUsage } = this.#setting;
    const { model, sections, output, files, inPrompt, passId, onActivity } = question;
    const health = this.#health.get(model.info.name) ?? { failures: [], hasAnswered: false };
    this.#health.set(model.info.name, health);
    const isDown = !health.hasAnswered && health.failures.length >= FAILURES_TO_GIVE_UP;
    const refusal = signal.aborted ? CANCELLED : isDown && health.failures.at(-1);
    if (refusal) return { output: null, failure: refusal, text: '', lookups: [], shown: [] };

    const lookups: Lookup[] = [];
    const shown: ShownLines[] = [];
    let call = { input: undefined as unknown, shown: [] as ShownLines[] };
    const tools = files
      ? reviewerTools(material, symbols, { files, inPrompt, onShown: (lines) => call.shown.push(lines) })
      : [];
    const end = await finishTurn(runTurn(model, { sections, output, tools }, { signal, cap }), (event) => {
      if (event.type === 'start') {
        health.hasAnswered = true;
        onStart();
      } else if (event.type === 'usage') {
        onUsage((this.usage = addUsage(this.usage, event.usage)), event.usage, passId);
      } else if (event.type === 'retry') {
        onActivity?.(`${event.problem.message} Trying again.`);
      } else if (event.type === 'toolCall') {
        call = { input: event.input, shown: [] };
        onActivity?.(
          tools.find(({ name }) => name === event.name)?.label(event.input) ?? 'Called an unknown tool',
        );
      } else if (event.type === 'toolResult') {
        lookups.push({ name: event.name, input: call.input, digest: digestOfResult(event.name, event.text) });
        if (!event.isCut && !event.isError) shown.push(...call.shown);
      }
    });
    const read = { text: end.text, lookups, shown };
    if (end.stop === 'done' && end.output !== null) return { ...read, output: end.output, failure: null };
    const failure = end.problem ? `${end.problem.message} ${end.problem.hint}` : CANCELLED;
    if (end.stop === 'failed') health.failures.push(failure);
    return { ...read, output: null, failure };
  }
}
