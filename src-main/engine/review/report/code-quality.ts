import { createHash } from 'node:crypto';
import type { Finding, Severity } from '#contract/finding.ts';
import { printable, printableJson } from '#contract/printable.ts';
import { requiredFixes } from '#contract/review-outcome.ts';
import { verdictSummary } from '#contract/review-wording.ts';
import type { ReviewResult } from '#contract/review.ts';

/** One entry of GitLab's Code Quality report. */
interface Issue {
  check_name: string;
  description: string;
  content?: { body: string };
  /** GitLab keeps one issue for each, and compares them with the target branch's to tell what is new. */
  fingerprint: string;
  severity: 'critical' | 'major' | 'minor' | 'info';
  location: { path: string; lines: { begin: number; end: number } };
}

const SEVERITIES: Record<Severity, Issue['severity']> = {
  critical: 'critical',
  warning: 'major',
  suggestion: 'minor',
  question: 'info',
};
const FIRST_LINE = { begin: 1, end: 1 };

/** GitLab shows the tip, so a finding about a whole file or about deleted code goes on the first line. */
function issueOf({ id, rule, severity, path, side, line, endLine, title, body, scenario }: Finding): Issue {
  const aboutBase = side === 'base' && line !== null ? ` (line ${line} before the change)` : '';
  return {
    check_name: rule,
    description: printable(title + aboutBase),
    content: { body: printable([body, scenario && `Scenario: ${scenario}`].filter(Boolean).join('\n\n')) },
    fingerprint: id,
    severity: SEVERITIES[severity],
    location: {
      path,
      lines: side === 'tip' && line !== null ? { begin: line, end: endLine ?? line } : FIRST_LINE,
    },
  };
}

/** The format has no place for a verdict, and an empty report reads as a pass. So what qualifies it is an issue. */
function caveatsOf(result: ReviewResult): Issue[] {
  const { scope, incomplete, coverage, dismissed, files } = result;
  const caveat = (
    name: string,
    severity: Issue['severity'],
    text: string,
    path = files[0]?.path ?? '.',
  ): Issue => ({
    check_name: name,
    description: printable(text),
    fingerprint: createHash('sha256').update(`${path}\0${text}`).digest('hex'),
    severity,
    location: { path, lines: FIRST_LINE },
  });
  const caveats = [
    ...incomplete.map((reason) => caveat('not-checked', 'major', reason)),
    ...coverage.skipped
      .filter(({ kind }) => kind === 'failed')
      .map(({ path, reason }) => caveat('not-checked', 'major', `Not fully checked: ${reason}`, path)),
    ...requiredFixes(result).gates.map(({ name }) => caveat('gate', 'critical', `Gate ${name} failed.`)),
    ...dismissed.map(({ who, title, reason, path }) =>
      caveat('dismissed', 'info', `Dismissed by ${who}: ${title} (${reason})`, path),
    ),
  ];
  if (scope === 'full' && caveats.length === 0) return [];
  return [caveat('verdict', 'info', `Verdict: ${verdictSummary(result)}`), ...caveats];
}

export function formatCodeQuality(result: ReviewResult): string {
  return printableJson([...result.findings.map(issueOf), ...caveatsOf(result)]);
}
