import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { runCli, spawnCli } from '../../support/cli.ts';
import { BROKEN, startPull } from './support.ts';

test('--pr prints what it would post and posts nothing, until --post', async () => {
  const { cli, github, site, summary, origin } = await startPull(BROKEN);
  const preview = await cli(['--no-model']);
  expect(preview.exitCode).toBe(1);
  expect(preview.stdout).toMatch(
    /Nothing was posted[^]*A comment on notes.txt:1[^]*A new summary, Assay[^]*Commit status: failure/,
  );
  expect(github.writes()).toEqual([]);

  const posted = await cli(['--no-model', '--post', '--format', 'json']);
  expect(posted.exitCode).toBe(1);
  expect(posted.stderr).toContain(`Posted to ${site.urlOf(1)}: 1 new comment, 1 summary.`);
  expect(posted.json()).toMatchObject({
    verdict: 'fail',
    baseRef: 'main',
    pullRequest: { number: 1, status: { state: 'failure' }, posted: { merge: { kind: 'off' } } },
  });
  expect(site.lineComments).toMatchObject([{ path: 'notes.txt' }]);
  expect(summary()).toContain(`/acme/shop/blob/${origin.git('rev-parse', 'feat')}/cart.ts#L`);
  expect(summary()).toContain('static checks only');
});

test('a fork’s read-only token exits with 2, and the findings are still written', async () => {
  const { cli, clone, site } = await startPull(BROKEN);
  const run = await cli(['--no-model', '--post', '--format', 'json', '--output', 'json=out.json'], {
    GITHUB_TOKEN: 'fork-token',
  });
  expect(run.exitCode).toBe(2);
  expect(run.json().error).toMatchObject({
    code: 'GITHUB_READ_ONLY',
    message: expect.stringContaining('pull_requests=write'),
  });
  expect(JSON.parse(clone.read('out.json')).verdict).toBe('fail');
  expect(site.notes).toEqual([]);
});

test('Ctrl-C during the review gives the findings so far, and posts nothing', async () => {
  const { clone, env, vendor, github } = await startPull(BROKEN);
  const child = spawnCli(['review', '--pr', '1', '--post'], { cwd: clone.root, env });
  const asked = Promise.withResolvers<undefined>();
  vendor.respond(() => (asked.resolve(undefined), new Promise(() => undefined)));
  void asked.promise.then(() => child.kill('SIGINT'));

  const [stdout, stderr, [exitCode]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  expect([exitCode, github.writes()]).toEqual([2, []]);
  expect(stdout).toContain('conflict-marker');
  expect(stderr).toContain('Stopped before it finished');
});

test('a closed pull request is refused before a model is paid, and can still be read', async () => {
  const { cli, pull, vendor } = await startPull();
  pull.state = 'closed';
  expect(await cli(['--post'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('#1 is closed'),
  });
  expect(vendor.requests).toEqual([]);
  expect(await cli(['--no-model'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('nothing can be posted'),
  });
});

test.each([
  ['--pr 1 --base main', /--pr.*cannot be used with.*--base/],
  ['--pr 1 --uncommitted', /--pr.*cannot be used with.*--uncommitted/],
  ['--post', /--post needs a pull request/],
  ['--pr 1 --post --dry-run', /--post.*cannot be used with.*--dry-run/],
  ['--pr 1 --auto-merge', /only after posting/],
])('review %s is refused', async (args, message) => {
  expect(await runCli(['review', ...args.split(' ')])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(message),
  });
});
