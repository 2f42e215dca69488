import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { inChapterOrder, type Chapter } from '#contract/overview.ts';
import { formatHunks, type Change, type DiffedFile } from '../../change/index.ts';
import { estimateTokens, promptRoom, type Model, type Prompt } from '../../models/index.ts';
import { describeFile, fenced, linesWithin, type Source } from '../../models/tools/index.ts';
import { installedPath } from '../../platform/install/index.ts';
import { maskSecrets } from '../../platform/secrets/index.ts';
import { everyHunkOf } from '../chapter-file.ts';

/** Grouping needs the gist of each hunk, so a large window is not filled. */
const MOST_TOKENS = 60_000;
/** Of the model's room. The rest is for the instructions, the list of files, and a second try. */
const DIFF_SHARE = 0.5;
const INTENT_SHARE = 0.1;
const MOST_TOKENS_A_HUNK = 2500;

/** No chapter of a model's is `mechanical`: that takes a proof. */
export const answerSchema = z.object({
  summary: z.string(),
  chapters: z.array(
    z.object({
      role: z.enum(['core', 'follows', 'separate', 'tests', 'support']),
      title: z.string(),
      summary: z.string(),
      parts: z.array(z.string()),
    }),
  ),
});
export type Answer = z.infer<typeof answerSchema>;

/** What the model is to place of one file. `F3` names all of it, and `F3.2` the file's second hunk. */
export interface ListedFile {
  id: string;
  file: DiffedFile;
  hunks: number[];
  note: string;
  movedLines: number;
}

/** Each file once, in the order of the chapters, with what they have of it outside the mechanical one. */
export function listFiles(change: Change, chapters: readonly Chapter[]): ListedFile[] {
  const toRead = chapters.filter(({ role }) => role !== 'mechanical');
  const entries = Map.groupBy(
    toRead.flatMap(({ files }) => files),
    ({ path }) => path,
  );
  return inChapterOrder(change.files, toRead).map((file, index) => {
    const own = entries.get(file.path) ?? [];
    const hunks = own.flatMap((entry) => entry.hunks ?? everyHunkOf(file)).sort((a, b) => a - b);
    const movedLines = own.reduce((sum, entry) => sum + (entry.movedLines ?? 0), 0);
    return { id: `F${index + 1}`, file, hunks, note: own[0]?.note ?? '', movedLines };
  });
}

/** Masked before it is cut, since half a secret is no longer recognised. */
async function describeIntent({ commits }: Change, description: string, tokens: number): Promise<string> {
  const messages = commits.map(({ subject, body }) => `Commit: ${subject}\n${body}`.trim());
  const text = await maskSecrets([description, ...messages].filter(Boolean).join('\n\n'));
  return text && `What the author says:\n${fenced(linesWithin(text.split('\n'), tokens).join('\n'))}`;
}

/** The files that come first get the room first. The others are listed without their code. */
async function describeFiles(
  source: Source,
  files: readonly ListedFile[],
  tokens: number,
): Promise<{ text: string; unseenHunks: number }> {
  let [room, unseenHunks] = [tokens, 0];
  const blocks: string[] = [];
  for (const { id, file, hunks, note } of files) {
    const isWithheld = source.whyWithheld(file.path) !== null;
    blocks.push(`### ${id}: ${describeFile(file)}${note && !isWithheld ? `\n${note}` : ''}`);
    const texts = room > 0 && hunks.length > 0 ? await source.texts(file) : null;
    const formatted = texts && !('reason' in texts) ? formatHunks(texts, file.hunks) : [];
    let unseen = 0;
    for (const index of hunks) {
      const lines = formatted[index]?.trimEnd().split('\n') ?? [];
      const shown = linesWithin(lines, Math.min(room, MOST_TOKENS_A_HUNK));
      // The first line only says where the hunk is.
      if (shown.length < 2) {
        unseen += 1;
        continue;
      }
      const cut = shown.length < lines.length ? ` (its first ${shown.length} of ${lines.length} lines)` : '';
      const block = `${id}.${index + 1}${cut}\n${fenced(shown.join('\n'), 'diff')}`;
      blocks.push(block);
      room -= estimateTokens(block);
    }
    if (unseen > 0) blocks.push(`Hunks that are not shown: ${unseen}. ${id} covers them.`);
    unseenHunks += unseen;
  }
  return { text: blocks.join('\n'), unseenHunks };
}

export interface NarrationInput {
  change: Change;
  /** Those that the symbol graph gives. */
  chapters: readonly Chapter[];
  description: string;
  source: Source;
  model: Model;
}

export async function buildPrompt(
  { change, chapters, description, source, model }: NarrationInput,
  files: readonly ListedFile[],
): Promise<{ prompt: Prompt<Answer>; unseenHunks: number }> {
  const room = Math.min(promptRoom(model.info), MOST_TOKENS / DIFF_SHARE);
  const instructions = readFileSync(installedPath('resources', 'prompts', 'walkthrough.md'), 'utf8');
  const mechanical = chapters.find(({ role }) => role === 'mechanical');
  const { text, unseenHunks } = await describeFiles(source, files, room * DIFF_SHARE);
  const sections = [
    { name: 'Instructions', role: 'system', text: instructions },
    { name: 'Intent', role: 'user', text: await describeIntent(change, description, room * INTENT_SHARE) },
    {
      name: 'Set aside',
      role: 'user',
      text: mechanical ? `Already in a last chapter: ${mechanical.title}` : '',
    },
    { name: 'Files', role: 'user', text },
  ] as const;
  return { prompt: { sections, output: answerSchema }, unseenHunks };
}
