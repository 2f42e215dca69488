import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readinessWords } from '#contract/review-wording.ts';
import { startApp } from '../../support/app.ts';
import { npmLock } from '../../support/gates.ts';
import { repoWith, type Files, type TestRepo } from '../../support/repo.ts';
import { startReviewers } from './support.ts';

const CODE = { 'a.cfg': 'new\n' };
const PICTURE = Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1');

async function reviewRepo(repo: TestRepo) {
  const { review, server } = await startReviewers(repo.root);
  const result = await review();
  const skipped = result.coverage.skipped.map(({ path, reason }) => `${path}: ${reason}`);
  return { result, skipped, sent: server.requests.map(({ text }) => text).join('\n') };
}

const reviewFiles = (base: Files, tip: Files) =>
  reviewRepo(repoWith({ base: { 'a.cfg': 'old\n', ...base }, tip }));

test('a new file is read whatever its name, header or attributes say', async () => {
  const names = ['auth_pb2.py', 'Auth.g.cs', 'auth.min.js', 'auth.js.map', 'auth.lock', 'api/client.cfg'];
  const paths = [...names, '.framework/reviews/conftest.py', '.framework/reviews/a-review.md'];
  const { skipped, sent } = await reviewFiles(
    {},
    {
      ...Object.fromEntries(paths.map((path, at) => [path, `// @generated\nwritten_by_hand_${at}\n`])),
      '.gitattributes': 'api/** linguist-generated\n',
    },
  );
  expect(skipped).toEqual([]);
  paths.forEach((_path, at) => expect(sent).toContain(`written_by_hand_${at}`));
});

test('the base, or a check of the content, excuses a file', async () => {
  const { result, skipped, sent } = await reviewFiles(
    {
      '.gitattributes': 'api/** linguist-generated=true\napi/custom.cfg -linguist-generated\n',
      'auth_pb2.py': 'a = 1\n',
      'package-lock.json': npmLock('1.0.0'),
      'old.jar': gzipSync('old'),
    },
    {
      ...CODE,
      '.framework/reviews/feat-review.md': '# Review of `feat`\n',
      'api/client.cfg': 'not_for_the_model\n',
      'api/custom.cfg': 'written_by_hand\n',
      'app.js.map': '{"version":3,"mappings":"AAAA"}',
      'auth_pb2.py': 'a = 2\n',
      'logo.png': PICTURE,
      'old.jar': null,
      'package-lock.json': npmLock('1.1.0'),
    },
  );
  expect(skipped).toEqual([
    '.framework/reviews/feat-review.md: review report',
    'api/client.cfg: generated',
    'app.js.map: generated',
    'auth_pb2.py: generated',
    'logo.png: binary',
    'old.jar: binary',
    'package-lock.json: lock file',
  ]);
  expect([sent.includes('not_for_the_model'), sent.includes('written_by_hand')]).toEqual([false, true]);
  expect(result.mergeReady).toBe(true);
});

test('a lock file that points a package at another host is read', async () => {
  const { result, skipped, sent } = await reviewFiles(
    { 'package-lock.json': npmLock('1.0.0') },
    { ...CODE, 'package-lock.json': npmLock('1.0.0', 'elsewhere.example') },
  );
  expect(skipped).toEqual([]);
  expect(sent).toContain('https://elsewhere.example/pad');
  expect(result.mergeReady).toBe(false);
});

