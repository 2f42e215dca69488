import { expect, test } from 'vitest';
import { problemFrom, startApp } from '../../support/app.ts';
import { repoWith } from '../../support/repo.ts';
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
