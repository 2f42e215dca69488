import { printable, printableName, printableJson } from '#contract/printable.ts';
import type { DryRun } from '#contract/review-run.ts';
import { estimateWords } from '#contract/review-wording.ts';
import { count } from '#contract/wording.ts';
import { stringify } from 'yaml';

/** YAML shows a prompt's lines as lines, whichever vendor's shape the body has. */
function requestLines({ reviewer, group, body }: DryRun['requests'][number]): string[] {
  const lines = printable(stringify(body, { lineWidth: 0, aliasDuplicateObjects: false })).split('\n');
  return [
    printableName(`Request: ${reviewer}, group ${group}`),
    ...lines.map((line) => `  ${line}`.trimEnd()),
  ];
}

export function formatDryRun(dryRun: DryRun, format: 'text' | 'json'): string {
  if (format === 'json') return `${printableJson(dryRun)}\n`;
  const { requests, estimate } = dryRun;
  const closing = [
    ...estimate.notes,
    ...estimate.commands.map(({ name, command }) => `With --gates, ${name} would run: ${command}`),
    estimate.model === null
      ? 'No model would be called: static checks only.'
      : `Estimate for ${estimate.model}: ${estimateWords(estimate)}.`,
    `Dry run: ${count(requests.length, 'first request')} shown. Nothing was sent, and there is no verdict.`,
  ];
  return `${[...requests.flatMap(requestLines), ...closing.map(printableName)].join('\n')}\n`;
}
