import { requiredFixes } from '#contract/review-outcome.ts';
import type { ReviewResult } from '#contract/review.ts';
import type { Comment, Exported, ExportFormat } from '#contract/triage.ts';
import type { Change } from '../../../change/index.ts';
import type { Symbols } from '../../../code/symbols/index.ts';
import { formatMarkdown } from '../markdown.ts';
import { notesOf } from './notes.ts';
import { formatCommentPatch } from './patch.ts';
import { formatAgentPrompt } from './prompt.ts';

interface Review {
  change: Change;
  result: ReviewResult;
  comments: readonly Comment[];
}

export async function exportReview(
  { change, result, comments }: Review,
  format: ExportFormat,
  symbols: Symbols,
): Promise<Exported> {
  const notes = notesOf(result, comments);
  if (format === 'patch') return formatCommentPatch(change, symbols, notes);
  return {
    text: format === 'prompt' ? formatAgentPrompt(result, notes) : `${formatMarkdown(result, comments)}\n`,
    included: notes.length + requiredFixes(result).gates.length,
    leftOut: 0,
  };
}
