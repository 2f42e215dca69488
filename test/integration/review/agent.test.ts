import { expect, test } from 'vitest';
import { problemFrom, startApp } from '../../support/app.ts';
import { repoWith } from '../../support/repo.ts';
import { tempDir } from '../../support/temp.ts';
import { filler } from './support.ts';

const finding = (quote: string, line: number) => ({
  path: 'big.txt',
  line,
  quote,
  severity: 'warning' as const,
  title: `About ${quote}`,
  body: 'It is wrong.',
  scenario: 'A reader is misled.',
});

async function started() {
  const repo = repoWith({ base: { 'a.txt': 'a\n' }, tip: { 'big.txt': filler('big', 200) } });
  const { client } = startApp();
  await client.settings.update({ reviewPrompt: 'manifest' });
  const target = { repo: repo.root, range: {} };
  return { client, target, briefing: await client.agentReview.start({ ...target, agent: 'helper' }) };
}

test('an agent’s findings pass the quote check, and its run is stored under its name', async () => {
  const { client, target, briefing } = await started();
  const { runId } = briefing;
  expect(briefing.tasks.map(({ reviewer }) => reviewer)).toContain('security');
  expect(briefing.unread).toMatchObject([{ path: 'big.txt' }]);

  expect(await client.agentReview.callTool({ runId, name: 'read_diff', input: {} })).toMatchObject({
    isError: false,
  });
  const findings = [finding('line number 70 of', 3), finding('not in the file', 3)];
  expect(await client.agentReview.submit({ runId, findings })).toMatchObject({
    accepted: [{ line: 70, source: 'agent:helper' }],
    rejected: [{ reason: 'quote-not-found' }],
    unread: [],
  });
  expect(await client.agentReview.submit({ runId, findings: [findings[0]] })).toMatchObject({
    accepted: [],
    rejected: [{ reason: 'duplicate' }],
  });

  expect(await client.agentReview.finish({ runId })).toMatchObject({
    verdict: 'conditional',
    scope: 'partial',
  });
  expect(await client.review.runs(target)).toMatchObject([
    { source: 'agent:helper', outcome: { findings: { warning: 1 } } },
  ]);
  expect(await problemFrom(client.agentReview.finish({ runId }))).toMatchObject({ code: 'RUN_NOT_FOUND' });
});

test('an agent that reads part of a hunk leaves the review incomplete', async () => {
  const { client, briefing } = await started();
  const { runId } = briefing;
  await client.agentReview.callTool({ runId, name: 'read_file', input: { path: 'big.txt', end_line: 199 } });
  await client.agentReview.submit({ runId, findings: [] });
  expect(await client.agentReview.finish({ runId })).toMatchObject({
    verdict: 'incomplete',
    coverage: { reviewed: 0, skipped: [{ path: 'big.txt', kind: 'failed' }] },
  });
});

const security = ({ layers }: { layers: { status: string }[] }) => layers.at(-1)?.status;

/** `another` gives a second server on the same home. */
async function startedPaged(files: Parameters<typeof repoWith>[0], options = {}) {
  const repo = repoWith(files);
  const env = { ASSAY_HOME: tempDir('home') };
  const { client } = startApp(env);
  const start = { repo: repo.root, range: { uncommitted: true }, agent: 'helper', paged: true, ...options };
  const { runId } = await client.agentReview.start(start);
  return { repo, client, agent: client.agentReview, runId, another: () => startApp(env).client.agentReview };
}
const small = { base: { 'a.txt': 'a\n' }, tip: { 'big.txt': filler('big', 3) } };

test('what a subagent submits through a server of its own is in the result', async () => {
  const { agent, runId, another } = await startedPaged(small);
  await agent.prompt({ runId });
  await agent.prompt({ runId, reviewer: 'second-look', fresh: true });
  await agent.submit({ runId, reviewer: 'all', findings: [finding('number 1', 1)] });
  const subagent = another();
  expect(await subagent.prompt({ runId, reviewer: 'second-look', fresh: true })).toContain('About number 1');
  await subagent.submit({ runId, reviewer: 'second-look', findings: [finding('number 2', 2)] });
  expect((await agent.finish({ runId })).findings).toMatchObject([{ line: 1 }, { line: 2 }]);
  expect(await problemFrom(subagent.submit({ runId, findings: [] }))).toMatchObject({
    code: 'RUN_NOT_FOUND',
  });
});

test.each([true, false])(
  'after a restart, answers do not count for code that has changed (paged: %s)',
  async (paged) => {
    const { repo, agent, runId, another } = await startedPaged(small, { paged });
    await agent.prompt({ runId });
    await agent.submit({ runId, reviewer: 'all', findings: [finding('number 1', 1)] });
    repo.write({ 'new.sh': 'eval "$1"\n' });
    const restarted = another();
    expect(await problemFrom(restarted.finish({ runId }))).toMatchObject({ code: 'PROMPT_NOT_READ' });
    await restarted.prompt({ runId });
    const result = await restarted.finish({ runId });
    expect(result.findings).toContainEqual(expect.objectContaining({ title: 'About number 1' }));
    expect(security(result)).toBe('not-assessed');
  },
);

