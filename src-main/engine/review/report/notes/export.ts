import { byPlace } from '#contract/order.ts';
import { requiredFixes } from '#contract/review-outcome.ts';
import type { ReviewResult } from '#contract/review.ts';
import type { Exported, ExportFormat } from '#contract/triage.ts';
import type { Change } from '../../../change/index.ts';
import type { Symbols } from '../../../code/symbols/index.ts';
import type { WithheldPaths } from '../../../platform/secrets/index.ts';
import type { Database } from '../../../platform/store/index.ts';
import { triaged } from '../../result/dismissals.ts';
import { formatMarkdown } from '../markdown.ts';
import { notesOf } from './notes.ts';
import { formatCommentPatch } from './patch.ts';
import { formatAgentPrompt } from './prompt.ts';

/** `result` is exported with the reviewer's comments and decisions as they are now. Only a prompt leaves out what is `withheld`. */
export async function exportReview(
  db: Database,
  symbols: Symbols,
  change: Change,
  { result: found, format }: { result: ReviewResult; format: ExportFormat },
  withheld: WithheldPaths,
): Promise<Exported> {
  const result = await triaged(db, change, found);
  const notes = notesOf(result);
  if (format === 'patch') return formatCommentPatch(change, symbols, notes.toSorted(byPlace));
  return {
    text:
      format === 'prompt' ? await formatAgentPrompt(change, result, withheld) : `${formatMarkdown(result)}\n`,
    included: notes.length + requiredFixes(result).gates.length,
    leftOut: 0,
  };
}
