import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../../support/cli.ts';
import { problemFrom } from '../../support/app.ts';
import { repoWith } from '../../support/repo.ts';
import { githubToken } from '../../support/secrets.ts';
import { tempDir } from '../../support/temp.ts';
import { startReviewers } from '../review/support.ts';
import { reviewerOf, text } from './support.ts';

const CONFLICT = text(`${'<'.repeat(7)} HEAD`, 'ours', '='.repeat(7), 'theirs', `${'>'.repeat(7)} other`);

function setUp(tip: Record<string, string> = { 'a.txt': text('one', 'two') }) {
  const repo = repoWith({ base: { 'a.txt': '' }, tip });
  const reviewer = reviewerOf(repo);
  const { client, target } = reviewer;
  return {
    ...reviewer,
    repo,
    receive: (waitSeconds = 0) => client.agentLoop.receive({ ...target, waitSeconds }),
    /** Plays the window that takes the request, too. */
    async request() {
      const asking = client.agentLoop.request({ ...target, agent: 'bot', message: '' });
      for await (const waiting of await client.agentLoop.watch()) if (waiting.length > 0) break;
      const take = () => client.agentLoop.take({ repo: repo.root, branch: 'feat' });
      expect([await take(), await take()]).toEqual([true, false]);
      return asking;
    },
  };
}

test('what is written while a request waits is held until it is sent, and a wait ends then', async () => {
  const { client, target, comment, request, receive } = setUp();
  await comment('Earlier', 'a.txt', 1);
  expect(await request()).toMatchObject({ files: 1, isShown: true });
  await comment('Later', 'a.txt', 2);
  await request();
  const early = await receive(0.01);
  expect(early).toMatch(/has not answered[^]*Earlier/);
  expect(early).not.toContain('Later');

  const waiting = receive(50);
  const sent = await client.agentLoop.send({ target, findings: [], note: 'Be brief' });
  expect(sent).toMatchObject({ items: 2, wasAwaited: true });
  expect(await waiting).toBe(sent.text);
  expect(sent.text).toMatch(/Be brief[^]*Earlier[^]*Later/);
});

test('a note reaches the agent once, although another batch or a decision follows it', async () => {
  const { client, target, receive } = setUp();
  const send = (note: string, isCopied = false) =>
    client.agentLoop.send({ target, findings: [], note, isCopied });
  await send('Pasted', true);
  await send('First');
  const { text: previewed } = await send('Second');
  expect(previewed).toBe('There are no open comments.\n\nFrom the reviewer:\n\n> First\n>\n> Second\n');
  expect([await receive(), await receive()]).toEqual([previewed, previewed]);

  await send('Third');
  await client.triage.finish({ target, decision: 'request-changes' });
  expect((await receive()).match(/^> .*/gm)).toEqual(['> Third']);
  await client.triage.finish({ target, decision: 'approve' });
  expect(await receive()).toBe('Approved by Reviewer. There are no open comments.\n');
});

test('a decision that was made between two calls ends the next wait, although the code has changed', async () => {
  const { repo, client, target, receive } = setUp();
  await client.triage.finish({ target, decision: 'request-changes', note: 'Split it' });
  repo.commit('Push on', { 'a.txt': 'three\n' });
  const waiting = receive(50);
  // Only a wait would see this.
  const later = setTimeout(() => void client.agentLoop.send({ target, findings: [], note: 'Later' }), 30_000);
  expect(await waiting.finally(() => clearTimeout(later))).toMatch(
    /on an earlier version.*\n\n> Split it\n$/,
  );
});

test('a request can still be opened after its branch is renamed', async () => {
  const { repo, client, request } = setUp();
  await request();
  repo.git('branch', '-m', 'renamed');
  const listed = await client.triage.list({ target: { repo: repo.root, range: {} } });
  expect(listed.request).toMatchObject({ branch: 'renamed', range: { branch: 'renamed' } });
});

test('a detached work tree cannot replace another’s request, which lapses when that tree is removed', async () => {
  const { repo, client } = setUp();
  const [first, second] = ['first', 'second'].map((name) => {
    const root = join(tempDir('tree'), name);
    repo.git('worktree', 'add', '--detach', root);
    writeFileSync(join(root, 'a.txt'), name);
    return { repo: root, range: { uncommitted: true }, agent: name, message: '' };
  });
  await client.agentLoop.request(first);
  expect((await problemFrom(client.agentLoop.request(second))).code).toBe('REQUEST_WAITING');
  repo.git('worktree', 'remove', '--force', first.repo);
  const watching = await client.agentLoop.watch();
  expect((await watching.next()).value).toEqual([]);
  await watching.return(undefined);
});

test('the quote from an excluded file stays out after the file is renamed', async () => {
  const settings = ['A=1', 'B=2', 'C=3', 'D=4'];
  const { repo, comment, receive } = setUp({ '.env': text(...settings, 'HOST=inner.example') });
  await comment('Commit a template instead', '.env', 5);
  repo.git('rm', '--quiet', '.env');
  repo.commit('Keep a template', { '.env.example': text(...settings, 'HOST=') });
  const batch = await receive();
  expect(batch).toContain('`.env.example`');
  expect(batch).not.toContain('inner.example');
});

test('a suggestion to delete lines is still sent after they have changed', async () => {
  const { repo, client, target, receive } = setUp();
  const place = { path: 'a.txt', side: 'tip', line: 2, endLine: 2 } as const;
  await client.triage.saveComment({ target, comment: { id: 'cut', body: '', suggestion: '', place } });
  repo.commit('Edit', { 'a.txt': text('one', 'three') });
  expect(await receive()).toContain('Suggested: delete these lines.');
});