test('after a restart, a manifest that was sent does not count as the whole diff', async () => {
  const { repo, client, agent, another } = await startedPaged({
    ...small,
    tip: { 'big.txt': filler('big', 200) },
  });
  await client.settings.update({ reviewPrompt: 'manifest' });
  const { runId } = await agent.start({ repo: repo.root, range: {}, agent: 'helper', paged: true });
  await agent.prompt({ runId });
  await client.settings.update({ reviewPrompt: 'auto' });
  expect(await problemFrom(another().finish({ runId }))).toMatchObject({ code: 'PROMPT_NOT_READ' });
});

test('an answer or a look for one group does not count for another', async () => {
  const tip = Object.fromEntries(Array.from({ length: 41 }, (_, at) => [`f${at}.cfg`, `n = ${at}\n`]));
  const { agent, runId } = await startedPaged({ ...small, tip });
  await agent.prompt({ runId });
  await agent.submit({ runId, reviewer: 'all', findings: [] });
  await agent.prompt({ runId, group: 2 });
  for (const [group, nextLook] of [
    [1, 'second-look'],
    [2, null],
  ] as const) {
    await agent.prompt({ runId, group, reviewer: 'second-look' });
    expect(await agent.submit({ runId, reviewer: 'second-look', findings: [] })).toMatchObject({ nextLook });
  }
  expect(security(await agent.finish({ runId }))).toBe('not-assessed');
});

test('a critical finding that is sent back is kept, unless a later call corrects it', async () => {
  const { agent, runId } = await startedPaged(small);
  await agent.prompt({ runId });
  const critical = (name: string, quote: string) => ({
    ...finding(quote, 1),
    severity: 'critical' as const,
    title: `SQL injection in ${name}`,
  });
  const findings = [critical('users', 'number 1'), critical('orders', 'wrong'), critical('carts', 'wrong')];
  await agent.submit({ runId, findings });
  await agent.submit({ runId, findings: [critical('carts', 'number 3')] });
  expect(await agent.finish({ runId })).toMatchObject({
    findings: [
      { title: 'SQL injection in orders', unplaced: true },
      { title: 'SQL injection in users', line: 1 },
      { title: 'SQL injection in carts', line: 3 },
    ],
    dropped: [],
  });
});

test('in a quick review, a finding for a rule counts against that rule', async () => {
  const base = { '.framework/rules/short.md': '---\nname: Short\npaths: ["*.txt"]\n---\nKeep it short.\n' };
  const { agent, runId } = await startedPaged({ ...small, base }, { effort: 'quick' });
  await agent.prompt({ runId });
  await agent.submit({
    runId,
    reviewer: 'all',
    findings: [{ ...finding('number 1', 1), reviewer: 'rule:short' }],
  });
  expect((await agent.finish({ runId })).rules).toMatchObject([{ status: 'violated' }]);
});

test('a review goes on, with the files that it started with, after many others were started', async () => {
  const repo = repoWith(small);
  repo.write({ 'draft.txt': 'first draft\n' });
  const env = { ASSAY_HOME: tempDir('home') };
  const { app, client } = startApp(env);
  const agent = client.agentReview;
  const target = { repo: repo.root, range: { uncommitted: true } };
  const start = async () =>
    (await agent.start({ ...target, agent: 'helper', paged: true, types: false })).runId;
  const [runId, finishedElsewhere] = [await start(), await start()];
  await agent.prompt({ runId: finishedElsewhere });
  await agent.prompt({ runId });
  await agent.submit({ runId, reviewer: 'all', findings: [finding('number 1', 1)] });
  const other = startApp(env).client;
  await other.agentReview.finish({ runId: finishedElsewhere });

  repo.write({ 'draft.txt': 'second draft\n' });
  for (let others = 0; others < 5; others += 1) await start();
  const read = await agent.callTool({ runId, name: 'read_file', input: { path: 'draft.txt' } });
  expect(read.text).toContain('first draft');
  const result = await agent.finish({ runId });
  expect(result.findings).toMatchObject([{ title: 'About number 1' }]);
  expect(security(result)).toBe('passed');
  expect(await problemFrom(agent.prompt({ runId: finishedElsewhere }))).toMatchObject({
    code: 'RUN_NOT_FOUND',
  });

  const statuses = async () => (await other.review.runs(target)).map(({ status }) => status);
  expect(await statuses()).toEqual([...Array(5).fill('running'), 'finished', 'finished']);
  await app.close();
  expect(await statuses()).toEqual([...Array(5).fill('interrupted'), 'finished', 'finished']);
});
