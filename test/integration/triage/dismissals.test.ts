import { expect, test } from 'vitest';
import type { Finding } from '#contract/finding.ts';
import { REPORT_FORMATS } from '#contract/report.ts';
import { applyDismissals } from '../../../src-main/engine/review/index.ts';
import { problemFrom } from '../../support/app.ts';
import { runCli } from '../../support/cli.ts';
import { connectMcp } from '../../support/mcp.ts';
import { repoWith } from '../../support/repo.ts';
import { claim, findings, vote, type Script } from '../../support/reviewers.ts';
import { githubToken } from '../../support/secrets.ts';
import { startReviewers } from '../review/support.ts';
import { reviewerOf, text } from './support.ts';

const KEY = `token = "${githubToken()}"`;
const DISMISS = { action: 'dismiss', reason: 'A revoked sample' } as const;

async function withDismissedKey(content = text('[first]', KEY, '[last]')) {
  const repo = repoWith({ base: { 'readme.md': 'Hello\n' }, tip: { 'a.cfg': content } });
  const reviewer = reviewerOf(repo);
  const { client, target } = reviewer;
  const before = await reviewer.review();
  const [finding] = before.findings;
  const step = await client.triage.decide({ target, finding, decision: DISMISS });
  return { ...reviewer, repo, before, finding, step };
}

const dismissal = ({ id }: Finding) => ({ findingId: id, reason: 'No', who: 'Reviewer', at: '' });

test('a dismissed finding is listed and not counted, in every format, in the CLI and over MCP', async () => {
  const { app, client, repo, before, review } = await withDismissedKey();
  const result = await review();
  expect(before.verdict).toBe('fail');
  expect(result).toMatchObject({
    verdict: 'pass',
    findings: [],
    dismissed: [{ rule: 'secret', line: 2, reason: 'A revoked sample', who: 'Reviewer' }],
  });
  for (const format of REPORT_FORMATS) {
    const report = await client.report.render({ repo: repo.root, result, format });
    expect(report).toMatch(/Reviewer[^]*A revoked sample|A revoked sample[^]*Reviewer/);
    expect(report).toContain('1 dismissed');
  }
  const [cli, mcp] = await Promise.all([
    runCli(['-C', repo.root, 'review', '--no-model', '--format', 'json'], { env: { ASSAY_HOME: app.home } }),
    connectMcp(repo.root, { home: app.home }),
  ]);
  expect([cli.exitCode, cli.json().dismissed.length]).toEqual([0, 1]);
  expect(await mcp.read('static_review')).toMatch(
    /Verdict: pass[^]*dismissed by Reviewer \(A revoked sample\)/,
  );
});

test('a dismissal follows its line through an amend and a rename, and never passes to a twin', async () => {
  const { repo, review } = await withDismissedKey(text('[first]', KEY, '[last]', KEY));
  repo.write({ 'a.cfg': null, 'b.cfg': text('[new]', KEY, '[first]', KEY, '[last]', KEY) }).git('add', '-A');
  repo.git('commit', '--amend', '--no-edit');
  expect(await review()).toMatchObject({
    verdict: 'fail',
    findings: [{ line: 2 }, { line: 6 }],
    dismissed: [{ path: 'b.cfg', line: 4 }],
  });
  repo.commit('Drop the first', { 'b.cfg': null, 'a.cfg': text('[first]', '[last]', KEY) });
  expect(await review()).toMatchObject({ findings: [{ line: 3 }], dismissed: [] });
});

test('another key in the place of a dismissed one is a new finding, as is the same one on another branch', async () => {
  const { repo, review, client, openChange } = await withDismissedKey();
  repo.git('branch', 'other');
  const other = await openChange(repo, { branch: 'other' });
  expect((await client.review.static({ changeId: other.id })).verdict).toBe('fail');
  repo.commit('Swap the key', { 'a.cfg': text('[first]', `token = "${githubToken('b')}"`, '[last]') });
  expect(await review()).toMatchObject({ verdict: 'fail', dismissed: [] });
});

