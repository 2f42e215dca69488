import { execFile } from 'node:child_process';
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installRealAgent } from '../support/agents/real.ts';
import { fingerprint } from '../support/fingerprint.ts';
import { repoWith, TestRepo } from '../support/repo.ts';
import { cite, claim, findings, playing, readingPatch, rulings } from '../support/reviewers.ts';
import { tempDir } from '../support/temp.ts';
import { startAnthropic, startGoogle, startOpenAi, type SeenRequest } from '../support/vendors/index.ts';

const PROGRAM = join(import.meta.dirname, '../eval/main.ts');

function runEval(args: string[], env = {}) {
  const options = { env: { ...process.env, ASSAY_HOME: tempDir('home'), ...env } };
  return new Promise<{ exitCode: number; stdout: string; stderr: string }>((resolve) =>
    execFile(process.execPath, [PROGRAM, ...args], options, (error, stdout, stderr) =>
      resolve({ exitCode: Number(error?.code ?? 0), stdout, stderr }),
    ),
  );
}

function fileWith(content: string) {
  const path = join(tempDir(), 'input.json');
  writeFileSync(path, content);
  return path;
}

const comment = (note: string, from_line: number, to_line = from_line, category = 'Code Defect') => ({
  path: 'steps.txt',
  side: 'right',
  note,
  from_line,
  to_line,
  category,
});

/** Four labels. The file has no parser, so the static checks find nothing. */
function labelledSet(...others: object[]) {
  const steps = Array.from({ length: 30 }, (_, at) => `step ${at + 1} of the plan\n`).join('');
  const repo = repoWith({ base: { 'steps.txt': '' }, tip: { 'steps.txt': steps } });
  const clones = tempDir('clones');
  repo.git('clone', '--quiet', '--bare', '.', join(clones, 'acme/shop'));
  const change = {
    githubPrUrl: 'https://github.com/acme/shop/pull/7',
    source_commit: repo.git('rev-parse', 'main'),
    target_commit: repo.git('rev-parse', 'feat'),
    comments: [
      comment('overflow', 4, 2),
      comment('injection', 10, 10, 'Security Vulnerability'),
      comment('leak', 20),
      comment('race', 28),
    ],
  };
  const dataset = fileWith(JSON.stringify([change, ...others.map((other) => ({ ...change, ...other }))]));
  return { args: [dataset, clones], change };
}

const said = (title: string, line: number) => claim('steps.txt', `step ${line} of the plan`, { title });

/** Two right, one of them on the wrong line; and two wrong, of which the refuter drops one. */
const reviewers = playing({
  correctness: (request) =>
    readingPatch(request, findings(said('overflow', 3), said('typo', 20), said('myth', 25))),
  security: findings(said('injection', 14)),
  refuter: (request) =>
    rulings(request, (title) =>
      title.includes('myth') ? { verdict: 'refuted', proof: cite('steps.txt', 'step 26 of the plan') } : {},
    ),
});

