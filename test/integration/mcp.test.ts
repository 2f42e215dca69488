import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startApp } from '../support/app.ts';
import { spawnCli } from '../support/cli.ts';
import { fingerprint } from '../support/fingerprint.ts';
import { connectMcp } from '../support/mcp.ts';
import { repoWith, TestRepo } from '../support/repo.ts';
import { githubToken } from '../support/secrets.ts';
import { tempDir } from '../support/temp.ts';

const shop = () =>
  repoWith({
    base: {
      'tax.ts': 'export function tax(price: number) {\n  return price / 5;\n}\n',
      'cart.ts': "import { tax } from './tax';\nexport const total = () => tax(10);\n",
      'rates.ts': 'export const RATE = 5;\n',
    },
    tip: {
      'tax.ts':
        "import { RATE } from './rates';\nexport function tax(price: number, zone: string) {\n  return price / RATE;\n}\n",
    },
  });

const runIdIn = (text: string) => /^run_id: (\S+)/.exec(text)?.[1] ?? '';
const finding = {
  path: 'tax.ts',
  line: 1,
  quote: 'return price / RATE;',
  severity: 'warning',
  title: 'The zone is ignored',
  body: 'Every zone gets the same rate.',
  scenario: 'An order from a zone with no tax is charged a fifth more.',
};

test.each([
  ['2025-11-25', false],
  ['2026-07-28', true],
])(
  'the official client lists and calls every tool on %s, and the repository is unchanged',
  async (version, modern) => {
    const repo = shop().write({ 'notes.txt': 'not committed\n' });
    const state = () => [fingerprint(repo), repo.git('count-objects', '-v')];
    const before = state();
    const home = tempDir('home');
    const { client, read, called } = await connectMcp(repo.root, { modern, home });
    expect(client.getNegotiatedProtocolVersion()).toBe(version);

    const manifest = await read('get_manifest');
    expect(manifest).toMatch(/^feat \(\w+ and uncommitted work\) against main \(\w+\): 1 commit, 2 files\./);
    expect(manifest).toContain('tax.ts (modified, +3 -2); lines 1-4\n  tax (signature)');
    const structure = await read('get_structural_diff');
    expect(structure).toMatch(/signature: tax.ts:2-4: .*zone: string\)\n {2}was tax.ts:1-3/);
    expect(structure).toContain('import added: tax.ts:1: RATE from ./rates');
    expect(structure).toContain('not parsed: notes.txt');
    expect(await read('static_review')).toMatch(
      /Verdict: fail .*static checks only\)\ncritical cart.ts:2 \[broken-reference\]/,
    );
    expect(await read('find_symbols', { query: 'totl' })).toContain('cart.ts:2');
    expect(await read('find_references', { name: 'tax' })).toContain('cart.ts:2 in total');
    expect(await read('get_impact', { name: 'tax' })).toContain('cart.ts:2 in total (file unchanged)');
    expect(await read('read_file', { path: 'tax.ts', side: 'base', start_line: 2, end_line: 2 })).toBe(
      '2\t  return price / 5;',
    );
    expect(await read('read_diff')).toContain('+not committed');
    expect(await read('list_files', { branch: 'main' })).toBe('cart.ts\nrates.ts\ntax.ts');
    expect(await read('grep', { pattern: 'const RATE' })).toBe('rates.ts:1: export const RATE = 5;');
    expect(await read('git_log')).toContain('Make the change');
    expect(await read('git_blame', { path: 'cart.ts' })).toContain('Start the project');

    const run_id = runIdIn(await read('start_review'));
    expect(await read('get_review_prompt', { run_id })).toContain('# Task for reviewer "security"');
    expect(await read('submit_findings', { run_id, findings: [finding] })).toContain('accepted at tax.ts:3');
    expect(await read('finish_review', { run_id })).toMatch(/^Verdict: fail/);
    const runs = await startApp({ ASSAY_HOME: home }).client.review.runs({
      repo: repo.root,
      range: { uncommitted: true },
    });
    expect(runs).toMatchObject([
      { id: run_id, source: 'agent:test-agent', status: 'finished', isCurrent: true },
    ]);

    const place = { path: 'tax.ts', side: 'tip', line: 3, endLine: 3 } as const;
    const comment = { id: 'rate', body: 'Which rate?', place };
    await startApp({ ASSAY_HOME: home }).client.triage.saveComment({
      target: { repo: repo.root, range: {} },
      comment,
    });
    expect(await read('list_comments')).toMatch(/`tax.ts:3`[^]*`rate`[^]*> Which rate\?/);
    expect(await read('reply_to_comment', { id: 'rate', body: 'The usual one.' })).toContain('stays open');
    expect(await read('request_review')).toContain('Asked for a review of feat (2 files). Assay is not open');

    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name).sort()).toEqual([...called].sort());
    const told = [client.getInstructions(), ...tools.map(({ description }) => description)].join('\n');
    expect(told.match(/(\S+ ){2}resolves?\b/g)).toEqual(['only they resolve']);
    await client.close();
    expect(state()).toEqual(before);
  },
);

