import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { installedPath } from '../../../src-main/engine/platform/install/index.ts';
import { startApp } from '../../support/app.ts';
import { fingerprint } from '../../support/fingerprint.ts';
import { configFile, gatesOf, packageJson } from '../../support/gates.ts';
import { ON_WINDOWS } from '../../support/platform.ts';
import { repoWith, type Files } from '../../support/repo.ts';
import { githubToken } from '../../support/secrets.ts';
import { tempDir } from '../../support/temp.ts';

const NPM_PROJECT = {
  'package.json': packageJson({ test: 'node check.js' }),
  'check.js': 'require("node:assert").equal(require("./tax.js"), 20, "wrong rate");',
  'tax.js': 'module.exports = 20;',
};
const BROKEN = { 'tax.js': 'module.exports = 2;' };

function repoRunning(command: string, config: object = {}, tip: Files = { 'a.txt': 'tip' }) {
  return repoWith({ base: configFile({ gates: [{ name: 'test', command }], ...config }), tip });
}

test('nothing runs without consent, and a supplied result stands in for a gate', async () => {
  const mark = join(tempDir(), 'ran');
  const command = `touch ${mark}`;
  const gates = ['test', 'lint'].map((name) => ({ name, command }));
  const repo = repoWith({ base: configFile({ gates, setup: command, scanners: gates.slice(1) }), tip: {} });
  const supplied = [
    { name: 'e2e', status: 'failed' },
    { name: 'e2e', status: 'passed' },
    { name: 'lint', status: 'passed' },
  ] as const;
  expect(await gatesOf(repo, { run: false, supplied })).toMatchObject({
    ranIn: null,
    gates: [
      { name: 'test', status: 'not-run' },
      { name: 'lint', status: 'passed', source: 'supplied' },
      { name: 'e2e', status: 'failed', command: null },
    ],
    scanners: [{ status: 'not-run' }],
  });
  expect(existsSync(mark)).toBe(false);
});

describe('an npm project', () => {
  test('a failure is tried on the base and labelled new', async () => {
    const steps: string[] = [];
    const { gates, ranIn } = await gatesOf(repoWith({ base: NPM_PROJECT, tip: BROKEN }), {
      onProgress: (event) => steps.push(event.type === 'started' ? event.side : event.result.status),
    });
    expect(ranIn).toBe('place');
    expect(gates).toMatchObject([{ name: 'test', status: 'failed', failure: 'new', exitCode: 1 }]);
    expect(gates[0]?.output).toContain('wrong rate');
    expect(steps).toEqual(['tip', 'base', 'failed']);
  });

  test('or pre-existing', async () => {
    const { gates } = await gatesOf(repoWith({ base: { ...NPM_PROJECT, ...BROKEN }, tip: { 'a.txt': 'a' } }));
    expect(gates).toMatchObject([{ status: 'failed', failure: 'pre-existing' }]);
  });

  test.each([
    ['deleting its script', { 'package.json': packageJson({}) }, {}],
    ['deleting the manifest', { 'package.json': null }, {}],
    ['rewriting its script', { 'package.json': packageJson({ test: 'true' }) }, {}],
    [
      'rewriting a configured one',
      { 'package.json': packageJson({ test: 'true' }) },
      configFile({ gates: [{ name: 'test', command: 'npm test' }] }),
    ],
  ])('a branch cannot drop a gate by %s', async (_how, manifest, config) => {
    const repo = repoWith({ base: { ...NPM_PROJECT, ...config }, tip: { ...BROKEN, ...manifest } });
    const { gates, notes } = await gatesOf(repo);
    expect(gates).toMatchObject([
      { status: 'failed', failure: 'new', output: expect.stringContaining('wrong rate') },
    ]);
    expect(notes[0]).toContain('removes or rewrites a gate (test)');
    expect(
      (await gatesOf(repo, { trustConfig: true })).gates.filter(({ status }) => status !== 'passed'),
    ).toEqual([]);
  });

  test("a workspace's members are installed and tested away from a folder that lacks its dependencies", async () => {
    const base = {
      'package.json': packageJson({}, { workspaces: ['packages/*'] }),
      'packages/tax/package.json': packageJson({}, { name: 'tax' }),
      'packages/tax/index.js': 'module.exports = 20;',
      'packages/cart/package.json': packageJson(
        { test: 'node -p "require(\'tax\') * 2"' },
        { name: 'cart', dependencies: { tax: '1.0.0' } },
      ),
    };
    const repo = repoWith({ base, tip: { 'packages/tax/index.js': 'module.exports = 21;' } });
    const { gates, ranIn } = await gatesOf(repo, { env: { ...process.env, npm_config_offline: 'true' } });
    expect(gates).toMatchObject([{ status: 'passed', output: expect.stringMatching(/^42$/m) }]);
    expect([ranIn, existsSync(repo.path('node_modules'))]).toEqual(['temporary-checkout', false]);
  });
});

