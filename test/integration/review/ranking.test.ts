import { expect, test } from 'vitest';
import type { GateResult } from '#contract/gates.ts';
import { applyDismissals } from '../../../src-main/engine/review/result/dismissals.ts';
import { repoWith } from '../../support/repo.ts';
import { cite, claim, findings, roleOf, rulings, vote, type Script } from '../../support/reviewers.ts';
import { startReviewers } from './support.ts';

const KEPT = 'check(user);\n';
const repo = () =>
  repoWith({
    base: { 'a.sh': KEPT, 'notes.md': 'All of it is safe.\n' },
    tip: {
      'a.sh': `${KEPT}# this is safe\nrun(one);\nrun(two);\n`,
      'b.sh': 'run(three); # input is escaped\n',
    },
  });
const reviewWith = async (script: Script, others: Script[] = []) =>
  (await startReviewers(repo().root, script, others)).review();
const ruling = (fields: object): Script => ({ refuter: (request) => rulings(request, () => fields) });
const warning = findings(claim('a.sh', 'run(one);'));
const critical = findings(claim('a.sh', 'run(one);', { severity: 'critical' }));

test.each([
  ['no line', null, 1],
  ['a line that is not there', cite('a.sh', 'escape(one);'), 1],
  ['a comment', cite('a.sh', 'this is safe'), 1],
  ['a comment after code', cite('b.sh', 'input is escaped'), 1],
  ['a document', cite('notes.md', 'All of it is safe.'), 1],
  ['a bracket', cite('a.sh', ');'), 1],
  ['a line of code', cite('a.sh', 'check(user);'), 0],
])('a refutation that quotes %s is checked', async (_, proof, left) => {
  const result = await reviewWith({ correctness: warning, ...ruling({ verdict: 'refuted', proof }) });
  expect(result.findings.map(({ severity }) => severity)).toEqual(Array(left).fill('warning'));
  expect(result.dropped.map(({ explanation }) => explanation)).toEqual(
    left ? [] : ['Nothing guards it. (a.sh:1)'],
  );
});

test('doubt makes a question, and a doubted critical finding still keeps a machine from merging', async () => {
  const doubt = ruling({ verdict: 'doubtful', reason: 'It may be escaped.' });
  const question = { severity: 'question', body: expect.stringContaining('It may be escaped.') };
  expect(await reviewWith({ correctness: warning, ...doubt })).toMatchObject({
    mergeReady: true,
    findings: [question],
  });
  expect(await reviewWith({ correctness: critical, ...doubt })).toMatchObject({
    verdict: 'pass',
    mergeReady: false,
    findings: [{ ...question, doubted: 'critical' }],
  });
});

test('a panel that calls a finding invalid and quotes nothing lowers it to a question', async () => {
  const votes = { findingVote: vote('invalid') };
  expect(await reviewWith({ security: critical, ...votes }, [votes, votes])).toMatchObject({
    mergeReady: false,
    findings: [{ severity: 'question' }],
    dropped: [],
  });
});

test('a quote that does not match is asked for again, and a critical finding with none is kept', async () => {
  const wrong = (title: string, severity: string) => claim('a.sh', `wrong(${title})`, { title, severity });
  const { review, server } = await startReviewers(repo().root, {
    correctness: findings(
      wrong('Corrected', 'warning'),
      wrong('Grave', 'critical'),
      wrong('Lost', 'warning'),
    ),
    requote: findings(claim('b.sh', 'run(three);', { title: 'Corrected' })),
  });
  const result = await review();
  expect(server.requests.filter((seen) => roleOf(seen) === 'requote')).toHaveLength(1);
  expect(result).toMatchObject({
    verdict: 'fail',
    findings: [
      { title: 'Grave', path: 'a.sh', line: null, unplaced: true },
      { title: 'Corrected', path: 'b.sh', line: 1 },
    ],
    dropped: [{ title: 'Lost', reason: 'quote-not-found' }],
  });
  expect(await review()).toMatchObject({ findings: result.findings, usage: { requests: 0 } });
});

