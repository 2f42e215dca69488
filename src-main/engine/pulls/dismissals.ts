import type { Dismissal } from '#contract/triage.ts';
import type { Conversation } from './conversation.ts';
import { clipped } from './size.ts';
import type { Remark } from './threads.ts';

/** Only at the start of a comment, so that a quote of the instructions dismisses nothing. */
const COMMAND = /^\s*`?assay dismiss(?: +`?([0-9a-f]{16}(?:-\d+)?)`?)? *:`?([^]*)$/i;
const LONGEST_REASON = 500;

type Ruling = Omit<Dismissal, 'findingId'>;

export interface Dismissals {
  byThread: Map<number, Ruling>;
  byFinding: Map<string, Ruling>;
  /** For each one that does not count, why. */
  notes: string[];
}

/** `assay dismiss: reason` in a thread, or `assay dismiss ID: reason` anywhere. To delete it takes it back. */
export async function readDismissals({ threads, notes, people }: Conversation): Promise<Dismissals> {
  const found: Dismissals = { byThread: new Map(), byFinding: new Map(), notes: [] };
  const read = async (remark: Remark, threadId: number | null): Promise<void> => {
    const [isCommand, id, words = ''] = COMMAND.exec(remark.body) ?? [];
    if (!isCommand) return;
    const ignore = (why: string): void =>
      void found.notes.push(`A dismissal by ${remark.author} does not count: ${why}.`);
    const ruling = {
      reason: clipped(words.trim(), LONGEST_REASON),
      who: remark.author,
      at: remark.createdAt,
    };
    if (!(await people.canWrite(remark))) ignore('GitHub does not confirm that they have write access');
    else if (ruling.reason === '') ignore('it gives no reason');
    else if (id) found.byFinding.set(id.toLowerCase(), ruling);
    else if (threadId !== null) found.byThread.set(threadId, ruling);
    else ignore('outside a thread it needs the finding’s id, as in `assay dismiss ID: reason`');
  };
  for (const { id, comments } of threads) for (const reply of comments.slice(1)) await read(reply, id);
  for (const note of notes) await read(note, null);
  return { ...found, notes: [...new Set(found.notes)] };
}
