// A provider's answers as they came over the wire, so that a replay still runs all of Assay's own code.
import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { writeFileSync } from 'atomically';
import { z } from 'zod';
import { AssayError } from '#contract/errors.ts';
import type { Model, ModelChoice, Models } from '../../src-main/engine/models/index.ts';
import { digestOf } from '../../src-main/engine/review/runs/answer-cache.ts';
import { readData } from './input.ts';

const modelSchema = z.object({
  info: z.looseObject({ name: z.string() }),
  protocol: z.string(),
  label: z.string(),
  retries: z.int(),
});

const tapeSchema = z.object({
  version: z.literal(1),
  /** By the name that was asked for; the empty one is the default. */
  models: z.record(z.string(), modelSchema),
  panel: z.array(modelSchema),
  /** By a digest of the request, in the order in which they came. No request, header or key is kept. */
  answers: z.record(z.string(), z.array(z.object({ type: z.string(), body: z.string() }))),
  /** By model, of its last review that took no answer from here. */
  timesMs: z.record(z.string(), z.record(z.string(), z.number()).nullable()),
});

const HOW_TO_RECORD = 'Run with --record on the same folder, which asks only for what is missing.';
const NO_ENDPOINT = { baseUrl: 'http://replay.invalid', key: 'a-replay-needs-no-key', fetch: null };

/** Where a vendor gives a tool call no id, its SDK makes up a new one each time. */
const withoutCallIds = (body: string): unknown =>
  JSON.parse(body, (key, value) => (key === 'id' && typeof value === 'string' ? undefined : value));

/** One review's answers. Recording adds to what the file holds; replaying sends nothing and writes nothing. */
export class Recording {
  readonly #path: string;
  readonly #isReplay: boolean;
  readonly #tape: z.infer<typeof tapeSchema>;
  readonly #asked = new Map<string, number>();
  #hasReplayed = false;
  #hasSent = false;
  #hasMissed = false;

  constructor(path: string, mode: 'record' | 'replay') {
    this.#path = path;
    this.#isReplay = mode === 'replay';
    if (existsSync(path)) {
      const hint = 'Delete it, and record again.';
      this.#tape = readData(path, { schema: tapeSchema, name: 'a recording', hint });
    } else if (this.#isReplay) {
      throw new AssayError('NOT_RECORDED', 'It was not recorded.', { hint: HOW_TO_RECORD });
    } else {
      this.#tape = { version: 1, models: {}, panel: [], answers: {}, timesMs: {} };
    }
    if (this.#isReplay) return;
    // Finds out that the folder cannot be written to before anything is paid for.
    this.#save();
    process.on('exit', this.#save);
  }

  /** What the pipeline needs of `real`, with every request passing through here. */
  models(real: Models): Models {
    const tape = this.#tape;
    const described = ({ info, protocol, label, retries }: Model) => ({ info, protocol, label, retries });
    const choose = async (name?: string): Promise<ModelChoice> => {
      if (this.#isReplay) {
        const model = tape.models[name ?? ''];
        if (model) return { kind: 'ready', model: this.#tapped(model) };
        const message = `It was not recorded with ${name ?? 'the default model'}.`;
        return { kind: 'none', problem: { code: 'NOT_RECORDED', message, hint: HOW_TO_RECORD } };
      }
      const choice = await real.choose(name);
      if (choice.kind === 'none') return choice;
      tape.models[name ?? ''] = tape.models[choice.model.info.name] = described(choice.model);
      return { kind: 'ready', model: this.#tapped(choice.model) };
    };
    const panel = async (primary: Model, size: number): Promise<Model[]> => {
      const others = this.#isReplay ? tape.panel : (await real.panel(primary, size)).slice(1);
      tape.panel = others.map(described);
      return [primary, ...others.map((model) => this.#tapped(model))];
    };
    return { choose, panel, withheldPaths: () => real.withheldPaths() } as Models;
  }

  /** A replayed answer takes no time, so a review that had any has the recorded times, or none. */
  trueTimes(model: string, measuredMs: Record<string, number>): Record<string, number> | null {
    if (!this.#hasReplayed) this.#tape.timesMs[model] = measuredMs;
    else if (this.#hasSent) this.#tape.timesMs[model] = null;
    return this.#tape.timesMs[model] ?? null;
  }

  /** The pipeline takes a missing answer for a failed pass, and carries on. That must not be scored. */
  requireWhole(): void {
    if (!this.#hasMissed) return;
    throw new AssayError(
      'NOT_RECORDED',
      'The recording has no answer to a request, so a prompt may have changed.',
      {
        hint: HOW_TO_RECORD,
      },
    );
  }

  [Symbol.dispose](): void {
    process.off('exit', this.#save);
    if (!this.#isReplay) this.#save();
  }

  readonly #save = (): void => {
    try {
      mkdirSync(dirname(this.#path), { recursive: true });
      writeFileSync(this.#path, JSON.stringify(this.#tape));
    } catch (cause) {
      const hint = 'Give --record a folder that you can write to.';
      throw new AssayError('WRITE_FAILED', `The recording cannot be written: ${cause.message}`, {
        hint,
        cause,
      });
    }
  };

  #tapped(model: Model): Model {
    if (model.protocol === 'agent') {
      throw new AssayError(
        'USAGE',
        `${model.info.name} makes its own requests, so they cannot be recorded.`,
        {
          hint: 'Leave out --record.',
        },
      );
    }
    const connect = async () => {
      const endpoint = this.#isReplay ? NO_ENDPOINT : await model.connect();
      const fetch = (url, init) => this.#answer(model, init.body, () => endpoint.fetch(url, init));
      return { ...endpoint, fetch };
    };
    return { storedKey: async () => null, ...model, connect };
  }

  async #answer({ info }: Model, body: string, send: () => Promise<Response>): Promise<Response> {
    const digest = digestOf([info.name, withoutCallIds(body)]);
    const answers = this.#tape.answers;
    const turn = this.#asked.get(digest) ?? 0;
    const known = answers[digest]?.[turn];
    if (known) {
      this.#asked.set(digest, turn + 1);
      this.#hasReplayed = true;
      return new Response(known.body, { headers: { 'content-type': known.type } });
    }
    if (this.#isReplay) {
      this.#hasMissed = true;
      return Response.json({ error: { message: 'Not recorded' } }, { status: 400 });
    }

    this.#hasSent = true;
    const response = await send();
    // A refusal may quote the key, and may not be repeated tomorrow.
    if (!response.ok) return response;
    const answer = { type: response.headers.get('content-type') ?? '', body: '' };
    this.#asked.set(digest, (answers[digest] ??= []).push(answer));
    const decoder = new TextDecoder();
    // Holding the stream back would delay the reviewers that wait for this one's cache.
    const copier = new TransformStream({
      transform(chunk, stream) {
        answer.body += decoder.decode(chunk, { stream: true });
        stream.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(copier), { headers: { 'content-type': answer.type } });
  }
}
