import { expect, test } from 'vitest';
import { repoWith } from '../../support/repo.ts';
import { cite, claim, findings, roleOf, rulings, type Script } from '../../support/reviewers.ts';
import { filler, startReviewers } from './support.ts';

const smallRepo = (base = {}) => repoWith({ base: { 'a.cfg': 'old\n', ...base }, tip: { 'a.cfg': 'new\n' } });
const CHECKLIST = { '.framework/checklists/data.md': '# Data\n\n- Each step is reversible.\n' };
const failing = (...quotes: string[]) => {
  const evidence = quotes.map((quote) => ({ path: 'a.cfg', line: 1, quote }));
  return { json: { criteria: [{ id: 'data-1', status: 'fail', explanation: 'No way back.', evidence }] } };
};

test('a finding that would decide the verdict is asked again for a scenario, and is kept without one', async () => {
  const bare = (severity: string) => findings(claim('a.cfg', 'new', { scenario: ' ', severity }));
  const script: Script = { correctness: bare('suggestion') };
  const { review } = await startReviewers(smallRepo().root, script);
  expect(await review()).toMatchObject({ verdict: 'pass', findings: [{ aside: 'minor' }] });

  script.correctness = bare('critical');
  expect(await review({ fresh: true })).toMatchObject({
    verdict: 'fail',
    incomplete: [expect.stringContaining('Correctness')],
  });

  const answers = [bare('critical'), findings(claim('a.cfg', 'new', { severity: 'critical' }))];
  script.correctness = () => answers.shift();
  expect(await review({ fresh: true })).toMatchObject({ verdict: 'fail', incomplete: [] });
});

test('a requirement that is called missing gets a second reading', async () => {
  const requirements = ['It is new', 'It is fast'].map((text) => ({
    text,
    status: 'missing',
    code: [],
    tests: [],
    document: 'specs/feat.md',
    explanation: 'Nothing does so.',
  }));
  const { review } = await startReviewers(smallRepo({ 'specs/feat.md': 'It is new. It is fast.\n' }).root, {
    requirements: { json: { requirements } },
    refuter: (request) =>
      rulings(request, (title) =>
        title.includes('is new') ? { verdict: 'refuted', proof: cite('a.cfg', 'new') } : {},
      ),
  });
  expect(await review()).toMatchObject({
    verdict: 'conditional',
    requirements: [{ status: 'met' }, { status: 'missing' }],
    findings: [{ rule: 'requirements', scenario: 'Nothing does so.', confirmation: 'Nothing guards it.' }],
    dropped: [{ reason: 'refuted', title: 'Requirement not met: It is new' }],
  });
});

test.each([
  ['no evidence', [], 'incomplete'],
  ['invented evidence', ['invented'], 'incomplete'],
  ['real evidence after invented', ['invented', 'new'], 'conditional'],
])('a project’s criterion that fails on %s is no pass', async (_, quotes, verdict) => {
  const { review } = await startReviewers(smallRepo(CHECKLIST).root, { checklists: failing(...quotes) });
  expect(await review()).toMatchObject({ verdict });
});

test('a claim that is not yet verified does not silence later reviewers', async () => {
  const { review, server } = await startReviewers(smallRepo({ 'AGENTS.md': 'Be brief.\n' }).root, {
    architecture: findings(claim('a.cfg', 'new', { citation: 'Invented' })),
  });
  await review();
  const { text } = server.requests.find((seen) => roleOf(seen) === 'security');
  expect(text).toContain('Fault in new');
  expect(text).not.toContain('do not repeat');
});

test('a change with nothing to read sends nothing, and still records that there is no consensus', async () => {
  const repo = repoWith({ base: { 'a.cfg': 'old\n' }, tip: { 'yarn.lock': 'a\n' } });
  const { review, server } = await startReviewers(repo.root);
  expect(await review()).toMatchObject({
    verdict: 'pass',
    consensus: [
      { decisionType: 'final-decision', rationale: expect.stringContaining('no consensus: 1 of 3') },
    ],
  });
  expect(server.requests).toEqual([]);
});

test('a file that is renamed to an excluded name, or that loses its generated header, is read', async () => {
  const [a, b] = [filler('// a', 9), filler('// b', 9)];
  const repo = repoWith({
    base: { 'a.js': a, 'b.txt': b, 'c.js': '// @generated\nrun();\n' },
    tip: {
      'a.js': null,
      'a.min.js': `${a}one();\n`,
      'b.txt': null,
      'b.lock': `${b}two\n`,
      'c.js': 'three();\n',
    },
  });
  const { review } = await startReviewers(repo.root);
  expect((await review()).coverage).toEqual({ hunks: 3, reviewed: 3, skipped: [] });
});

test('code that cannot be sent because of a NUL byte or a former name is no pass', async () => {
  const text = filler('// a', 9);
  const repo = repoWith({
    base: { 'a.key': text },
    tip: {
      'a.key': null,
      'a.js': `${text}run();\n`,
      'b.js': '// \0\nrun();\n',
      'clip.ts': Buffer.from('G'.padEnd(188, '\0').repeat(4)),
    },
  });
  const { review } = await startReviewers(repo.root);
  const result = await review();
  expect(result.coverage.skipped.map(({ path, kind }) => `${kind} ${path}`)).toEqual([
    'failed a.js',
    'failed b.js',
    'excluded clip.ts',
  ]);
  expect(result.verdict).toBe('incomplete');
  expect(await review({ useModel: false })).toMatchObject({ verdict: 'incomplete' });
});

test('an answer lapses when a number in a search result changes, or the base brings a new caller', async () => {
  const repo = repoWith({
    base: { 'a.js': 'export function rate(a) {}\n', 'limits.cfg': 'timeout:30\n' },
    tip: { 'a.js': 'export function rate(a, b = 1) {}\n' },
  });
  const toolCalls = [{ name: 'grep', input: { pattern: 'timeout' } }];
  const { review, server } = await startReviewers(repo.root, {
    security: ({ toolResults }) => (toolResults.length > 0 ? findings() : { toolCalls }),
  });
  await review();
  const askedAfterMerging = async (files: Record<string, string>) => {
    repo.git('checkout', '--quiet', 'main');
    repo.commit('Go on', files);
    repo.git('checkout', '--quiet', 'feat');
    repo.git('merge', '--quiet', '--no-edit', 'main');
    server.requests.length = 0;
    await review();
    return [...new Set(server.requests.map(roleOf))];
  };
  expect(await askedAfterMerging({ 'limits.cfg': 'timeout:0\n' })).toEqual(['security']);
  expect(await askedAfterMerging({ 'b.js': "import { rate } from './a.js';\nrate(1);\n" })).toContain(
    'correctness',
  );
});