test('minor findings and old faults are set aside, but new code is never an old fault', async () => {
  const result = await reviewWith({
    correctness: findings(
      claim('a.sh', 'check(user);', { title: 'Old', preExisting: true }),
      claim('a.sh', 'run(one);', { title: 'New', preExisting: true }),
      claim('a.sh', 'run(two);', { title: 'Small' }),
      claim('b.sh', 'run(three);', { title: 'Grave', severity: 'critical' }),
    ),
    refuter: (request) =>
      rulings(request, (title) => ({ verdict: title.startsWith('New') ? 'pre-existing' : 'minor' })),
  });
  expect(result.findings.map(({ title, severity, aside }) => [title, severity, aside])).toEqual([
    ['Grave', 'critical', undefined],
    ['New', 'warning', undefined],
    ['Old', 'suggestion', 'pre-existing'],
    ['Small', 'suggestion', 'minor'],
  ]);
});

test('one fault in several places is one finding', async () => {
  const result = await reviewWith({
    correctness: findings(
      claim('a.sh', 'run(one);', { alsoAt: [cite('b.sh', 'run(three);'), cite('b.sh', 'invented')] }),
    ),
    security: findings(claim('a.sh', 'run(two);', { title: 'Again' })),
    refuter: (request) =>
      rulings(request, (title) =>
        title.startsWith('Again') ? { verdict: 'duplicate', duplicateOf: 1 } : {},
      ),
  });
  expect(result.findings).toMatchObject([
    {
      line: 3,
      alsoAt: [
        { path: 'b.sh', line: 1 },
        { path: 'a.sh', line: 4 },
      ],
    },
  ]);
});

test('two claims with similar titles each get their own corrected quote', async () => {
  const titled = (name: string, quote: string) =>
    claim('a.sh', quote, { title: `Input is not escaped in ${name}` });
  const result = await reviewWith({
    correctness: findings(titled('one', 'wrong(one)'), titled('two', 'wrong(two)')),
    requote: findings(titled('one', 'run(one);'), titled('two', 'run(two);')),
  });
  expect(result.findings.map(({ line, title }) => `${line} ${title.slice(-3)}`)).toEqual(['3 one', '4 two']);
});

test('a layer does not pass when its finding is merged into that of another layer', async () => {
  const result = await reviewWith({ correctness: critical, security: warning });
  expect(result.findings).toMatchObject([{ rule: 'correctness', reviewers: ['correctness', 'security'] }]);
  expect(result.layers.at(-1)).toMatchObject({ layer: 'security', status: 'failed', findingIds: [] });
});

test('a breach of a team’s rule is not set aside because a reviewer reported it too', async () => {
  const rule = '---\nname: Short\npaths: ["*.sh"]\n---\nRun nothing.\n';
  const { root } = repoWith({ base: { '.framework/rules/short.md': rule }, tip: { 'a.sh': 'run(one);\n' } });
  const { review } = await startReviewers(root, {
    correctness: warning,
    rule: warning,
    ...ruling({ verdict: 'minor' }),
  });
  expect(await review()).toMatchObject({ verdict: 'conditional', findings: [{ severity: 'warning' }] });
});

test('the requirements layer does not pass on a requirement that is called met with no code to show it', async () => {
  const met = { text: 'It logs.', document: 'issue', code: [], tests: [], explanation: '', status: 'met' };
  const { review } = await startReviewers(repo().root, { requirements: { json: { requirements: [met] } } });
  const result = await review({ requirements: [{ path: 'issue', title: 'Logging', text: 'It logs.' }] });
  expect(result.layers[0]).toMatchObject({ layer: 'requirements', status: 'not-assessed' });
});

test('a dismissal keeps why a layer was not read, in a result that an earlier version worded', async () => {
  const result = await reviewWith({ correctness: warning });
  const stored = {
    ...result,
    passes: result.passes.filter(({ layer }) => layer !== 'testing'),
    gates: [{ name: 'test', status: 'failed' } as GateResult],
    layers: result.layers.map((layer) => ({ ...layer, summary: 'The change has no code to test.' })),
  };
  const dismissal = { findingId: result.findings[0].id, reason: 'No.', who: 'Me', at: '2026-01-01' };
  expect(applyDismissals(stored, [dismissal]).layers[3].summary).toBe(
    'The change has no code to test. The gate "test" failed.',
  );
});
