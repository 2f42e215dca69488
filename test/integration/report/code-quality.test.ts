import { expect, test } from 'vitest';
import type { ReviewResult } from '#contract/review.ts';
import { formatReport } from '../../../src-main/engine/review/report/index.ts';
import { cleanResult, finding, fullResult } from './results.ts';

const issuesOf = (result: ReviewResult) =>
  JSON.parse(formatReport({ ...result, scope: 'full' }, 'codequality'));

test('a finding has every field that GitLab requires, and its id as the fingerprint', () => {
  const findings = [finding({ endLine: 4, scenario: 'Tax is a tenth.' })];
  expect(issuesOf(cleanResult({ findings }))).toEqual([
    {
      check_name: 'correctness',
      description: 'The rate lost a zero',
      content: { body: '`rate` was 20.\n\nScenario: Tax is a tenth.' },
      fingerprint: 'f1',
      severity: 'critical',
      location: { path: 'tax.ts', lines: { begin: 2, end: 4 } },
    },
  ]);
});

test('severities keep their order in GitLab’s words', () => {
  const findings = (['critical', 'warning', 'suggestion', 'question'] as const).map((severity) =>
    finding({ id: severity, severity }),
  );
  expect(issuesOf(cleanResult({ findings })).map(({ severity }) => severity)).toEqual([
    'critical',
    'major',
    'minor',
    'info',
  ]);
});

test('a whole file and deleted code go on the first line, since GitLab needs a line of the tip', () => {
  const findings = [finding({ line: null, endLine: null }), finding({ id: 'f2', side: 'base', line: 9 })];
  expect(issuesOf(cleanResult({ findings }))).toMatchObject([
    { description: 'The rate lost a zero', location: { lines: { begin: 1 } } },
    { description: 'The rate lost a zero (line 9 before the change)', location: { lines: { begin: 1 } } },
  ]);
});

test('only a full review with no finding and no gap gives an empty report', () => {
  const lock = { path: 'yarn.lock', kind: 'excluded', reason: 'lock file' } as const;
  expect(issuesOf(cleanResult({ coverage: { hunks: 2, reviewed: 1, skipped: [lock] } }))).toEqual([]);

  const skipped = [lock, { path: 'big.ts', kind: 'failed', reason: 'the model timed out' } as const];
  const issues = issuesOf(
    cleanResult({ incomplete: ['The cost cap was reached.'], coverage: { hunks: 3, reviewed: 1, skipped } }),
  );
  expect(issues).toMatchObject([
    { check_name: 'verdict', severity: 'info' },
    { description: 'The cost cap was reached.', location: { path: 'tax.ts' } },
    { description: 'Not fully checked: the model timed out', location: { path: 'big.ts' } },
  ]);
  expect(new Set(issues.map(({ fingerprint }) => fingerprint)).size).toBe(3);
});

test('no control character of a model’s or a repository’s reaches a terminal', () => {
  const report = formatReport(
    fullResult((usual) => `${usual}\x1b[2J\u202e\x9b`),
    'codequality',
  );
  for (const character of ['\x1b', '\u202e', '\x9b']) expect(report).not.toContain(character);
});