test('each call reads the files as they are now, in the range that it names', async () => {
  const repo = shop();
  const { read } = await connectMcp(repo.root);
  expect(await read('static_review')).toContain('Verdict: fail');
  repo.write({ 'cart.ts': "import { tax } from './tax';\nexport const total = () => tax(10, 'eu');\n" });
  expect(await read('static_review')).toContain('Verdict: pass');
  expect(await read('static_review', { uncommitted: false })).toContain('Verdict: fail');
  expect(await read('static_review', { branch: 'feat' })).toContain('Verdict: fail');
  expect(await read('list_files', { since: 'HEAD', changed: true })).toBe('cart.ts (modified, +1 -1)');
});

test('results are masked and bounded, and failures say what to do next', async () => {
  const token = githubToken();
  const names = Array.from({ length: 900 }, (_, at) => `export function step${at}() {}\n`);
  const repo = shop().write({
    'key.ts': `export const key = '${token}';\n`,
    '.env': 'PASSWORD=hunter2\n',
    'steps.ts': names.join(''),
  });
  const { read, fail } = await connectMcp(repo.root);

  const texts = [
    await read('static_review'),
    await read('read_diff'),
    await read('get_structural_diff', { path: 'key.ts' }),
    await fail('read_file', { path: '.env' }),
    await fail('get_manifest', { branch: token }),
    await fail('read_file', { path: `${token}/`.repeat(2000) }),
  ];
  expect(texts[0]).toContain('key.ts:1 [secret]');
  for (const text of texts) {
    expect(text).not.toMatch(new RegExp(`${token}|hunter2`));
    expect(text.length).toBeLessThan(25_000);
  }

  const first = await read('get_structural_diff', { path: 'steps.ts' });
  const skip = Number(/Go on with skip (\d+)/.exec(first)?.[1]);
  expect(await read('get_structural_diff', { path: 'steps.ts', skip })).toMatch(
    new RegExp(`^added: .*step${skip}\\(`),
  );

  expect(await fail('get_manifest', { branch: 'nope' })).toMatch(/"nope".*git fetch/);
  expect(await fail('get_manifest', { base: 'main', since: 'HEAD' })).toContain('Give only one');
  expect(await fail('get_manifest', { brnch: 'main' })).toMatch(/no argument "brnch". Use: .*branch/);
  expect(await fail('read_file', { path: 'gone.ts' })).toContain('Find it with list_files');
});

