import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runAction, type Job } from '../support/actions-runner.ts';
import { claim, findings } from '../support/reviewers.ts';
import { tempDir } from '../support/temp.ts';
import { BROKEN, NOTES, startPull } from '../integration/pulls/support.ts';

const GATED = {
  base: {
    ...NOTES.base,
    '.framework/config.yaml': JSON.stringify({
      gates: [
        { name: 'test', command: 'node -e "process.exit(process.env.GITHUB_TOKEN ? 1 : 0)"' },
        { name: 'lint', command: 'git grep -q twice -- notes.txt' },
      ],
    }),
  },
  tip: NOTES.tip,
};

/** A job of a `pull_request` event at the present head, in a checkout of depth 1. */
async function startJobs(...[files, setting]: Parameters<typeof startPull>) {
  const started = await startPull(files, { ...setting, cloneOptions: ['--depth=1', '--no-local'] });
  const { github, site, pull, clone } = started;
  expect(clone.git('rev-parse', '--is-shallow-repository')).toBe('true');
  const eventNow = () => ({ pull_request: { number: pull.number, head: { sha: site.headOf(pull) } } });
  const job = ({ env, ...rest }: Partial<Job> = {}) =>
    runAction({
      workspace: clone.root,
      token: 'actions-token',
      eventName: 'pull_request',
      event: eventNow(),
      env: { ...github.env, ...env },
      ...rest,
    });
  return { ...started, job, eventNow, key: started.vendor.env };
}

test('it posts from a shallow checkout, reports to the job, and pays nothing for a cached rerun', async () => {
  const script = { correctness: findings(claim('notes.txt', 'charge the card twice')) };
  const { job, key, site, pull, vendor, clone } = await startJobs(NOTES, { script });
  const temp = tempDir('runner');

  const first = await job({ env: key, temp });
  expect(first).toMatchObject({
    exitCode: 1,
    commands: [],
    outputs: { verdict: 'conditional', 'merge-ready': 'false', commit: site.headOf(pull) },
    summary: expect.stringContaining('Fault in charge the card twice'),
  });
  const read = (output: string) => JSON.parse(readFileSync(first.outputs[output], 'utf8'));
  expect(read('sarif-file').runs[0].results).toHaveLength(1);
  expect(read('json-file').findings).toHaveLength(1);
  expect(site.statuses.at(-1)).toMatchObject({ context: 'assay', state: 'failure' });
  expect(clone.git('status', '--porcelain', '--ignored')).toBe('');

  const paid = vendor.requests.length;
  expect(await job({ env: key, temp, with: { 'fail-on': 'critical' } })).toMatchObject({ exitCode: 0 });
  expect([vendor.requests.length, site.lineComments.length, site.notes.length]).toEqual([paid, 1, 1]);

  site.addReply(site.lineComments[0], 'maintainer', 'assay dismiss: it is a test card');
  expect(await job({ env: key, temp })).toMatchObject({ exitCode: 0, outputs: { verdict: 'pass' } });
});

test('a fork’s run, with no key and a read-only token, gives the static findings as annotations', async () => {
  const { job, site, pull } = await startJobs(BROKEN);
  pull.fork = 'stranger';

  const run = await job({ token: 'fork-token', env: { ANTHROPIC_API_KEY: '' } });
  expect(run).toMatchObject({ exitCode: 1, outputs: { verdict: 'fail' } });
  expect(run.summary).toContain('static checks only');
  expect(run.commands).toMatchObject([
    { command: 'notice', message: expect.stringContaining('no secrets') },
    { command: 'notice', message: expect.stringContaining('Nothing was posted') },
    { command: 'error', file: 'cart.ts', line: '1' },
    { command: 'error', file: 'cart.ts', line: '2' },
    { command: 'error', file: 'notes.txt', line: '1' },
  ]);
  expect([site.reviews, site.notes, site.statuses]).toEqual([[], [], []]);
});

test('elsewhere a missing key is incomplete, and a read-only token is an error that keeps the findings', async () => {
  const { job } = await startJobs();
  expect(await job()).toMatchObject({ exitCode: 3, outputs: { verdict: 'incomplete' } });
  expect(await job({ token: 'fork-token', with: { model: 'none' } })).toMatchObject({
    exitCode: 2,
    commands: [{ command: 'error', title: 'Assay: GITHUB_READ_ONLY' }],
    outputs: { verdict: 'pass', 'merge-ready': 'false', 'sarif-file': expect.stringMatching(/\.sarif$/) },
  });
});

