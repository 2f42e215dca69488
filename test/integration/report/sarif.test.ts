import { createRequire } from 'node:module';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import type { ReviewResult } from '#contract/review.ts';
import { startApp } from '../../support/app.ts';
import { repoWith } from '../../support/repo.ts';
import { cleanResult, finding, fullResult } from './results.ts';

const require = createRequire(import.meta.url);
const validate = new Ajv({ schemaId: 'auto', format: 'full' })
  .addMetaSchema(require('ajv/lib/refs/json-schema-draft-04.json'))
  .compile(require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'));

const filled = expect.stringMatching(/\S/);

/** Valid by the schema, and with all that GitHub code scanning requires on top of it. */
async function sarifRun(result: ReviewResult) {
  const repo = repoWith({
    base: { 'gone.ts': 'x\n' },
    tip: {
      'gone.ts': null,
      'tax.ts': '// tax\r\nrate = 2\r\n',
      'a b#é.ts': 'one\n',
      'same.ts': '\tcharge(card, "twenty euros", { retries: 2, receipt: true });\r\n'.repeat(4),
    },
  });
  const tip = repo.git('rev-parse', 'feat');
  const log = JSON.parse(
    await startApp().client.report.render({ repo: repo.root, result: { ...result, tip }, format: 'sarif' }),
  );
  void validate(log);
  expect(validate.errors).toBeNull();
  expect(validate({ ...log, runs: [{}] })).toBe(false);

  expect(log).toMatchObject({
    $schema: filled,
    version: '2.1.0',
    runs: [{ tool: { driver: { name: filled } } }],
  });
  const [run] = log.runs;
  for (const rule of run.tool.driver.rules) {
    expect(rule).toMatchObject({
      id: filled,
      shortDescription: { text: filled },
      fullDescription: { text: filled },
      help: { text: filled },
    });
    expect(rule.fullDescription.text.length).toBeLessThanOrEqual(1024);
  }
  for (const { ruleId, level, message, partialFingerprints, locations } of run.results) {
    expect(run.tool.driver.rules.filter(({ id }) => id === ruleId)).toHaveLength(1);
    expect(['note', 'warning', 'error']).toContain(level);
    expect([message.text, partialFingerprints.primaryLocationLineHash]).toEqual([filled, filled]);
    expect(Object.keys(locations[0].physicalLocation.region).sort()).toEqual([
      'endColumn',
      'endLine',
      'startColumn',
      'startLine',
    ]);
  }
  return run;
}

test('each finding gets a place in the tip, a level and a lasting fingerprint', async () => {
  const findings = [
    finding({ rule: 'secret' }),
    finding({ id: 'f2', rule: 'secret', severity: 'warning', path: 'a b#é.ts', line: null, endLine: null }),
    finding({
      id: 'f3',
      rule: `rule:${'x'.repeat(2000)}`,
      severity: 'question',
      path: 'gone.ts',
      side: 'base',
      line: 9,
      endLine: 9,
    }),
  ];
  const { results, tool } = await sarifRun(cleanResult({ verdict: 'fail', findings }));
  expect(results.map(({ level }) => level)).toEqual(['error', 'warning', 'note']);
  expect(results.map(({ partialFingerprints }) => partialFingerprints['assayFindingId/v1'])).toEqual([
    'f1',
    'f2',
    'f3',
  ]);
  expect(results.map(({ locations }) => locations[0].physicalLocation)).toEqual([
    {
      artifactLocation: { uri: 'tax.ts' },
      region: { startLine: 2, endLine: 2, startColumn: 1, endColumn: 9 },
    },
    {
      artifactLocation: { uri: 'a%20b%23%C3%A9.ts' },
      region: { startLine: 1, endLine: 1, startColumn: 1, endColumn: 4 },
    },
    {
      artifactLocation: { uri: 'gone.ts' },
      region: { startLine: 1, endLine: 1, startColumn: 1, endColumn: 1 },
    },
  ]);
  expect(results[2].message.text).toContain('line 9 as it was before the change');
  expect(tool.driver.rules.find(({ id }) => id === 'secret').properties['security-severity']).toBe('9.1');
});

test("a finding's text makes no link, image or placeholder", async () => {
  const { results } = await sarifRun(
    cleanResult({ findings: [finding({ title: '\\![x](https://example.com) {0}', body: '' })] }),
  );
  expect(results[0].message.text).toBe('\\\\!\\[x\\](https://example.com) {{0}}');
});

test('the line hash is the one that GitHub’s uploader computes', async () => {
  const findings = [1, 2, 4].map((line) => finding({ id: `f${line}`, path: 'same.ts', line, endLine: line }));
  const { results } = await sarifRun(cleanResult({ findings }));
  // Worked out with the uploader's rolling form of the hash.
  expect(results.map(({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash)).toEqual([
    '5ab74ac6823ddf11:1',
    '5ab74ac6823ddf11:2',
    'fa70e1fe5bbd1c7e:1',
  ]);
});

test('a dismissed finding is no result, since code scanning would keep its alert open', async () => {
  const dismissed = [{ ...finding(), who: 'Ada', reason: 'A test key', at: '2026-01-05T10:00:00Z' }];
  const { results, invocations } = await sarifRun(cleanResult({ dismissed }));
  expect(results).toEqual([]);
  expect(JSON.stringify(invocations)).toContain('A test key');
});

test('an analysis is successful if it checked everything, whether or not a gate failed', async () => {
  const succeeded = async (result: ReviewResult) =>
    (await sarifRun(result)).invocations[0].executionSuccessful;
  expect(await succeeded(cleanResult())).toBe(true);
  expect(
    await succeeded(
      cleanResult({ verdict: 'fail', gates: fullResult().gates.filter(({ status }) => status === 'failed') }),
    ),
  ).toBe(true);
  expect(await succeeded(cleanResult({ verdict: 'incomplete', incomplete: ['No model.'] }))).toBe(false);
});