test("an agent's findings face the quote check, and reach the app under its name", async () => {
  const [repo, home] = [shop(), tempDir('home')];
  const { read, fail } = await connectMcp(repo.root, { home });
  const run_id = runIdIn(await read('start_review'));
  repo.write({ 'tax.ts': '' });
  expect(await read('read_file', { run_id, path: 'tax.ts' })).toContain('price / RATE');
  expect(await read('git_log', { run_id })).toContain('Make the change');
  expect(await fail('read_file', { run_id, path: 'tax.ts', branch: 'main' })).toContain(
    'either run_id or a range',
  );
  expect(await fail('finish_review', { run_id })).toContain('get_review_prompt');
  expect(await fail('get_review_prompt', { run_id, reviewer: 'style' })).toMatch(/Use one of: .*security/);
  expect(await fail('get_review_prompt', { run_id, group: 2 })).toContain('1 group');

  const prompt = await read('get_review_prompt', { run_id, reviewer: 'correctness' });
  expect(prompt.match(/# Task for reviewer/g)).toHaveLength(1);
  const invented = { ...finding, quote: 'return price * 2;', title: 'It doubles' };
  expect(await read('submit_findings', { run_id, findings: [finding, invented] })).toMatch(
    /^1 accepted, 1 rejected.*\nrejected \(quote-not-found\): It doubles/,
  );
  expect(await read('finish_review', { run_id })).toContain('warning tax.ts:3');
  expect(await fail('submit_findings', { run_id, findings: [] })).toContain('start_review');

  const { result } = await startApp({ ASSAY_HOME: home }).client.review.get({ runId: run_id });
  expect(result?.findings).toMatchObject([
    { rule: 'broken-reference', source: 'static' },
    { title: finding.title, source: 'agent:test-agent', line: 3 },
    { rule: 'missing-tests', source: 'static' },
  ]);
});

test('only what an agent reads for its review counts, and a long prompt comes in pages', async () => {
  const rows = Array.from({ length: 400 }, (_, at) => `Row ${at} of the table of rates.\n`).join('');
  const rule = `---\nname: Long\npaths: ['**/*']\nmarker: long\n---\n${'Mind this rule.\n'.repeat(2000)}Its last line.\n`;
  const home = tempDir('home');
  await startApp({ ASSAY_HOME: home }).client.settings.update({ reviewPrompt: 'manifest' });
  const { read, fail } = await connectMcp(
    repoWith({ base: { '.framework/rules/long.md': rule }, tip: { 'rates.txt': rows } }).root,
    { home },
  );

  async function review(reading: (run_id: string) => object) {
    const started = await read('start_review');
    const run_id = runIdIn(started);
    expect(started).toContain('1 hunk left to read');
    const first = await read('get_review_prompt', { run_id });
    expect(first).toMatch(/Go on with page 2.]$/);
    expect(await fail('finish_review', { run_id })).toContain('group 1');
    const pages = Number(/Page 1 of (\d+)/.exec(first)?.[1]);
    let whole = first;
    for (let page = 2; page <= pages; page++) whole += await read('get_review_prompt', { run_id, page });
    expect(whole).toContain('Its last line.');
    await read('read_diff', reading(run_id));
    await read('submit_findings', { run_id, findings: [] });
    return read('finish_review', { run_id });
  }
  expect(await review(() => ({}))).toMatch(/^Verdict: incomplete/);
  expect(await review((run_id) => ({ run_id }))).toMatch(/^Verdict: pass/);
});

test('a review takes all findings in one call, outlives its server, and sends nothing twice', async () => {
  const [repo, home] = [shop(), tempDir('home')];
  const first = await connectMcp(repo.root, { home });
  const run_id = runIdIn(
    await first.read('start_review', { branch: '', base: '', issue: '', effort: '', uncommitted: '' }),
  );
  const sent = [await first.read('get_review_prompt', { run_id, reviewer: '', page: '' })];
  const findings = [
    { ...finding, reviewer: 'security', side: '', replacement: '' },
    { ...finding, quote: 'eval(zone)', severity: 'critical', title: 'It runs its input' },
  ];
  expect(await first.read('submit_findings', { run_id, reviewer: 'all', findings })).toMatch(
    /^1 accepted, 1 rejected[^]*reviewer "second-look"/,
  );
  await first.client.close();

  const { read } = await connectMcp(repo.root, { home });
  sent.push(
    await read('read_diff', { run_id }),
    await read('get_review_prompt', { run_id, reviewer: 'security' }),
    await read('get_review_prompt', { run_id, reviewer: 'second-look' }),
  );
  expect(sent.join('').split('+  return price / RATE;')).toHaveLength(2);
  expect(sent.at(-1)).toMatch(/Found so far\n- tax.ts:3 The zone is ignored[^]*second look/);
  expect(await read('get_review_prompt', { run_id, reviewer: 'second-look', fresh: true })).toContain(
    '+  return price / RATE;',
  );
  const missed = {
    ...finding,
    path: 'rates.ts',
    quote: 'RATE = 5',
    title: 'One rate for all',
    reviewer: 'correctness',
  };
  expect(await read('submit_findings', { run_id, reviewer: 'second-look', findings: [missed] })).toContain(
    'Next: finish_review',
  );
  await read('finish_review', { run_id });

  const { result, status } = await startApp({ ASSAY_HOME: home }).client.review.get({ runId: run_id });
  expect(status).toBe('finished');
  expect(result?.findings.filter(({ source }) => source !== 'static')).toMatchObject([
    { title: 'It runs its input', unplaced: true, line: null },
    { path: 'rates.ts', rule: 'correctness', reviewers: ['second-look'] },
    { path: 'tax.ts', rule: 'security' },
  ]);
  expect(result?.layers.slice(2).map((layer) => layer.status)).toEqual(['failed', 'passed', 'warnings']);
});

test('outside a repository it still lists its tools, and works once there is one', async () => {
  const repo = new TestRepo(tempDir('plain'));
  const { client, read, fail } = await connectMcp(repo.root);
  expect((await client.listTools()).tools).not.toHaveLength(0);
  expect(await fail('get_manifest')).toMatch(/git repository/i);
  repo.git('init', '--quiet', '--initial-branch=main');
  repo.commit('Start', { 'a.py': 'def load(): pass\n' });
  expect(await read('find_symbols', { query: 'load' })).toContain('a.py:1');
});

test('exits when its input ends in the middle of a call, leaving no scratch files', async () => {
  const scratch = tempDir('scratch');
  const child = spawnCli(['mcp'], { cwd: shop().root, env: { TMPDIR: scratch } });
  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const clientInfo = { name: 'test-agent', version: '1' };
  send({
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo },
  });
  await once(child.stdout, 'data');
  send({ id: 2, method: 'tools/call', params: { name: 'static_review', arguments: {} } });
  send({ id: 3, method: 'ping' });
  await once(child.stdout, 'data');
  child.stdin.end();
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(readdirSync(scratch).filter((name) => name.startsWith('assay-'))).toEqual([]);
});
