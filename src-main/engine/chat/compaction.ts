import { readFileSync } from 'node:fs';
import type { Conversation } from '#contract/chat-message.ts';
import type { Usage } from '#contract/models.ts';
import { linesWithin } from '../models/tools/index.ts';
import { tokensOf } from './context/piece.ts';
import { installedPath } from '../platform/install/index.ts';
import { finishTurn, promptRoom, runTurn, type Model } from '../models/index.ts';
import { maskSecrets } from '../platform/secrets/index.ts';
import type { History } from './history.ts';

/** Of the room for history. Much is freed at once, since each compaction rewrites the cached history. */
const KEPT_SHARE = 0.4;
const SUMMARY_SHARE = 0.25;
/** Of the model's room, beside the instructions and the summary so far. */
const TRANSCRIPT_SHARE = 0.5;
const TOKENS_PER_WORD = 3;
const LEAST_SUMMARY_TOKENS = 100;

interface Compaction {
  model: Model;
  history: History;
  /** The tokens that the summary and the remaining turns have between them. */
  room: number;
  signal: AbortSignal;
  onUsage(usage: Usage): void;
}

/** In pieces short enough that any of them fits a request. A secret cut in two would no longer be recognised. */
async function transcriptLines({ summary, turns }: History): Promise<string[]> {
  const text = [...summary, ...turns.flatMap(({ pieces }) => pieces)]
    .map(({ role, text }) => `## ${role === 'user' ? 'Engineer' : 'Assistant'}\n${text}\n`)
    .join('\n');
  return (await maskSecrets(text)).split('\n').flatMap((line) => line.match(/.{1,400}/gsu) ?? ['']);
}

/** Summarises the oldest turns. Null where the model fails to write one, or there is no room for it. */
export async function compact({
  model,
  history,
  room,
  signal,
  onUsage,
}: Compaction): Promise<Conversation['compacted']> {
  const fits = (from: number): boolean =>
    tokensOf(history.turns.slice(from).flatMap(({ pieces }) => pieces)) <= room * KEPT_SHARE;
  const lastFits = tokensOf(history.turns.at(-1)?.pieces ?? []) <= room * (1 - SUMMARY_SHARE);
  const folded = history.turns.filter((_, at) => !fits(at) && !(lastFits && at === history.turns.length - 1));
  const summaryTokens = Math.floor(room * SUMMARY_SHARE);
  const throughId = folded.at(-1)?.lastId;
  if (throughId === undefined || summaryTokens < LEAST_SUMMARY_TOKENS) return null;

  const instructions = readFileSync(installedPath('resources', 'prompts', 'compaction.md'), 'utf8');
  const length = `Summarise all of the above in at most ${Math.floor(summaryTokens / TOKENS_PER_WORD)} words.`;
  const lines = await transcriptLines({ ...history, turns: folded });
  let summary = '';
  while (lines.length > 0) {
    const taken = Math.max(1, linesWithin(lines, promptRoom(model.info) * TRANSCRIPT_SHARE).length);
    const sections = [
      { name: 'Instructions', role: 'system', text: instructions },
      { name: 'Conversation', role: 'user', text: [summary, ...lines.splice(0, taken), length].join('\n') },
    ] as const;
    const end = await finishTurn(runTurn(model, { sections }, { signal }));
    if (end.usage.requests > 0) onUsage(end.usage);
    summary = linesWithin(end.text.trim().split('\n'), summaryTokens).join('\n');
    if (end.stop !== 'done' || summary === '') return null;
  }
  return { throughId, summary };
}