function respond(request: SeenRequest) {
  if (!request.text.includes('answer key')) return reviewers(request);
  const [, title] = /# The review.*\n\n(.*)/.exec(request.text);
  const keys = [...request.text.matchAll(/# Key (\d+).*\n\n(\w+)/g)].filter(([, , note]) => note === title);
  return { json: { reason: 'The same word.', matches: keys.map(([, number]) => Number(number)) } };
}

const rowOf = ({ rows }, reviewer: string, refuting: boolean, prompt = 'auto') =>
  rows.find((row) => row.reviewer === reviewer && row.refuting === refuting && row.prompt === prompt);

test('scores the real pipeline by reviewer, refuting and prompt, and bills what the provider did', async () => {
  await using server = await startAnthropic();
  server.respond(respond);
  const flags = ['--prompt', 'auto,manifest', '--format', 'json'];
  const { exitCode, stdout, stderr } = await runEval([...labelledSet().args, ...flags], server.env);
  expect(exitCode, stderr).toBe(0);
  const summary = JSON.parse(stdout);

  for (const prompt of ['auto', 'manifest']) {
    expect(rowOf(summary, 'all', true, prompt)).toMatchObject({
      precision: 2 / 3,
      recall: 0.5,
      lineAccuracy: 0.5,
    });
    expect(rowOf(summary, 'all', false, prompt)).toMatchObject({ precision: 0.5, recall: 0.5, f1: 0.5 });
  }
  expect(rowOf(summary, 'correctness', false)).toMatchObject({
    precision: 1 / 3,
    recall: 0.25,
    lineAccuracy: 1,
  });
  expect(rowOf(summary, 'correctness', true)).toMatchObject({ precision: 0.5, usage: { requests: 2 } });
  expect(rowOf(summary, 'security', true)).toMatchObject({ precision: 1, recall: 0.25, lineAccuracy: 0 });
  expect(rowOf(summary, 'performance', true)).toMatchObject({ findings: 0, precision: null, recall: 0 });
  expect(summary.categories.slice(0, 2)).toMatchObject([
    { category: 'Code Defect', labels: 3, recall: 1 / 3 },
    { category: 'Security Vulnerability', labels: 1, recall: 1 },
  ]);

  const [all, unrefuted] = [rowOf(summary, 'all', true), rowOf(summary, 'all', false)];
  expect(all.usage.requests - unrefuted.usage.requests).toBe(1);
  const parts = [all.usage, rowOf(summary, 'all', true, 'manifest').usage, summary.judgeUsage];
  const tokensOf = (bills) => bills.reduce((sum, { inputTokens }) => sum + inputTokens, 0);
  expect(tokensOf(parts)).toBe(tokensOf(server.requests.map(({ billed }) => billed)));
});

test.each([
  ['Anthropic', startAnthropic],
  ['OpenAI', startOpenAi],
  ['Google', startGoogle],
])('a run recorded from %s replays alike with no key and no server', async (_, start) => {
  await using server = await start();
  server.respond(respond);
  const [{ args }, folder] = [labelledSet(), tempDir()];
  const recorded = await runEval([...args, '--record', folder], server.env);
  await server.close();
  expect(recorded.stdout).toMatch(/all +\| with +\| 3 +\| 66\.7% +\| 50\.0% +\| 57\.1% +\| 50\.0%/);
  expect(await runEval([...args, '--replay', folder])).toMatchObject({
    exitCode: 0,
    stdout: recorded.stdout,
  });
  expect(readFileSync(globSync(join(folder, '**/*.json'))[0], 'utf8')).not.toContain(server.key);
});

test('a recording with a gap is not scored, and recording again pays only for the gap', async () => {
  await using server = await startAnthropic();
  server.respond((request) =>
    request.text.includes('the security reviewer') ? { status: 400 } : respond(request),
  );
  const [{ args }, folder] = [labelledSet(), tempDir()];
  const run = (mode: string) => runEval([...args, '--no-judge', mode, folder], server.env);
  expect(await run('--record')).toMatchObject({
    exitCode: 3,
    stdout: expect.stringContaining('was incomplete'),
  });

  server.requests.length = 0;
  const replayed = await run('--replay');
  expect(replayed.exitCode).toBe(3);
  expect(replayed.stdout).toMatch(/No change was scored.*acme\/shop#7: The recording has no answer/s);
  expect(server.requests).toEqual([]);

  server.respond(respond);
  const resumed = await run('--record');
  expect(resumed).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('Matched by place alone') });
  expect(server.requests.filter(({ text }) => text.includes('the correctness reviewer'))).toEqual([]);
});

test.each([
  ['a provider that is down', () => ({ status: 400 }), 'No pass gave an answer.'],
  [
    'a judge that names no real label',
    (request) =>
      request.text.includes('answer key') ? { json: { reason: '', matches: [9] } } : respond(request),
    'The judge failed.',
  ],
])('%s gives no score, not a bad one', async (_, responder, reason) => {
  await using server = await startAnthropic();
  server.respond(responder);
  const { exitCode, stdout } = await runEval(labelledSet().args, server.env);
  expect(exitCode).toBe(3);
  expect(stdout).toContain(`No change was scored.\n\nNot scored:\n\n- acme/shop#7: ${reason}`);
});

test('what the clones lack is listed with the command that gets it, and the rest is scored', async () => {
  const { args } = labelledSet(
    { githubPrUrl: 'https://github.com/acme/other/pull/1' },
    { githubPrUrl: 'https://github.com/acme/shop/pull/8', target_commit: 'f'.repeat(40) },
  );
  const { exitCode, stdout } = await runEval([...args, '--no-model']);
  expect(exitCode).toBe(3);
  expect(stdout).toContain('1 change with 4 labels, reviewed by the static checks alone.');
  expect(stdout).toContain('git clone --bare https://github.com/acme/other');
  expect(stdout).toContain(`fetch origin ${'f'.repeat(40)}`);
});

test('input that cannot be used is refused with its cause', async () => {
  const { args, change } = labelledSet();
  const refusals: [string[], string][] = [
    [args, 'No model is set up.'],
    [[fileWith('[{'), args[1]], 'cannot be read'],
    [[fileWith(JSON.stringify([{ ...change, source_commit: '--all' }])), args[1]], 'at [0].source_commit'],
    [[...args, '--only', 'nobody'], 'has "nobody" in its name'],
  ];
  for (const [given, message] of refusals)
    expect(await runEval(given)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});

test('`breaks` counts a caller that is left behind, and leaves the clone as it was', async () => {
  const files = (name: string) => ({
    'tax.py': `def ${name}():\n    pass\n`,
    'cart.py': `import tax\ntax.${name}()\n`,
  });
  const repo = repoWith({ base: files('rate'), tip: files('vat_rate') });
  const clones = tempDir('clones');
  const clone = new TestRepo(join(clones, 'shop'));
  repo.git('clone', '--quiet', '.', clone.root);
  const one = {
    repo: 'acme/shop',
    commit: repo.git('rev-parse', 'feat'),
    symbol: 'rate',
    leftBehind: 'cart.py',
  };
  const cases = fileWith([[2], [1]].map((lines) => JSON.stringify({ ...one, lines })).join('\n'));
  const before = [fingerprint(clone), clone.git('count-objects')];

  const { exitCode, stdout } = await runEval(['breaks', join(clones, '{name}'), '--cases', cases]);
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/acme\/shop +\| 1 of 2 +\| 0 +\| 0 of 1 /);
  expect([fingerprint(clone), clone.git('count-objects')]).toEqual(before);
});

test('a coding agent can be the reviewer and the judge, but cannot be recorded', async () => {
  await using claude = await installRealAgent('claude');
  const review = playing({ together: findings({ ...said('overflow', 3), reviewer: 'correctness' }) });
  claude.server.respond((request) => (request.text.includes('answer key') ? respond : review)(request));
  const args = [...labelledSet().args, '--model', 'agent/claude', '--format', 'json'];
  const { exitCode, stdout, stderr } = await runEval(args, claude.env);
  expect(exitCode, stderr).toBe(0);
  expect(rowOf(JSON.parse(stdout), 'all', true)).toMatchObject({ precision: 1, recall: 0.25 });

  const recorded = await runEval([...args, '--record', tempDir()], claude.env);
  expect(recorded.stdout + recorded.stderr).toContain('cannot be recorded');
}, 300_000);
