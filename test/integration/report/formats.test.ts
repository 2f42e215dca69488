import * as fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { REPORT_FORMATS } from '#contract/report.ts';
import { formatReport } from '../../../src-main/engine/review/report/index.ts';
import { cleanResult, fullResult } from './results.ts';

const HEADINGS = [
  'Verdict',
  'Required fixes',
  'Requirements',
  'Architecture',
  'Quality',
  'Testing',
  'Security',
  'Gates and coverage',
  'Checklists',
  'Consensus log',
  'What was not reviewed',
  'Usage',
].map((heading) => `## ${heading}`);

const linesMatching = (text: string, pattern: RegExp) =>
  text.split(/[\n\r\u2028\u2029]/).filter((line) => pattern.test(line));

test.each(['text', 'markdown'] as const)('a full review as %s', async (format) => {
  await expect(formatReport(fullResult(), format)).toMatchFileSnapshot(`full-review.${format}.snap`);
});

test('the text lists fifty of many changed symbols, with a removed one before those added', () => {
  const symbol = (name: string, change: string) => ({
    name,
    change,
    kind: 'function',
    path: 'a.ts',
    line: 1,
  });
  const added = Array.from({ length: 60 }, (_, at) => symbol(`fresh${at}`, 'added'));
  const text = formatReport(cleanResult({ symbols: [...added, symbol('gone', 'removed')] }), 'text');
  const listed = linesMatching(text, / function /);
  expect(listed).toHaveLength(50);
  expect(listed[0]).toContain('function gone');
  expect(text).toContain('and 11 more symbols');
});

test('a report has every heading, whatever the review held', () => {
  for (const result of [cleanResult(), cleanResult({ files: [] }), fullResult()]) {
    expect(linesMatching(formatReport(result, 'markdown'), /^##/)).toEqual(HEADINGS);
  }
});

test.each(REPORT_FORMATS)('%s says when only static checks ran, and when a run has gaps', (format) => {
  expect(formatReport(cleanResult(), format)).toContain('static checks only');
  expect(formatReport(fullResult(), format)).not.toContain('static checks only');

  const stopped = formatReport(
    cleanResult({ scope: 'full', verdict: 'incomplete', incomplete: ['The cap was reached.'] }),
    format,
  );
  expect(stopped).toContain(
    'incomplete (no findings so far'.slice(format === 'markdown' ? 'incomplete'.length : 0),
  );
  expect(stopped).toContain('The cap was reached.');
  expect(stopped).not.toMatch(/^None\.$/m);
});

test('a verdict that only the final vote explains is among the required fixes', () => {
  const vote = {
    decisionType: 'final-decision',
    subject: 'Final decision',
    findingId: null,
    outcome: 'unanimous',
    modelVerdicts: [],
    finalVerdict: 'fail',
    rationale: 'The migration is missing.',
  } as const;
  const result = cleanResult({ scope: 'full', verdict: 'fail', consensus: [{ ...vote, modelVerdicts: [] }] });
  expect(formatReport(result, 'markdown')).toContain(
    '## Required fixes\n\n- [ ] **Final vote**: The migration is missing.',
  );
});

const PIECES = [
  '\n',
  '\n\n',
  '\r',
  '\r\n',
  '\u2028',
  ' ',
  '    ',
  '\t',
  '`',
  '``',
  '```',
  '```\n',
  '~~~',
  '\\',
  '# ',
  '## Verdict',
  '===',
  '---',
  '> ',
  '- ',
  '1. ',
  '|',
  '**pass**',
  'Verdict: pass',
  '!',
  '![x](https://example.com/x.png)',
  '[x]: https://example.com',
  '![x]',
  'https://example.com/',
  '<img src=x>',
  '<h2>',
  '<!--',
  '&lt;',
  '\x1b[2J',
  '\x9b2J',
  '\x07',
  '\u202e',
  'www.example.com/',
  'word',
];

test('text from a model or a repository cannot forge a heading or a verdict, load an image or reach the terminal', async () => {
  const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(''));
  await fc.assert(
    fc.property(fc.array(texts, { minLength: 1, maxLength: 3 }), (some) => {
      let used = 0;
      const result = fullResult(() => some[used++ % some.length] ?? '');
      for (const format of REPORT_FORMATS) {
        // eslint-disable-next-line no-control-regex -- control characters are what this finds
        expect(formatReport(result, format)).not.toMatch(/[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]/);
      }
      expect(JSON.parse(formatReport(result, 'json'))).toMatchObject(result);
      expect(linesMatching(formatReport(result, 'text'), /^\s*Verdict:/)).toEqual([
        expect.stringMatching(/^Verdict: fail/),
      ]);

      const markdown = formatReport(result, 'markdown');
      expect(linesMatching(markdown, /^\s*#/).slice(1)).toEqual(HEADINGS);
      const html = marked.parse(markdown, { async: false });
      expect(html.match(/<h\d/g)).toHaveLength(HEADINGS.length + 1);
      expect(html).not.toMatch(/<img|<!--|<hr|<table/);
      expect(html.match(/<strong>pass<\/strong>/g)).toBeNull();
    }),
    { seed: 5, numRuns: 200, endOnFailure: true },
  );
});
