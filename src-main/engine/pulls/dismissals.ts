import type { Dismissal } from '#contract/finding.ts';
import type { ForgeWords } from '#contract/forges.ts';
import type { Conversation } from './conversation.ts';
import type { PostedComment } from './forge.ts';
import { clip } from './size.ts';

/** Only at the start of a comment, so that a quote of the instructions dismisses nothing. */
const COMMAND = /^\s*`?assay dismiss(?: +`?([0-9a-f]{16}(?:-\d+)?)`?)? *:`?([^]*)$/i;
const LONGEST_REASON = 500;

type DismissalDetails = Omit<Dismissal, 'findingId'>;

export interface Dismissals {
  byThread: Map<number, DismissalDetails>;
  byFinding: Map<string, DismissalDetails>;
  /** For each one that does not count, why. */
  notes: string[];
}

/** `assay dismiss: reason` in a thread, or `assay dismiss ID: reason` anywhere. Deleting the comment undoes it. */
export async function readDismissals(
  { threads, notes, permissions }: Conversation,
  { name }: ForgeWords,
): Promise<Dismissals> {
  const found: Dismissals = { byThread: new Map(), byFinding: new Map(), notes: [] };
  const read = async (comment: PostedComment, threadId: number | null): Promise<void> => {
    const [isCommand, id, words = ''] = COMMAND.exec(comment.body) ?? [];
    if (!isCommand) return;
    const ignore = (why: string): void =>
      void found.notes.push(`A dismissal by ${comment.author} does not count: ${why}.`);
    const dismissal = {
      reason: clip(words.trim(), LONGEST_REASON),
      who: comment.author,
      at: comment.createdAt,
    };
    if (!(await permissions.canWrite(comment)))
      ignore(`${name} does not confirm that they have write access`);
    else if (dismissal.reason === '') ignore('it gives no reason');
    else if (id) found.byFinding.set(id.toLowerCase(), dismissal);
    else if (threadId !== null) found.byThread.set(threadId, dismissal);
    else ignore('outside a thread it needs the finding’s id, as in `assay dismiss ID: reason`');
  };
  for (const { id, comments } of threads) for (const reply of comments.slice(1)) await read(reply, id);
  for (const note of notes) await read(note, null);
  return { ...found, notes: [...new Set(found.notes)] };
}