test('a Python project is tested, and left clean', async () => {
  const base = {
    'tax.py': 'RATE = 20\n',
    'tests/test_tax.py':
      'import unittest, tax\nclass T(unittest.TestCase):\n  def test_rate(self): self.assertEqual(tax.RATE, 20)\n',
  };
  const repo = repoWith({ base, tip: { 'tax.py': 'RATE = 2\n' } });
  const { gates } = await gatesOf(repo);
  expect(gates).toMatchObject([
    { status: 'failed', failure: 'new', output: expect.stringContaining('2 != 20') },
  ]);
  expect(repo.git('status', '--porcelain')).toBe('');
});

describe('where gates run', () => {
  const WHERE = `${ON_WINDOWS ? 'cd' : 'pwd'} && cat a.txt`;

  test('in place for review mode and for uncommitted work', async () => {
    const repo = repoRunning(WHERE, { setup: 'exit 1' });
    const { client } = startApp();
    await client.reviewMode.enter({ repo: repo.root, range: {} });
    const range = { branch: 'feat' };
    expect((await gatesOf(repo, { range })).gates[0]?.output).toBe(`${repo.root}\ntip`);
    await client.reviewMode.exit({ repo: repo.root });
    repo.write({ 'a.txt': 'edited' });
    expect((await gatesOf(repo, { range: { uncommitted: true } })).gates[0]?.output).toBe(
      `${repo.root}\nedited`,
    );
  });

  test.skipIf(ON_WINDOWS)('otherwise in a temporary checkout, set up first and then removed', async () => {
    const repo = repoRunning(`${WHERE} ready && git describe --tags && git status --short`, {
      setup: 'echo " ready" > ready',
    });
    repo.git('tag', 'v1');
    repo.write({ 'a.txt': 'edited' });
    const before = fingerprint(repo);
    const [folder = '', ...printed] = (await gatesOf(repo)).gates[0]?.output.split('\n') ?? [];
    expect(printed).toEqual(['tip ready', 'v1', '?? ready']);
    expect([existsSync(folder), existsSync(repo.path('.git/worktrees'))]).toEqual([false, false]);
    expect(fingerprint(repo)).toEqual(before);
  });

  test.skipIf(ON_WINDOWS).each([
    ['a checkout', 'git checkout -q main', 'true'],
    ['a checkout that is undone', 'git checkout -q main', 'git checkout -q feat'],
    ['an edit that is undone', 'echo good > a.txt', 'git checkout -q a.txt'],
  ])('%s in the folder while a gate runs makes it run again on the tip', async (_name, before, after) => {
    const asUser = (command: string) => `if [ "$PWD" = "$USERS_FOLDER" ]; then ${command}; fi`;
    const command = [asUser(before), 'grep good a.txt', asUser(after)].join('\n');
    const repo = repoWith({
      base: { ...configFile({ gates: [{ name: 'test', command }] }), 'a.txt': 'good' },
      tip: { 'a.txt': 'bad' },
    });
    expect(await gatesOf(repo, { env: { ...process.env, USERS_FOLDER: repo.root } })).toMatchObject({
      ranIn: 'temporary-checkout',
      gates: [{ status: 'failed', failure: 'new' }],
      notes: [expect.stringMatching(/^Files in your folder changed.*a\.txt/)],
    });
  });

  test.skipIf(ON_WINDOWS)('a gate does not see what an earlier one fixed, only what it built', async () => {
    const gates = Object.entries({
      build: 'touch built && cp a.txt copy && cp copy a.txt',
      lint: 'echo good > a.txt && touch old.txt',
      test: 'grep good a.txt || test -f old.txt',
      package: 'test -f built',
    }).map(([name, command]) => ({ name, command }));
    const repo = repoWith({
      base: { ...configFile({ gates }), 'old.txt': 'old' },
      tip: { 'a.txt': 'bad', 'old.txt': null },
    });
    expect((await gatesOf(repo)).gates).toMatchObject([
      { status: 'passed' },
      { status: 'inconclusive', summary: expect.stringContaining('after rewriting a.txt') },
      { status: 'failed' },
      { status: 'passed' },
    ]);
  });
});

