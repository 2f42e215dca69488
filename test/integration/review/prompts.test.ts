import { expect, test } from 'vitest';
import { pagesOf } from '#contract/pages.ts';
import { LANGUAGES } from '../../../src-main/engine/code/languages/index.ts';
import { promptText } from '../../../src-main/engine/review/prompts.ts';
import { repoWith } from '../../support/repo.ts';
import { findings, roleOf } from '../../support/reviewers.ts';
import { filler, startReviewers } from './support.ts';

const base = { 'readme.md': 'Hello\n' };
const code = (name: string, count: number) =>
  Array.from(
    { length: count },
    (_, at) => `export const ${name}${at} = (rows) => rows.length + ${at};\n`,
  ).join('');
const textsOf = (server, role: string): string[] =>
  server.requests.filter((seen) => roleOf(seen) === role).map(({ text }) => text);

test('by default every reviewer is shown the whole diff, and all but the first read it from the cache', async () => {
  const { review, server } = await startReviewers(repoWith({ base, tip: { 'a.js': code('a', 800) } }).root);
  expect(await review()).toMatchObject({ verdict: 'pass', effort: 'standard' });
  const roles = [
    'security',
    'correctness',
    'performance',
    'maintainability',
    'reliability',
    'testing',
    'secondLook',
  ];
  const requests = server.requests.filter((seen) => roles.includes(roleOf(seen)));
  expect(requests.map(({ text }) => text.includes('+export const a799 '))).toEqual(roles.map(() => true));
  expect(requests.filter(({ billed }) => billed.cacheReadTokens < billed.inputTokens * 0.9)).toHaveLength(1);
});

test('a provider with no cheap cache gets a manifest', async () => {
  const { client, request } = await startReviewers(repoWith({ base, tip: { 'a.js': code('a', 300) } }).root);
  await client.settings.update({
    models: { 'openai/plain': { contextWindow: 200_000, price: { input: 1, output: 4 } } },
  });
  const { requests } = await client.review.dryRun({ ...request, model: 'openai/plain' });
  expect(JSON.stringify(requests)).not.toContain('a299 =');
});

test('with a manifest, no layer passes on code that its reviewer never saw', async () => {
  const { review, server, client } = await startReviewers(
    repoWith({ base, tip: { 'a.js': code('a', 300) } }).root,
  );
  await client.settings.update({ reviewPrompt: 'manifest' });
  const { layers } = await review();
  expect(textsOf(server, 'security').map((text) => text.includes('a299 ='))).toEqual([false, true]);
  expect(layers.slice(3)).toMatchObject([
    { layer: 'testing', status: 'not-assessed', summary: expect.stringContaining('did not read 1 hunk') },
    { layer: 'security', status: 'passed' },
  ]);
});

test('a manifest is a quarter of a large diff, shows the hunk that matters, and points at a removed guard', async () => {
  const guarded = (imports: string, guard: string) => `${imports}\n${code('x', 9)}${guard}${code('y', 9)}`;
  const bulk = Object.fromEntries(
    [0, 1, 2, 3, 4, 5, 6, 7].map((at) => [`src/bulk${at}.js`, code(`b${at}_`, 109)]),
  );
  const repo = repoWith({
    base: { 'a.js': guarded("import 'node:os';", 'requireAdmin(user);\n') },
    tip: { ...bulk, 'a.js': guarded("import 'node:fs';", ''), 'count.js': 'export const tokenCount = 1;\n' },
  });
  const { client, request } = await startReviewers(repo.root);
  await client.settings.update({ reviewPrompt: 'manifest' });
  const bodies = new Map(
    (await client.review.dryRun(request)).requests.map(({ reviewer, body }) => [
      reviewer,
      JSON.stringify(body),
    ]),
  );
  expect(repo.git('diff', 'main').length).toBeGreaterThan(45_000);
  expect(
    [...bodies]
      .filter(([, body]) => body.length > 45_000 / 4)
      .map(([reviewer, body]) => `${reviewer} ${body.length}`),
  ).toEqual([]);
  const security = bodies.get('security');
  expect(security).toContain('-requireAdmin(user);');
  expect(security).not.toContain('node:fs');
  expect(security).toContain('a.js:9-13 (removed: access or secrets)');
  expect(security).not.toMatch(/count\.js:\d/);
});

