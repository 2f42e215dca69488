import { expect, test } from 'vitest';
import { startApp } from '../../support/app.ts';
import { repoWith } from '../../support/repo.ts';
import { claim, findings, readingPatch, roleOf } from '../../support/reviewers.ts';
import { filler, startReviewers } from './support.ts';

const base = { 'readme.md': 'Hello\n' };
const manyFiles = (count: number, lines: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`f${at}.txt`, filler(`f${at}`, lines)]));

test('a quote that stands twice goes to the nearer line, or with no line to the whole file', async () => {
  const repo = repoWith({
    base,
    tip: { 'a.txt': `${filler('a', 9)}return null;\n${filler('b', 49)}return null;\n` },
  });
  const { review } = await startReviewers(repo.root, {
    correctness: findings(claim('a.txt', 'return null;', { line: 59, replacement: 'return 0;' })),
    security: findings(claim('./a.txt', '+return  null;')),
  });
  const [whole, placed] = (await review()).findings;
  expect(whole).toMatchObject({ rule: 'security', path: 'a.txt', line: null });
  expect(placed).toMatchObject({
    line: 60,
    fix: { state: 'applies', diff: expect.stringMatching(/^@@ -57,4/) },
  });
});

test('deleted code is found at the base, a fix that breaks the syntax is left out, and untouched code can be at fault', async () => {
  const repo = repoWith({ base: { ...base, 'a.js': 'check();\nrun(1);\n' }, tip: { 'a.js': 'run(2);\n' } });
  const { review } = await startReviewers(repo.root, {
    correctness: findings(
      claim('a.js', '-check();'),
      claim('a.js', 'run(2);', { replacement: 'run((1;' }),
      claim('readme.md', 'Hello'),
    ),
  });
  const result = await review();
  expect(result.findings.map(({ side, fix }) => [side, fix]).sort()).toEqual([
    ['base', undefined],
    ['tip', undefined],
    ['tip', undefined],
  ]);
  expect(result.dropped).toEqual([]);
});

test('hunks that a reviewer reads with tools are not sent again', async () => {
  const { review, server, client } = await startReviewers(repoWith({ base, tip: manyFiles(3, 250) }).root, {
    correctness: (request) => readingPatch(request),
    secondLook: (request) => readingPatch(request),
  });
  await client.settings.update({ reviewPrompt: 'manifest' });
  expect(await review()).toMatchObject({ verdict: 'pass', coverage: { hunks: 3, reviewed: 3 } });
  expect(server.requests.some(({ text }) => text.includes('have not been read yet'))).toBe(false);
  expect(server.requests.find((seen) => roleOf(seen) === 'security')?.text).not.toContain(
    'holds line number',
  );
});

test('in a small window every line still reaches a reviewer, and the ledger agrees with the prompts', async () => {
  const tip = { ...manyFiles(5, 100), 'huge.txt': filler('huge', 900) };
  const failOnLine500 = ({ text }) => (text.includes('huge holds line number 500 ') ? 'garbage' : findings());
  const { review, server, client } = await startReviewers(repoWith({ base, tip }).root, {
    correctness: failOnLine500,
    secondLook: failOnLine500,
  });
  await client.settings.update({
    model: server.model,
    models: { [server.model]: { contextWindow: 14_000, maxOutputTokens: 2000 } },
  });
  const result = await review();
  const sent = new Set(server.requests.flatMap(({ text }) => text.split('\n')));
  expect(
    Object.values(tip)
      .flatMap((text) => text.trim().split('\n'))
      .filter((line) => !sent.has(`+${line}`)),
  ).toEqual([]);
  expect(result).toMatchObject({
    verdict: 'incomplete',
    coverage: { reviewed: 5, skipped: [{ path: 'huge.txt', kind: 'failed' }] },
  });
});