test('beside code that was read, a file that nothing checked keeps a pass from being merge-ready', async () => {
  const unchecked = {
    Dockerfile: 'FROM scratch\n# \0\n',
    'flake.lock': '{"nodes": 2}',
    'lib/tool.jar': gzipSync('code'),
    'run.env': 'MODE=1\n',
    'web/package-lock.json': npmLock('1.0.0'),
  };
  const repo = repoWith({ base: { 'flake.lock': '{"nodes": 1}' }, tip: { ...CODE, ...unchecked } });
  repo.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},widgets`);
  repo.git('commit', '--quiet', '--message', 'Add a submodule');
  const { result } = await reviewRepo(repo);
  expect(result).toMatchObject({
    verdict: 'pass',
    mergeReady: false,
    coverage: { reviewed: 1, unchecked: [...Object.keys(unchecked), 'widgets'] },
  });
  expect(readinessWords(result)).toBe(
    'Not marked ready to merge. 6 files could be neither read nor checked.',
  );
  expect(result.notes).toContainEqual(expect.stringMatching(/^Check Dockerfile, .* yourself/));
});

test('a change of which nothing was read is not merge-ready', async () => {
  const { result } = await reviewFiles(
    { 'package-lock.json': npmLock('1.0.0') },
    { 'package-lock.json': npmLock('1.1.0') },
  );
  expect(result).toMatchObject({ verdict: 'pass', mergeReady: false });
  expect(readinessWords(result)).toContain('read none of the change');
});

test('a review that was given requirements and traced none is not merge-ready', async () => {
  const { result } = await reviewFiles({ 'specs/feat.md': 'It must be new.\n' }, CODE);
  expect(result.mergeReady).toBe(false);
  expect(readinessWords(result)).toContain('none was traced');
});

test.each([[{}], [{ 'docs/specs/feat.md': 'It must be old.\n' }]])(
  'requirements in an excluded path are not sent, and the review is not merge-ready',
  async (others) => {
    const repo = repoWith({ base: { 'specs/feat.md': 'It must be private.\n', ...others }, tip: CODE });
    const { client, review, server } = await startReviewers(repo.root);
    await client.settings.update({ excludedPaths: ['/specs/'] });
    const result = await review();
    expect(server.requests.map(({ text }) => text).join()).not.toContain('must be private');
    expect(result).toMatchObject({
      mergeReady: false,
      coverage: { withheldRequirements: ['specs/feat.md'] },
    });
    expect(readinessWords(result)).toContain('1 requirements document could not be sent');
    expect(result.notes).toContainEqual(expect.stringContaining('against specs/feat.md yourself'));
    expect(result.layers[0].summary).not.toContain('No requirements were found');
  },
);

test('a convention file in an excluded path is named', async () => {
  const repo = repoWith({ base: { 'AGENTS.md': 'Always use cents.\n' }, tip: CODE });
  const { client, review } = await startReviewers(repo.root);
  await client.settings.update({ excludedPaths: ['*.md'] });
  expect((await review()).notes).toContainEqual(expect.stringContaining('against AGENTS.md yourself'));
});

test('a data file that is too long for its syntax to be checked is named', async () => {
  const rows = `[\n${'"row",\n'.repeat(150_000)}`;
  const { client, openChange } = startApp();
  const repo = repoWith({
    base: { 'rows.json': `${rows}"last"]\n` },
    tip: { 'rows.json': `${rows}"last"\n` },
  });
  const { notes } = await client.review.static({ changeId: (await openChange(repo)).id });
  expect(notes).toContainEqual(expect.stringMatching(/syntax of rows.json was not checked.*1 MB/));
});

test.each([
  ['AGENTS.md', 'Use cents.\n'.repeat(100_000)],
  ['specs/feat.md', Buffer.from('\xbc\xc6\xcb\xe3\n', 'latin1')],
])('a %s that cannot be read leaves the review incomplete', async (path, content) => {
  const { result } = await reviewFiles({ [path]: content }, CODE);
  expect(result).toMatchObject({ verdict: 'incomplete', incomplete: [expect.stringContaining(path)] });
});

test('a notebook’s cells are sent, and its outputs are not', async () => {
  const notebook = (source: string, plot: string) => {
    const outputs = [{ data: { 'image/png': plot.repeat(500_000), 'text/plain': [`${plot} figure\n`] } }];
    const cells = [{ cell_type: 'code', outputs, source: [`${source}\n`, 'show()'] }];
    return JSON.stringify({ cells, nbformat: 4 }, null, 1);
  };
  const { result, sent } = await reviewFiles(
    { 'sales.ipynb': notebook('plot(old)', 'iVBORw0KGg') },
    { 'sales.ipynb': notebook('plot(sales)', 'jVBORw0KGg') },
  );
  expect(sent).toContain('plot(sales)');
  expect(sent).not.toContain('VBORw0KGg');
  expect(result.mergeReady).toBe(true);
});

test('a long line or a header does not excuse a source file from the static checks', async () => {
  const line = (bytes: number) => `export const data = '${'x'.repeat(bytes)}';\n`;
  const base = { 'a.ts': 'export const rate = 1;\n', 'b.ts': "import { rate } from './a';\nrate;\n" };
  const tip = { 'a.ts': line(20_000), 'c.ts': line(3e6), 'd.ts': `// @generated\n${line(9).repeat(1e5)}` };
  const { review } = await startReviewers(repoWith({ base, tip }).root);
  const { findings, coverage } = await review({ useModel: false });
  expect(findings).toContainEqual(expect.objectContaining({ rule: 'broken-reference', path: 'b.ts' }));
  expect(coverage.skipped.map(({ kind, path }) => `${kind} ${path}`)).toEqual(['failed c.ts', 'failed d.ts']);
});

test('nothing from an excluded path gets out through a finding in another file', async () => {
  const repo = repoWith({
    base: {
      'customers/rates.py': 'def total(items):\n    pass\n',
      'till.py': 'from customers.rates import total\ntotal([])\n',
    },
    tip: {
      ...CODE,
      'customers/rates.py': 'def total(items, acme_rebate, by="acme"):\n    pass\ndef acme(): pass\n',
    },
  });
  const { client, review, servers } = await startReviewers(repo.root, {}, [{}, {}]);
  await client.settings.update({ excludedPaths: ['Customers/, *.sql'] });
  expect((await review()).findings).toContainEqual(expect.objectContaining({ path: 'till.py' }));
  const tool = await client.tools.call({ repo: repo.root, range: {}, name: 'static_review', input: {} });
  const sent = [JSON.stringify(tool), ...servers.flatMap(({ requests }) => requests.map(({ text }) => text))];
  expect(sent[0]).toContain('till.py');
  expect(sent.flatMap((text) => text.match(/.*acme.*/g) ?? [])).toEqual([]);
});