test.skipIf(ON_WINDOWS)('a gate fails when any of its lines, or any part of a pipeline, does', async () => {
  const failing = [
    'false\ntrue',
    'false; true',
    'false | tee log',
    'false && true\ntrue',
    '! true\ntrue',
    'for a in 1 2; do\n  test $a = 2\ndone',
  ];
  const passing = [
    "false || true\n# it's a comment\n\ntrue",
    'A=1\ntest \\\n  "$A" = 1 &&\n  true',
    'cat <<END | grep -c .\nfalse\nfalse\nEND\ntest "a\nb" != ab',
    'set +e\nfalse\ntest $? = 1',
    'if false; then\n  false\nfi\nexit 0\nfalse',
  ];
  const gates = [...failing, ...passing].map((command, at) => ({ name: `gate-${at}`, command }));
  const results = (await gatesOf(repoRunning('', { gates }))).gates;
  expect(results.filter(({ status }) => status === 'failed').map(({ command }) => command)).toEqual(failing);
  expect(results.filter(({ status }) => status === 'passed').map(({ command }) => command)).toEqual(passing);
});

test('a test gate that ran no test has not passed', async () => {
  const tip = { 'a.test.js': 'require("node:test")("a", () => {});' };
  const gates = [
    { name: 'none', command: `"${process.execPath}" --test "missing/*.js"` },
    { name: 'one', command: 'node --test a.test.js' },
  ];
  expect((await gatesOf(repoRunning('', { gates }, tip))).gates).toMatchObject([
    { status: 'not-run', exitCode: 0, summary: expect.stringContaining('ran no test') },
    { status: 'passed' },
  ]);
});

describe('set-up', () => {
  test.skipIf(ON_WINDOWS)('that fails is its own outcome, and is tried once', async () => {
    const log = join(tempDir(), 'log');
    const gates = ['a', 'b'].map((name) => ({ name, command: 'true' }));
    const repo = repoRunning('', { gates, setup: `echo tried | tee -a ${log}; exit 7` }).write({ dirty: '' });
    const failed = { status: 'setup-failed', exitCode: 7, output: 'tried', failure: null };
    expect((await gatesOf(repo)).gates).toMatchObject([failed, failed]);
    expect(readFileSync(log, 'utf8')).toBe('tried\n');
  });

  test('that fails on the base leaves a failure unlabelled', async () => {
    const { gates } = await gatesOf(repoRunning('exit 3', { setup: 'exit 1' }));
    expect(gates).toMatchObject([{ status: 'failed', exitCode: 3, failure: 'unknown' }]);
  });

  test('includes having the tool', async () => {
    const { gates } = await gatesOf(repoWith({ base: NPM_PROJECT, tip: {} }), { env: { PATH: tempDir() } });
    expect(gates).toMatchObject([
      { status: 'setup-failed', summary: expect.stringContaining('not installed') },
    ]);
  });
});

test.skipIf(ON_WINDOWS)(
  "a gate gets the user's PATH, and no secrets but those passed on by name",
  async () => {
    const removed = {
      ANTHROPIC_API_KEY: 'a',
      GH_TOKEN: 'b',
      PGPASSWORD: 'c',
      SSH_AUTH_SOCK: 'd',
      NTFY_TOPIC: 'e',
      GIT_DIR: 'f',
      npm_config_local_prefix: 'g',
      HARMLESS_NAME: githubToken(),
    };
    const addedByNpm = [installedPath('node_modules', '.bin'), '/node_modules/.bin', '/npm/node-gyp-bin'];
    const PATH = [...addedByNpm, '/usr/bin', '/bin'].join(delimiter);
    const env = {
      ...removed,
      PATH,
      LANG: 'C',
      NPM_TOKEN: 'plain-looking-value',
      ASSAY_GATE_ENV: 'NPM_TOKEN',
    };
    const lines = (await gatesOf(repoRunning('env'), { env })).gates[0]?.output.split('\n') ?? [];
    expect(lines).toEqual(
      expect.arrayContaining(['PATH=/usr/bin:/bin', 'LANG=C', 'CI=true', 'NPM_TOKEN=[masked secret]']),
    );
    expect(lines.filter((line) => (line.split('=')[0] ?? '') in removed)).toEqual([]);
  },
);

test('output is bounded, plain and masked', async () => {
  const print = `console.log('\\x1b[31mfirst\\x1b[0m\\x07'); console.log('x\\n'.repeat(3e6)); console.log('9%\\rlast ${githubToken()}')`;
  const { output = '' } =
    (await gatesOf(repoRunning('node print.js', {}, { 'print.js': print }))).gates[0] ?? {};
  expect(output.length).toBeLessThan(21_000);
  expect(output).toMatch(/^first\\x07\nx\n.*output left out.*\nlast \[masked secret]$/s);
});