test('read_diff does not repeat the hunks that the prompt shows', async () => {
  const toolCalls = [
    { name: 'read_diff', input: {} },
    { name: 'read_diff', input: { path: 'a.js' } },
  ];
  const { review, server } = await startReviewers(repoWith({ base, tip: { 'a.js': 'shown();\n' } }).root, {
    security: ({ toolResults }) => (toolResults.length > 0 ? findings() : { toolCalls }),
  });
  await review();
  const results = server.requests.flatMap(({ toolResults }) => toolResults);
  expect(results).toEqual(Array(2).fill(expect.stringContaining('left out')));
  expect(results.join('')).not.toContain('shown()');
});

test('reviewers are told the intent, real callers, what was deleted, what ran and what is left out', async () => {
  const repo = repoWith({
    base: {
      'db.ts': 'export class Db {\n  connect() {\n    return 1;\n  }\n}\nexport function unused() {}\n',
      'app.ts': "import { Db } from './db';\nexport const started = new Db().connect();\n",
      'queue.ts': 'export const open = (queue) => queue.connect();\n',
    },
    tip: { 'yarn.lock': 'a\n' },
  });
  repo.commit('Count two connections\n\nThe pool needs a spare.', {
    'db.ts': 'export class Db {\n  connect() {\n    return 2;\n  }\n}\n',
  });
  const { review, server, client } = await startReviewers(repo.root);
  await client.settings.update({ excludedPaths: ['yarn.lock'] });
  const requirements = [{ path: 'pull request #7', title: 'Pool', text: 'Keeps a spare connection.' }];
  await review({ requirements });
  const [text] = textsOf(server, 'correctness');
  expect(text).toMatch(/untrusted[^]*Keeps a spare connection\.[^]*The pool needs a spare\./);
  expect(text).toContain('connect at app.ts:2: export const started = new Db().connect();');
  expect(text).not.toContain('queue.ts');
  expect(text).toContain('Deleted: unused');
  expect(text).toContain('No build or test was run');
  expect(text).toMatch(/cannot be shown: yarn\.lock/);
  expect(text).toContain('Pitfalls in JavaScript');
  expect(textsOf(server, 'requirements')[0].split('Keeps a spare connection.')).toHaveLength(2);

  server.requests.length = 0;
  await review({ fresh: true, gateResults: [{ name: 'build', status: 'passed' }] });
  expect(textsOf(server, 'correctness')[0]).toContain('- build: passed');
  expect(textsOf(server, 'correctness')[0]).not.toContain('No build or test was run');
});

test('of a convention file, only the rules about code are sent', async () => {
  const process =
    '# Contributing\n\nThanks for helping!\n\n## Pull requests\n\nYou must sign each commit.\n\n## Setup\n\nRun make.\n';
  const rules =
    '\n## Code style\n\n### Money\n\nCents, as integers.\n\n## Other\n\n- Be kind.\n- Never log a card number.\n';
  const sentFor = async (text: string) => {
    const { review, server } = await startReviewers(
      repoWith({ base: { 'CONTRIBUTING.md': text }, tip: { 'a.cfg': 'a\n' } }).root,
    );
    await review();
    return textsOf(server, 'architecture');
  };
  const [text] = await sentFor(process + rules);
  expect(text).toMatch(/### Money\n\nCents, as integers\.\n\n## Other\n\n- Never log a card number\./);
  expect(text).not.toMatch(/Thanks|sign each|Run make|Be kind/);
  expect(await sentFor(process)).toEqual([]);
});

test('every language has a list of pitfalls', () => {
  for (const { family } of LANGUAGES) expect(promptText(`languages/${family}`)).toMatch(/^Pitfalls in /);
});

test('a page ends between hunks, and loses nothing', () => {
  const hunks = Array.from({ length: 30 }, (_, at) => `@@ -${at} +${at} @@\n${filler('+a', 60)}`);
  const text = `## a.txt\n${hunks.join('')}`;
  const pages = pagesOf(text);
  expect(pages.join('')).toBe(text);
  expect(pages.slice(1).map((page) => page.slice(0, 3))).toEqual(['@@ ', '@@ ', '@@ ']);
});
