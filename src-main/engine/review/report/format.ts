import { printableJson } from '#contract/printable.ts';
import type { ReportFormat } from '#contract/report.ts';
import { verdictSummary } from '#contract/review-wording.ts';
import type { ReviewResult } from '#contract/review.ts';
import { formatCodeQuality } from './code-quality.ts';
import { formatMarkdown } from './markdown.ts';
import { formatSarif, type TipLines } from './sarif.ts';
import { formatText } from './text.ts';

const FORMATTERS: Record<ReportFormat, (result: ReviewResult, tipLines: TipLines) => string> = {
  text: formatText,
  json: (result) => printableJson({ ...result, summary: verdictSummary(result) }),
  markdown: formatMarkdown,
  sarif: formatSarif,
  codequality: formatCodeQuality,
};

export function formatReport(
  result: ReviewResult,
  format: ReportFormat,
  tipLines: TipLines = new Map(),
): string {
  return `${FORMATTERS[format](result, tipLines)}\n`;
}
