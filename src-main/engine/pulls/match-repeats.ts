import { readFileSync } from 'node:fs';
import { z } from 'zod';
import type { Usage } from '#contract/models.ts';
import { placeOf } from '#contract/review-wording.ts';
import { installedPath } from '../platform/install/index.ts';
import { finishTurn, runTurn, type Models, type SpendingCap } from '../models/index.ts';
import type { Source } from '../models/tools/index.ts';
import { withoutMarker } from './markers.ts';
import type { RepeatMatcher, PossibleRepeat } from './repeats.ts';
import { clip } from './size.ts';

const FINDINGS_PER_REQUEST = 10;
const LONGEST_QUOTE = 1200;
const REPLIES_SHOWN = 2;

const answerSchema = z.object({
  matches: z.array(z.object({ finding: z.int(), thread: z.int().nullable() })),
});

export interface MatcherOptions {
  models: Models;
  /** Says which findings the model may be sent. */
  source: Source;
  /** `PROVIDER/ID`. */
  model: string;
  cap: SpendingCap;
  /** By question, so that a post agrees with its preview and is not paid for twice. */
  answers: {
    get(question: string): { thread: number | null } | undefined;
    set(question: string, answer: { thread: number | null }): unknown;
  };
  signal: AbortSignal | undefined;
  onUsage: (usage: Usage) => void;
}

/** As JSON, so that a comment cannot pass for the next part of the question. */
function questionOf({ finding, threads }: PossibleRepeat): string {
  return JSON.stringify({
    place: placeOf(finding),
    title: clip(finding.title, LONGEST_QUOTE),
    body: clip(finding.body, LONGEST_QUOTE),
    threads: threads.map((thread) => ({
      thread: thread.id,
      place: placeOf(thread),
      comments: thread.comments
        .slice(0, 1 + REPLIES_SHOWN)
        .map(({ body }) => clip(withoutMarker(body), LONGEST_QUOTE)),
    })),
  });
}

/** The model only says which are the same. It has no tools, and posts nothing. */
export function createRepeatMatcher({
  models,
  source,
  model,
  cap,
  answers,
  signal,
  onUsage,
}: MatcherOptions): RepeatMatcher {
  async function ask(questions: string[]): Promise<string | null> {
    const choice = await models.choose(model);
    if (choice.kind === 'none') return choice.problem.message;
    const sections = [
      {
        name: 'task',
        role: 'system' as const,
        text: readFileSync(installedPath('resources', 'prompts', 'repeats.md'), 'utf8'),
      },
      {
        name: 'findings',
        role: 'user' as const,
        text: questions.map((text, at) => `Finding ${at + 1}: ${text}`).join('\n\n'),
      },
    ];
    const { output, problem, usage } = await finishTurn(
      runTurn(choice.model, { sections, output: answerSchema }, { signal, cap }),
    );
    signal?.throwIfAborted();
    onUsage(usage);
    if (!output) return problem?.message ?? 'It gave no answer.';
    for (const [at, question] of questions.entries())
      answers.set(question, {
        thread: output.matches.find(({ finding }) => finding === at + 1)?.thread ?? null,
      });
    return null;
  }

  return async (candidates) => {
    const asked = candidates
      .filter(({ finding }) => source.whyFindingWithheld(finding) === null)
      .map((candidate) => ({ id: candidate.finding.id, question: questionOf(candidate) }));
    const open = asked.map(({ question }) => question).filter((question) => !answers.get(question));
    let failure: string | null = null;
    while (open.length > 0 && failure === null) failure = await ask(open.splice(0, FINDINGS_PER_REQUEST));
    const same = new Map<string, number>();
    for (const { id, question } of asked) {
      const thread = answers.get(question)?.thread;
      if (typeof thread === 'number') same.set(id, thread);
    }
    return { same, failure };
  };
}