test('each decision can be undone, and a stored run shows them as they stand', async () => {
  const { client, target, finding, before, repo, openChange, step } = await withDismissedKey();
  const { id: changeId } = await openChange(repo);
  const now = async () => (await client.review.get({ runId: before.runId, changeId })).result;
  const wording = { severity: 'warning', title: 'Rotate it', body: `It was ${githubToken()}` } as const;
  await client.triage.decide({ target, finding, decision: { action: 'accept' } });
  await client.triage.decide({ target, finding, decision: { action: 'edit', wording } });
  expect(await now()).toMatchObject({
    verdict: 'conditional',
    findings: [{ accepted: true, body: 'It was [masked secret]', original: { severity: 'critical' } }],
  });
  expect(await client.triage.undo({ target })).toMatchObject({ action: 'edit' });
  expect(await now()).toMatchObject({
    verdict: 'fail',
    findings: [{ accepted: true, title: finding.title }],
  });
  await client.triage.undo({ target });
  expect((await now()).dismissed).toHaveLength(1);
  expect(await client.triage.undo({ target, step: step.id })).toEqual(step);
  expect(await client.triage.undo({ target })).toBeNull();
  expect(await now()).toEqual(before);

  const blank = client.triage.decide({ target, finding, decision: { action: 'dismiss', reason: ' ' } });
  expect((await problemFrom(blank)).code).toBe('REASON_MISSING');
});

const smallRepo = () =>
  repoWith({ base: { 'a.cfg': 'old\n' }, tip: { 'a.cfg': 'first line\nsecond line\n' } });
const PASSED = { gateResults: [{ name: 'ci', status: 'passed' as const }] };

async function reviewedByPanel(finalVote: string, ...claims: object[]) {
  const votes = { finalVote: vote(finalVote) };
  const script = { ...votes, security: findings(...claims) };
  return (await startReviewers(smallRepo().root, script, [votes, votes])).review(PASSED);
}

test('a vote that agreed with a finding falls with it, and a failed gate or a gap does not', async () => {
  const result = await reviewedByPanel('fail', claim('a.cfg', 'first line', { severity: 'critical' }));
  const dismissals = result.findings.map(dismissal);
  const cleared = applyDismissals(result, dismissals);
  expect(cleared).toMatchObject({ verdict: 'pass', mergeReady: true });
  expect(cleared.layers.at(-1)).toMatchObject({ layer: 'security', status: 'passed', findingIds: [] });
  expect(applyDismissals(cleared, [])).toEqual(result);
  expect(applyDismissals({ ...result, incomplete: ['It timed out.'] }, dismissals).verdict).toBe(
    'incomplete',
  );
  const gates = [{ ...result.gates[0], status: 'failed' as const }];
  expect(applyDismissals({ ...result, gates }, dismissals).verdict).toBe('fail');
});

test('a vote that went beyond the findings stands until all of them are dismissed', async () => {
  const result = await reviewedByPanel('fail', claim('a.cfg', 'first line'), claim('a.cfg', 'second line'));
  expect(applyDismissals(result, [dismissal(result.findings[0])]).verdict).toBe('fail');
  expect(applyDismissals(result, result.findings.map(dismissal)).verdict).toBe('pass');
});

test("a model's finding stays dismissed in other words, but a worse fault on its line does not", async () => {
  const repo = smallRepo();
  let fields = { title: 'The name is unclear', severity: 'warning' };
  const script: Script = { security: () => findings(claim('a.cfg', 'first line', fields)) };
  const { review, client } = await startReviewers(repo.root, script);
  const [finding] = (await review()).findings;
  await client.triage.decide({ target: { repo: repo.root, range: {} }, finding, decision: DISMISS });
  fields = { title: 'Nobody can tell what this means', severity: 'warning' };
  expect(await review({ fresh: true })).toMatchObject({ verdict: 'pass', dismissed: [fields] });
  for (const title of ['It runs input as a command', 'The name is unclear']) {
    fields = { title, severity: 'critical' };
    expect(await review({ fresh: true })).toMatchObject({ verdict: 'fail', dismissed: [] });
  }
});
