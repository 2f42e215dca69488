import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { GateResult } from '#contract/gates.ts';
import { startApp } from '../../support/app.ts';
import { repoWith } from '../../support/repo.ts';
import { githubToken } from '../../support/secrets.ts';
import { reviewerOf, text } from './support.ts';

test('nothing that an agent is given quotes an excluded file', async () => {
  const repo = repoWith({
    base: {
      'vault/rates.ts': text(
        'export function rate(a: number) {',
        '  return a;',
        '}',
        'export function fee() {',
        '  return 1 + 2 + 3;',
        '}',
      ),
      'use.ts': text("import { fee, rate } from './vault/rates.ts';", 'rate(1);', 'fee();'),
    },
    tip: {
      'vault/rates.ts': text(
        'export function rate(a: number, zebraTerm: number) {',
        '  return a;',
        '}',
        'export function zebraFee() {',
        '  return 1 + 2 + 3;',
        '}',
      ),
      'vault/list.ts': text('export const zebraList = zebraMissing();'),
      'open.ts': text('export const shown = openMissing();'),
    },
  });
  const { client, target, comment, review } = reviewerOf(repo, startApp({ ASSAY_EXCLUDED_PATHS: 'vault/' }));
  await comment('My own words', 'vault/rates.ts', 1);
  const found = await review();
  const listed = found.findings.filter(({ path }) => path === 'vault/list.ts');
  await client.triage.decide({ target, finding: listed[0], decision: { action: 'dismiss', reason: 'Fine' } });
  const gate = (name: string, output: string) =>
    ({ name, output, status: 'failed', command: name, exitCode: 1, summary: '' }) as GateResult;
  const gates = [gate('lint', 'rates.ts:1: zebraTerm is unused'), gate('test', 'open.ts:1: openGate')];
  const result = { ...found, gates };

  const report = (await client.triage.export({ target, result, format: 'markdown' })).text;
  for (const quote of ['zebraTerm', 'zebraFee', 'zebraMissing']) expect(report).toContain(quote);
  const prompt = (await client.triage.export({ target, result, format: 'prompt' })).text;
  expect(prompt).toContain('openGate');
  const batch = (await client.agentLoop.send({ target, findings: found.findings })).text;
  const received = await client.agentLoop.receive({ ...target, waitSeconds: 0 });
  const checks = (await client.tools.call({ ...target, name: 'static_review', input: { types: false } }))
    .text;
  for (const sent of [prompt, batch, received, checks]) {
    expect(sent).not.toContain('zebra');
    expect(sent).toContain('openMissing');
    expect(sent).toContain('use.ts:2');
  }
  for (const sent of [prompt, batch]) {
    expect(sent).toContain('My own words');
    expect(sent).toContain('Only the reviewer resolves');
  }

  const { runId } = await client.agentReview.start({ ...target, agent: 'bot', types: false });
  const title = 'fee was renamed, but the old name is still used here';
  const repeat = { path: 'use.ts', quote: 'fee();', title, body: 'It throws.', scenario: 'Load use.ts.' };
  const { rejected } = await client.agentReview.submit({
    runId,
    findings: [
      { ...repeat, severity: 'warning' },
      { ...repeat, severity: 'warning', quote: 'import { fee, rate }' },
    ],
  });
  expect(rejected.map(({ reason }) => reason)).toContain('duplicate');
  expect(JSON.stringify(rejected)).not.toContain('zebra');
});

test('a secret on a line that a check quotes stays out of the cache', async () => {
  const token = githubToken();
  const repo = repoWith({
    base: { 'tsconfig.json': '{}', 'a.ts': 'export const count = (n: number) => n;\n' },
    tip: {
      'b.ts': text(
        "import { count } from './a';",
        `missing('${token}');`,
        `count('${token}' as const);`,
        `count(1); // @ts-ignore ${token}`,
      ),
    },
  });
  const { app, review } = reviewerOf(repo);
  const rules = (await review()).findings.map(({ rule }) => rule);
  expect(rules).toEqual(expect.arrayContaining(['secret', 'unresolved-reference', 'type-error']));
  await app.close();
  const cache = readFileSync(join(app.home, 'cache.db'), 'latin1');
  expect(cache).toContain('unresolved-reference');
  expect(cache.includes(token)).toBe(false);
});
