import { expect, test } from 'vitest';
import { finishReview } from '#contract/review-run.ts';
import { problemFrom } from '../../support/app.ts';
import { repoWith } from '../../support/repo.ts';
import { reviewerOf, text } from './support.ts';

const user = text("import { taxOf } from '../tax';", 'taxOf();');

async function withRemovedFunction() {
  const repo = repoWith({
    base: { 'tax.ts': 'export function taxOf() {}\n', 'old/a.ts': user, 'older/b.ts': user },
    tip: { 'tax.ts': 'export {};\n' },
  });
  const reviewer = reviewerOf(repo);
  const result = await reviewer.review();
  const open = async () => (await reviewer.review()).findings.map(({ path, line }) => `${path}:${line}`);
  return { ...reviewer, repo, result, open, first: result.findings[0] };
}

test('findings with one cause share it, and are one entry in the text and Markdown reports', async () => {
  const { client, repo, result } = await withRemovedFunction();
  expect(result.findings.map(({ cause }) => cause)).toEqual(Array(4).fill(expect.any(String)));
  const render = (format: 'text' | 'markdown') => client.report.render({ repo: repo.root, result, format });
  const report = await render('text');
  expect(report.match(/was removed, but/g)).toHaveLength(1);
  expect(report).toMatch(/The same cause, in 3 more places:\s+old\/a.ts:2\s+older\/b.ts:1\s+older\/b.ts:2\n/);
  expect(await render('markdown')).toMatch(/`old\/a.ts:1` and 3 more places[^]*- `older\/b.ts:2`/);
});

test('a group is dismissed in one step, stays so as it grows, and one of it can be reopened', async () => {
  const { client, target, repo, first, open } = await withRemovedFunction();
  const group = { target, cause: first.cause, severity: first.severity };
  expect(await problemFrom(client.triage.decideGroup({ ...group, reason: ' ' }))).toMatchObject({
    code: 'REASON_MISSING',
  });
  await client.triage.decideGroup({ ...group, reason: 'Dead code' });
  repo.commit('Use it again', { 'old/c.ts': user });
  expect(await open()).toEqual([]);
  await client.triage.decide({ target, finding: first, decision: { action: 'reopen' } });
  expect(await open()).toEqual(['old/a.ts:1']);
  await client.triage.decideGroup({ ...group, reason: null });
  expect(await open()).toHaveLength(6);
  await client.triage.undo({ target });
  expect(await open()).toEqual(['old/a.ts:1']);
});

test('a dismissal does not cover a more severe finding, alone or in a group', async () => {
  const { client, target, first, open } = await withRemovedFunction();
  await client.triage.decideGroup({
    target,
    cause: first.cause,
    severity: 'question',
    reason: 'Another one',
  });
  const decision = { action: 'dismiss', reason: 'Another one' } as const;
  await client.triage.decide({ target, finding: { ...first, severity: 'question' }, decision });
  expect(await open()).toHaveLength(4);
});

test('a dismissal of missing tests survives the finding growing and moving', async () => {
  const tested = { 'a.test.ts': "import { a } from './a';\na();\n", 'a.ts': 'export function a() {}\n' };
  const repo = repoWith({ base: tested, tip: { 'm.ts': 'export function m() {\n  return 1;\n}\n' } });
  const { client, target, review } = reviewerOf(repo);
  const [finding] = (await review()).findings;
  await client.triage.decide({
    target,
    finding,
    decision: { action: 'dismiss', reason: 'Tested end to end' },
  });
  repo.commit('More', { 'm.ts': `export function b() {\n  return 2;\n}\n${repo.read('m.ts')}` });
  const { findings, dismissed } = await review();
  expect([findings, dismissed]).toMatchObject([[], [{ rule: 'missing-tests' }]]);
  expect(dismissed[0].title).not.toBe(finding.title);
});

test('a mute holds for its path on every branch, is listed, and is lifted or undone', async () => {
  const { client, target, repo, open, review } = await withRemovedFunction();
  const rule = 'broken-reference';
  await client.triage.mute({ target, rule, path: 'old/' });
  await client.triage.mute({ target, rule: 'secret', path: '' });
  expect(await open()).toEqual(['older/b.ts:1', 'older/b.ts:2']);
  expect((await review()).dismissed[0]).toMatchObject({
    reason: 'The rule is muted in old/',
    mutedIn: 'old/',
  });

  repo.git('branch', 'other');
  const other = { repo: repo.root, range: { branch: 'other' } };
  const reviewOther = async () => finishReview(await client.review.run({ ...other, useModel: false }));
  await client.triage.mute({ target, rule, path: '' });
  expect((await reviewOther()).verdict).toBe('pass');
  await client.triage.undo({ target });
  expect((await reviewOther()).findings).toHaveLength(2);
  await client.triage.unmute({ target: other, rule, path: 'old/' });
  expect(await open()).toHaveLength(4);
  expect(await client.triage.mutes({ target })).toMatchObject([
    { rule: 'secret', path: '', who: 'Reviewer' },
  ]);
});