test('gates run in one job, and their results let the job with the key merge', async () => {
  const { job, key, github, pull } = await startJobs(GATED);
  expect(await job({ env: key, with: { 'auto-merge': 'true' } })).toMatchObject({
    exitCode: 0,
    outputs: { 'merge-ready': 'false', 'gate-results': '' },
    commands: [{ message: expect.stringMatching(/^Not merged\..*test, lint/) }],
  });

  const writes = github.writes().length;
  const gates = await job({ token: 'fork-token', with: { mode: 'gates' } });
  expect(gates).toMatchObject({ exitCode: 0, outputs: { 'gate-results': 'test=passed\nlint=passed' } });
  expect(github.writes()).toHaveLength(writes);

  const merging = (results: string) =>
    job({ env: key, with: { 'auto-merge': 'true', 'gate-results': results } });
  expect(await merging('test=success\nlint=skipped\n')).toMatchObject({
    exitCode: 1,
    outputs: { verdict: 'fail' },
  });
  expect(pull.state).toBe('open');
  expect(await merging(gates.outputs['gate-results'])).toMatchObject({ outputs: { 'merge-ready': 'true' } });
  expect(pull.state).toBe('merged');
});

test('a gate that fails is passed on, and no gate’s result is taken for a later push', async () => {
  const { job, key, eventNow, origin, github, vendor } = await startJobs(GATED);
  const event = eventNow();
  origin.commit('Push again', { 'notes.txt': 'once\n' });

  const [stale, gates] = await Promise.all([
    job({ event, env: key, with: { 'gate-results': 'test=passed\nlint=passed', 'auto-merge': 'true' } }),
    job({ with: { mode: 'gates' } }),
  ]);
  expect(stale).toMatchObject({ exitCode: 2, commands: [{ title: 'Assay: PULL_HEAD_MOVED' }] });
  expect(gates).toMatchObject({ exitCode: 1, outputs: { 'gate-results': 'test=passed\nlint=failed' } });
  expect([github.writes(), vendor.requests]).toEqual([[], []]);
});

test('bad inputs, and gates beside a key or on a privileged event, are refused before anything is fetched', async () => {
  const { job, key, github } = await startJobs(GATED);
  const cases: [Partial<Job>, string][] = [
    [{ with: { mode: 'gates' }, env: key }, 'beside ANTHROPIC_API_KEY'],
    [{ with: { mode: 'gates' }, eventName: 'pull_request_target' }, 'on the event pull_request_target'],
    [{ eventName: 'push', event: {} }, 'This event has no pull request'],
    [{ with: { post: 'no' } }, '"post"'],
    [{ with: { 'gate-results': 'test=' } }, 'NAME=RESULT'],
    [{ with: { 'auto-merge': 'true', post: 'false' } }, '"auto-merge"'],
  ];
  for (const [given, said] of cases) {
    expect(await job(given)).toMatchObject({
      exitCode: 2,
      commands: [{ command: 'error', message: expect.stringContaining(said) }],
      outputs: { verdict: '' },
      summary: expect.stringContaining('could not run'),
    });
  }
  expect(github.calls).toEqual([]);
});

test('a review on request runs no gate, and a finding’s text is never a workflow command', async () => {
  const said = { title: '100%, a: b ##[error]x', body: 'One.\n::error::forged\n##[warning]forged' };
  const script = { correctness: findings(claim('notes.txt', 'skip the refund', said)) };
  const { job, key, github } = await startJobs(GATED, { script });

  const run = await job({
    eventName: 'workflow_dispatch',
    event: {},
    env: key,
    with: { 'pull-request': '1', post: 'false' },
  });
  expect(run.commands).toEqual([
    {
      command: 'warning',
      title: said.title,
      message: said.body,
      file: 'notes.txt',
      line: '60',
      endLine: '60',
    },
  ]);
  const { gates } = JSON.parse(readFileSync(run.outputs['json-file'], 'utf8'));
  expect(gates).toMatchObject([{ status: 'not-run' }, { status: 'not-run' }]);
  expect(github.writes()).toEqual([]);
});