test('a comment counts as sent until the reviewer adds to it, and a resolved one is never sent', async () => {
  const { repo, client, target, comment, receive } = setUp();
  const at = { repo: repo.root, id: (await comment('Why?', 'a.txt', 1)).id };
  const sent = async () => (await client.triage.list({ target })).comments[0].sent;
  await client.agentLoop.preview({ target, findings: [] });
  expect(await sent()).toEqual([]);
  await receive();
  await client.triage.replyAsAgent({ ...at, body: 'Because', agent: 'bot' });
  expect(await sent()).toEqual(['agent']);
  await client.triage.reply({ ...at, body: 'Say more' });
  expect(await sent()).toEqual([]);

  await client.triage.setStatus({ ...at, status: 'resolved' });
  expect(await receive()).toBe('There are no open comments.\n');
  expect((await problemFrom(client.agentLoop.send({ target, findings: [] }))).code).toBe('BATCH_EMPTY');
});

test('a chosen finding becomes one comment, after the reviewer’s own, and an excluded file’s code stays out', async () => {
  const token = githubToken();
  const { client, target, comment, review, receive } = setUp({
    'a.txt': CONFLICT,
    'b.txt': CONFLICT,
    'z.txt': `token = ${token}\n`,
    '.env': 'DATABASE_HOST=inner.example\n',
  });
  await comment('Do not commit this', '.env', 1);
  await comment('Nor this', 'z.txt', 1);
  const findings = (await review()).findings.filter(({ path }) => path === 'a.txt');
  await client.agentLoop.send({ target, findings });
  await client.agentLoop.send({ target, findings });
  const batch = await receive();
  expect(batch.match(/^### .*/gm)).toEqual([
    '### 1. `.env:1` (suggestion)',
    '### 2. `z.txt:1` (suggestion)',
    '### 3. `a.txt:1-5` (critical)',
  ]);
  expect(batch).not.toMatch(new RegExp(`inner.example|${token}`));
});

test('a critical comment or requested changes hold mergeReady, and leave the verdict alone', async () => {
  const repo = repoWith({ base: { 'a.txt': '' }, tip: { 'a.txt': 'one\n' } });
  const { client, review } = await startReviewers(repo.root);
  const target = { repo: repo.root, range: {} };
  const outcome = async () => {
    const { verdict, mergeReady } = await review();
    return [verdict, mergeReady];
  };
  const place = { path: 'a.txt', side: 'tip', line: 1, endLine: 1 } as const;
  await client.triage.saveComment({ target, comment: { id: 'c', body: 'No', severity: 'critical', place } });
  expect(await outcome()).toEqual(['pass', false]);
  await client.triage.setStatus({ repo: repo.root, id: 'c', status: 'resolved' });
  expect(await outcome()).toEqual(['pass', true]);

  await client.triage.finish({ target, decision: 'request-changes' });
  repo.commit('Push on', { 'a.txt': 'two\n' });
  expect(await outcome()).toEqual(['pass', false]);
  await client.triage.finish({ target, decision: null });
  expect(await outcome()).toEqual(['pass', true]);
});

test('assay comments lists, answers, resolves and reopens', async () => {
  const { app, repo, comment } = setUp();
  const { id } = await comment('Why \u001b[31mtwo?', 'a.txt', 2);
  const run = (...args: string[]) =>
    runCli(['-C', repo.root, 'comments', ...args], { env: { ASSAY_HOME: app.home } });
  await run('reply', id.slice(0, 8), '- It is the count', '--agent', 'bot');
  expect((await run('reply', id, '--resolve')).stderr).toContain('--resolve is not an option');
  const listing = (await run()).stdout;
  expect(listing).toMatch(
    new RegExp(
      `^${id.slice(0, 8)}  suggestion  a.txt:2  Reviewer\n.*\n  bot \\(agent\\):\n  \\| - It is the count\n$`,
    ),
  );
  expect(listing).not.toContain('\u001b');

  expect((await run('resolve', id, '--format', 'json')).json()).toEqual({
    version: 1,
    id,
    status: 'resolved',
  });
  expect((await run('--format', 'json')).json()).toEqual({ version: 1, comments: [], decision: null });
  await run('reopen', id);
  expect((await run('--format', 'json')).json().comments).toMatchObject([
    {
      id,
      path: 'a.txt',
      line: 2,
      severity: 'suggestion',
      status: 'open',
      replies: [{ who: 'agent:bot', body: '- It is the count' }],
    },
  ]);
  expect((await run('resolve', '--help')).stdout).toContain('for the reviewer only');
  expect(await run('resolve', 'nothing')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('no comment with the id "nothing"'),
  });
});

test('while a rebase is stopped, the branch’s comments are listed and a request is refused', async () => {
  const { repo, client, comment } = setUp();
  await comment('Why two?', 'a.txt', 2);
  repo.git('switch', 'main');
  repo.commit('Clash', { 'a.txt': text('other') });
  repo.git('switch', 'feat');
  expect(() => repo.git('rebase', 'main')).toThrow();
  const target = { repo: repo.root, range: { uncommitted: true } };
  expect((await client.triage.list({ target })).comments).toMatchObject([{ body: 'Why two?', line: 2 }]);
  expect(await client.agentLoop.receive({ ...target, waitSeconds: 0 })).toContain('Why two?');
  expect(await problemFrom(client.agentLoop.request({ ...target, agent: 'bot', message: '' }))).toMatchObject(
    {
      code: 'REBASE_UNFINISHED',
    },
  );
});
