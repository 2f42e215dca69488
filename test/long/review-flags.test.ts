import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { runCli, spawnCli } from '../support/cli.ts';
import { ON_WINDOWS } from '../support/platform.ts';
import { repoWith, type Files } from '../support/repo.ts';
import { claim, findings, playing, roleOf, type Script } from '../support/reviewers.ts';
import { tempDir } from '../support/temp.ts';
import { startAnthropic } from '../support/vendors/index.ts';

async function start(script: Script = {}, base: Files = {}, tip: Files = {}) {
  const repo = repoWith({
    base: { 'tax.txt': 'rate = 20\n', ...base },
    tip: { 'tax.txt': 'rate = 2\n', ...tip },
  });
  const server = await startAnthropic();
  onTestFinished(server.close);
  server.respond(playing(script));
  const env = { ...server.env, ASSAY_HOME: tempDir('home') };
  const command = ['review', '-C', repo.root];
  const review = (...args: string[]) => runCli([...command, ...args], { env });
  const read = (path: string) => readFileSync(join(repo.root, path), 'utf8');
  return { repo, server, env, command, review, read };
}

const lostZero = (severity: string) => ({
  correctness: findings(claim('tax.txt', 'rate = 2', { severity, title: 'The rate lost a zero' })),
});

test('one run prints one format and writes the others, with the estimate and progress on stderr', async () => {
  const { repo, server, review, read } = await start(lostZero('warning'));
  const outputs = ['--output', 'sarif=out.sarif', '--output', 'text=out.txt'];
  const { exitCode, stderr, json } = await review(
    '--issue',
    'PAY-12',
    '--format',
    'json',
    '--model',
    server.model,
    ...outputs,
  );
  expect(exitCode).toBe(1);
  expect(json()).toMatchObject({
    verdict: 'conditional',
    scope: 'full',
    issue: 'PAY-12',
    model: server.model,
  });
  expect(stderr).toMatch(
    /^Running the static checks\nReviewing 1 file with .*\nEstimate: about \$.*cap of \$5\.00\.\n[^]*Correctness.*: done\n[^]*Found: warning {2}tax\.txt:1/i,
  );
  expect(stderr).not.toContain('\x1b');
  expect(JSON.parse(read('out.sarif')).runs[0].results).toMatchObject([
    { ruleId: 'correctness', level: 'warning' },
  ]);
  expect(read('out.txt')).toContain('Verdict: conditional (1 warning');
  expect(read('.framework/reviews/PAY-12-review.md')).toContain(
    '- [ ] **warning** `tax.txt:1`: The rate lost a zero',
  );
  expect(repo.git('status', '--porcelain')).toBe('?? out.sarif\n?? out.txt');

  const lenient = await review('--issue', 'PAY-12', '--fail-on', 'critical');
  expect(lenient).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('Verdict: conditional') });
});

test('--fail-on suggestion changes the exit code, and not the verdict', async () => {
  const { review } = await start(lostZero('suggestion'));
  expect(await review('--fail-on', 'suggestion')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('Verdict: pass'),
  });
});

test('with no key, or at the cap, the review is incomplete and exits with 3', async () => {
  const { server, command, review } = await start();
  expect(await runCli(command)).toMatchObject({
    exitCode: 3,
    stdout: expect.stringMatching(/Verdict: incomplete .*static checks only\)\n$/),
    stderr: expect.stringContaining('--no-model'),
  });
  expect(await review('--max-cost', '0')).toMatchObject({
    exitCode: 3,
    stdout: expect.stringContaining('cap'),
  });
  expect(server.requests).toEqual([]);
});

test('a dry run needs no key, shows what would be sent, and writes nothing', async () => {
  const rule = '---\nname: Money\npaths: ["*.txt"]\nmarker: "<!-- money -->"\n---\nKeep money in cents.\n';
  const { repo, server, command, review } = await start({}, {}, { '.framework/rules/money.md': rule });
  repo.write({ 'wanted.md': '- The rate is 2 per cent.\n' });
  const dry = await runCli([
    ...command,
    '--dry-run',
    '--format',
    'json',
    '--requirements',
    'wanted.md',
    '--report',
  ]);
  expect(dry.exitCode).toBe(0);
  expect(dry.json()).toMatchObject({
    version: 1,
    requests: expect.arrayContaining([
      expect.objectContaining({ reviewer: 'security', body: expect.any(Object) }),
    ]),
  });
  expect(dry.stdout).toContain('The rate is 2 per cent.');
  expect(existsSync(join(repo.root, '.framework/reviews'))).toBe(false);

  const { stdout } = await review('--dry-run', '--rule', 'money', '--trust-config');
  expect(stdout).toMatch(
    /^Request: rule:money[^]*Keep money in cents[^]*Estimate for .*\nDry run: 1 first request shown/,
  );
  expect(server.requests).toEqual([]);
});

test('gates run on request, or take their results from elsewhere', async () => {
  const gates = 'gates:\n  - { name: test, command: exit 1 }\n  - { name: lint, command: exit 0 }\n';
  const { review } = await start({}, { '.framework/config.yaml': gates });
  const ran = await review('--no-model', '--gates', '--format', 'json');
  expect(ran).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Running test: exit 1\n') });
  expect(ran.json().gates).toMatchObject([{ status: 'failed' }, { status: 'passed' }]);

  const supplied = await review(
    '--gate-result',
    'test=passed',
    '--gate-result',
    'lint=passed',
    '--format',
    'json',
  );
  expect([supplied.exitCode, supplied.json().mergeReady]).toEqual([0, true]);
});

test.skipIf(ON_WINDOWS)('Ctrl-C gives an incomplete result, and the same command resumes', async () => {
  const asked = Promise.withResolvers();
  const { server, env, command, review } = await start({
    security: () => new Promise(() => asked.resolve(undefined)),
  });
  const child = spawnCli([...command, '--format', 'json'], { env });
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  await asked.promise;
  child.kill('SIGINT');
  const [stdout, stderr, [exitCode]] = await ended;
  expect([exitCode, JSON.parse(stdout).verdict]).toEqual([3, 'incomplete']);
  expect(stderr).toContain('Run the same command to resume');

  server.respond(playing());
  expect((await review()).exitCode).toBe(0);
  expect(server.requests.filter((request) => roleOf(request) === 'correctness')).toHaveLength(1);
});

test.each([
  ['INVALID_ISSUE_ID', '--issue ../out'],
  ['WRITE_FAILED', '--output json=missing/out.json'],
  ['WRITE_FAILED', '--output json=.'],
  ['WRITE_FAILED', '--output json=link'],
  ['USAGE', '--output json=a --output text=./a'],
  ['USAGE', '--output html=a'],
  ['USAGE', '--max-cost -1'],
  ['USAGE', '--gate-result test=maybe'],
  ['USAGE', '--no-model --model anthropic/any'],
])('%s, with exit code 2 and nothing sent: %s', async (code, args) => {
  const { repo, server, review } = await start();
  symlinkSync('tax.txt', join(repo.root, 'link'));
  const { exitCode, json } = await review('--format', 'json', ...args.split(' '));
  expect([exitCode, json().error.code, server.requests]).toEqual([2, code, []]);
});