test('ignored, lock and credential files are listed, and reach no model', async () => {
  const repo = repoWith({
    base: { '.framework/config.yaml': 'ignore: ["**/*.gen.ts"]\n' },
    tip: {
      'src/b.gen.ts': 'hidden(((\n',
      'yarn.lock': '# hidden\n',
      '.env': 'A=hidden\n',
      'src/c.ts': 'export const shown = 1;\n',
    },
  });
  const toolCalls = [
    { name: 'read_diff', input: {} },
    { name: 'read_file', input: { path: 'src/b.gen.ts' } },
    { name: 'grep', input: { pattern: 'hid+en' } },
  ];
  const { review, server } = await startReviewers(repo.root, {
    security: ({ toolResults }) => (toolResults.length > 0 ? findings() : { toolCalls }),
  });
  const result = await review();
  expect(result.coverage.skipped.map(({ path, kind }) => `${kind} ${path}`)).toEqual([
    'excluded .env',
    'excluded src/b.gen.ts',
    'excluded yarn.lock',
  ]);
  expect(server.requests.filter(({ text }) => /A=hidden|hidden\(|hidden\n/.test(text))).toEqual([]);
  expect(await review({ useModel: false })).toMatchObject({ verdict: 'pass', findings: [] });
});

test('a new commit pays only for the files that it changes, that use them, or that a reviewer looked up', async () => {
  const repo = repoWith({
    base: { 'notes.txt': 'one\n' },
    tip: {
      'rate.js': 'export const rate = 1;\n',
      'tax.js': "import { rate } from './rate.js';\nrun(rate);\n",
      'other.js': 'alone();\n',
    },
  });
  const toolCalls = [{ name: 'read_file', input: { path: 'notes.txt' } }];
  const { review, server } = await startReviewers(repo.root, {
    correctness: ({ text }) =>
      text.includes('+alone();') ? findings(claim('other.js', 'alone();')) : findings(),
    security: ({ toolResults }) => (toolResults.length > 0 ? findings() : { toolCalls }),
  });
  const first = await review();
  const rerunAfter = async (files: Record<string, string>) => {
    repo.commit('Go on', files);
    server.requests.length = 0;
    const result = await review();
    expect(result.findings).toEqual(first.findings);
    expect(result.coverage.reviewed).toBe(result.coverage.hunks);
    return (role: string) =>
      server.requests.find((seen) => roleOf(seen) === role)?.text.match(/(?<=^## )\S+/gm);
  };

  const afterRate = await rerunAfter({ 'rate.js': 'export const rate = 2;\n' });
  expect(afterRate('correctness')).toEqual(['rate.js', 'tax.js']);
  expect(afterRate('refuter')).toBeUndefined();
  expect((await rerunAfter({ 'notes.txt': 'two\n' }))('security')).toEqual([
    'notes.txt',
    'other.js',
    'rate.js',
    'tax.js',
  ]);
});

test('a chosen rule runs alone, on its files and model, with its body before any code', async () => {
  const rule = '---\nname: No sleeping\npaths: ["*.py"]\nmodel: claude-haiku-5-5\n---\nNever call sleep.\n';
  const repo = repoWith({
    base: { '.framework/rules/sleep.md': rule },
    tip: { 'a.py': 'from time import sleep\nsleep(1)\n', 'b.js': 'globalThis.sleep(2);\n' },
  });
  const { review, server } = await startReviewers(repo.root, {
    rule: findings(claim('a.py', 'sleep(1)'), claim('b.js', 'sleep(2)')),
  });
  expect(await review({ rules: ['sleep'] })).toMatchObject({
    scope: 'partial',
    findings: [{ rule: 'rule:sleep', path: 'a.py' }],
    rules: [{ id: 'sleep', status: 'violated' }],
    coverage: { reviewed: 1, skipped: [{ path: 'b.js', kind: 'excluded' }] },
  });
  expect(server.requests.map(roleOf)).toEqual(['rule', 'refuter']);
  expect(server.requests[0]).toMatchObject({
    model: 'claude-haiku-5-5',
    text: expect.stringMatching(/Never call sleep.*sleep\(1\)/s),
  });
  expect(server.requests[0].text).not.toContain('sleep(2)');
});

test('a project’s checklist gives a finding for a failure, and must be answered in full', async () => {
  const repo = repoWith({
    base: {
      '.framework/checklists/data.md': '# Data\n\n- No table is dropped.\n- Each step is reversible.\n',
    },
    tip: { 'a.sql': 'BEGIN;\nDROP TABLE users;\n' },
  });
  const evidence = [{ path: 'a.sql', line: 9, quote: 'DROP TABLE users' }];
  const criteria = [{ id: 'data-1', status: 'fail', explanation: 'It drops users.', evidence }];
  const result = await (await startReviewers(repo.root, { checklists: { json: { criteria } } })).review();
  expect(result.checklists.find(({ id }) => id === 'data')?.criteria).toMatchObject([
    { status: 'fail', evidence: [{ line: 2 }] },
    { status: 'not-assessed' },
  ]);
  expect(result).toMatchObject({
    verdict: 'incomplete',
    findings: [{ rule: 'checklist:data-1', severity: 'warning' }],
  });
});

test('a dry run needs no key, and shows the very requests that a run sends', async () => {
  const repo = repoWith({ base, tip: manyFiles(2, 100) });
  const { review, server, request, client } = await startReviewers(repo.root);
  const { requests, estimate } = await startApp().client.review.dryRun(request);
  expect(estimate).toMatchObject({ problem: { code: 'NO_MODEL' }, groups: 1, maxCostUsd: 5 });
  expect(estimate.costUsd).toBeGreaterThan(0);

  await review();
  const sent = server.requests.find((seen) => roleOf(seen) === 'security');
  expect(requests.find(({ reviewer }) => reviewer === 'security')?.body).toEqual(sent?.body);
  expect(await client.review.estimate(request)).toMatchObject({ costUsd: 0, reusedPasses: estimate.passes });
});
