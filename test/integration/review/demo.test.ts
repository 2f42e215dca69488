import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { ReviewEvent } from '#contract/review-run.ts';
import { ensureDemo } from '../../../src-main/engine/support/demo/index.ts';
import { cite, claim, findings, roleOf, rulings, vote } from '../../support/reviewers.ts';
import { tempDir } from '../../support/temp.ts';
import { startReviewers } from './support.ts';

const QUERY = "db.get(`SELECT * FROM discounts WHERE code = '${code}'`)";
const requirement = (text: string, status: string, code: object[]) => ({
  text,
  status,
  code,
  tests: [],
  document: 'docs/requirements/discount-codes.md',
  explanation: `It is ${status}.`,
});

const primary = {
  requirements: {
    json: {
      requirements: [
        requirement('A customer can give one code with an order', 'met', [
          cite('src/checkout.js', 'await findDiscount(db, code)'),
        ]),
        requirement('The receipt shows the discount on a line of its own', 'missing', []),
      ],
    },
  },
  architecture: findings(
    claim('src/routes.js', 'await createDiscount(db, request.body);', {
      title: 'Any customer can create a code',
      citation: 'A route that changes shop data calls requireStaff first',
    }),
    claim('src/checkout.js', 'const VAT_PERCENT = 7;', {
      title: 'Invented rule',
      citation: 'Rates live in a table',
    }),
  ),
  security: findings(
    claim('src/discounts.js', QUERY, {
      line: 17,
      severity: 'critical',
      title: 'SQL injection through the code',
      replacement: "db.get('SELECT * FROM discounts WHERE code = ?', [code])",
    }),
  ),
  correctness: findings(
    claim('src/discounts.js', QUERY, { title: 'A quote breaks the statement' }),
    claim('src/checkout.js', 'const discount = code ?', { title: 'No code crashes the order' }),
    claim('src/checkout.js', 'total = total * 2;', { title: 'Invented code' }),
  ),
  testing: findings(
    claim('src/discounts.js', 'discount.expires_at > Date.now()', {
      title: 'Expiry is untested',
      severity: 'suggestion',
    }),
  ),
  refuter: (request) =>
    rulings(request, (title) => {
      if (title.startsWith('No code crashes'))
        return {
          verdict: 'refuted',
          reason: 'discountOn handles null.',
          proof: cite('src/checkout.js', 'await findDiscount(db, code)'),
        };
      return title.startsWith('A quote breaks') ? { verdict: 'duplicate', duplicateOf: 1 } : {};
    }),
  split: vote('critical', 'Any customer reaches the query.'),
  finalVote: vote('fail'),
};

test('all five layers run on the demo project, against three providers', async () => {
  const { repo } = await ensureDemo(tempDir('demo'), 'git');
  const { review, servers, server, client, request } = await startReviewers(repo, primary, [
    { findingVote: vote('warning', 'It needs a login.'), finalVote: vote('fail') },
    { finalVote: vote('fail') },
  ]);
  const events: ReviewEvent[] = [];
  const result = await review({ runGates: true }, (event) => events.push(event));

  expect(servers.flatMap(({ rejections }) => rejections)).toEqual([]);
  expect(result).toMatchObject({ verdict: 'fail', scope: 'full', mergeReady: false, incomplete: [] });
  expect(result.layers.map(({ layer, status }) => `${layer} ${status}`)).toEqual([
    'requirements warnings',
    'architecture warnings',
    'quality failed',
    'testing failed',
    'security failed',
  ]);
  expect(result.gates).toMatchObject([{ status: 'failed', failure: 'new' }]);
  expect(result.requirements).toMatchObject([
    { status: 'met', code: [{ path: 'src/checkout.js', line: 24 }] },
    { status: 'missing' },
  ]);
  expect(result.findings.find(({ rule }) => rule === 'security')).toMatchObject({
    line: 2,
    severity: 'critical',
    reviewers: ['security', 'correctness'],
    fix: { state: 'checked', diff: expect.stringContaining("+  const discount = await db.get('SELECT") },
  });
  expect(Object.fromEntries(result.dropped.map(({ title, reason }) => [title, reason]))).toEqual({
    'Invented rule': 'quote-not-found',
    'Invented code': 'quote-not-found',
    'A quote breaks the statement': 'duplicate',
    'No code crashes the order': 'refuted',
  });
  expect(result.consensus).toMatchObject([
    {
      decisionType: 'critical-finding',
      outcome: 'split',
      modelVerdicts: [{ verdict: 'critical' }, { verdict: 'warning' }, { verdict: 'critical' }],
      finalVerdict: 'critical',
      rationale: 'Any customer reaches the query.',
    },
    { decisionType: 'final-decision', outcome: 'unanimous', finalVerdict: 'fail' },
  ]);
  expect(result.coverage.reviewed).toBe(result.coverage.hunks);
  expect(result.usage.requests).toBe(servers.flatMap(({ requests }) => requests).length);

  const { path } = await client.report.save({ repo, result });
  const report = readFileSync(join(repo, path), 'utf8');
  expect(path).toBe('.framework/reviews/discount-codes-review.md');
  for (const text of [
    'src/discounts.js:2',
    'It needs a login.',
    'Any customer reaches the query.',
    'discountOn handles null.',
  ]) {
    expect(report).toContain(text);
  }
  expect(report).not.toContain('src/discounts.js:17');

  const asked = (role: string) => server.requests.find((seen) => roleOf(seen) === role);
  expect(asked('security').text).toContain('Any customer can create a code');
  expect(asked('testing').text).toContain('SQL injection through the code');
  expect(asked('reliability').billed.cacheReadTokens).toBeGreaterThan(
    asked('reliability').billed.inputTokens / 2,
  );
  const announced = events.flatMap((event) => (event.type === 'finding' ? event.finding.id : []));
  expect(announced.sort()).toEqual(result.findings.map(({ id }) => id).sort());
  expect(await client.review.runs(request)).toMatchObject([
    { id: result.runId, status: 'finished', isCurrent: true },
  ]);
  expect((await client.review.get({ runId: result.runId })).result).toEqual(result);

  const again = await review({ runGates: true });
  expect(again.usage.requests).toBe(0);
  expect(servers.flatMap(({ requests }) => requests)).toHaveLength(result.usage.requests);
  expect(again).toMatchObject({
    findings: result.findings,
    consensus: result.consensus,
    ledger: result.ledger,
  });
});
