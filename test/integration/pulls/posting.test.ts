import { marked } from 'marked';
import { expect, test } from 'vitest';
import { problemFrom, startApp } from '../../support/app.ts';
import { claim, roleOf } from '../../support/reviewers.ts';
import { BROKEN, matchingOn, NOTES, notesWith, reporting, startPull } from './support.ts';

const TWICE = claim('notes.txt', 'charge the card twice', { title: 'The card is charged twice' });
const REFUND = claim('notes.txt', 'skip the refund', { title: 'Refunds are skipped' });

test('one review holds ranges, deleted lines and suggestions, and a range over two hunks is narrowed', async () => {
  const tip = notesWith({
    10: 'charge the card twice',
    11: 'and keep no receipt',
    20: 'begin',
    30: 'end',
    60: 'skip the refund',
  });
  const across = tip.split('\n').slice(19, 30).join('\n');
  const correctness = reporting(
    claim('notes.txt', 'charge the card twice\nand keep no receipt', {
      title: 'Twice',
      replacement: 'charge it ```once```',
    }),
    claim('notes.txt', across, { title: 'Across', replacement: 'nothing' }),
    claim('notes.txt', 'It holds line number 60 of some plain text', { title: 'Lost', side: 'base' }),
  );
  const { site, reviewAndPost } = await startPull(
    { ...NOTES, tip: { 'notes.txt': tip } },
    { script: { correctness } },
  );
  await reviewAndPost();
  expect(site.reviews).toMatchObject([{ state: 'COMMENTED' }]);
  expect(site.lineComments).toMatchObject([
    {
      startLine: 10,
      line: 11,
      side: 'RIGHT',
      body: expect.stringContaining('\n````suggestion\ncharge it ```once```\n````\n'),
    },
    { startLine: 20, line: 23, body: expect.not.stringContaining('suggestion\n') },
    { startLine: null, line: 60, side: 'LEFT' },
  ]);
});

test('a suggestion replaces only its own line, though it needed context to be unique', async () => {
  const files = { base: { 'a.txt': 'pay\nship\nwrap\n' }, tip: { 'a.txt': 'pay\nship\npay\nwrap\n' } };
  const correctness = reporting(claim('a.txt', 'pay', { line: 3, replacement: 'bill' }));
  const { site, reviewAndPost } = await startPull(files, { script: { correctness } });
  await reviewAndPost();
  expect(site.lineComments).toMatchObject([
    { startLine: null, line: 3, body: expect.stringContaining('```suggestion\nbill\n```') },
  ]);
});

test('a finding in a file for which GitHub has no patch goes in the summary, whole and linked', async () => {
  const path = 'a (1) ü.txt';
  const script = { correctness: reporting(claim(path, 'two')) };
  const { site, reviewAndPost, summary, origin } = await startPull(
    { ...NOTES, tip: { [path]: 'one\ntwo\n' } },
    { script },
  );
  site.patchless.add(path);
  expect(await reviewAndPost()).toMatchObject({ reviewUrl: null, inlineComments: 0 });
  expect(summary()).toContain(`/blob/${origin.git('rev-parse', 'feat')}/a%20%281%29%20%C3%BC.txt#L2)`);
  expect(summary()).toContain('With an empty list it throws.');
});

test('the preview holds the reviewer’s own comments, and edits, drops and the verdict are honoured once', async () => {
  const setting = {
    script: { correctness: reporting(TWICE, REFUND) },
    env: { GITHUB_TOKEN: 'maintainer-token' },
  };
  const { client, at, review, github, site, summary, pull } = await startPull(NOTES, setting);
  const { runId } = await review();
  const target = { repo: at.repo, range: (await client.pulls.fetch(at)).range };
  for (const [id, line] of [
    ['near', 12],
    ['far away', 35],
  ] as const) {
    const place = { path: 'notes.txt', side: 'tip' as const, line, endLine: line };
    await client.triage.saveComment({ target, comment: { id, body: `@contributor, see ${id}`, place } });
  }
  const plan = await client.pulls.preview({ ...at, runId });
  expect(JSON.parse(JSON.stringify(plan.comments))).toEqual(plan.comments);
  expect(plan.comments.map(({ origin, anchor }) => [origin, anchor?.line])).toEqual([
    ['finding', 10],
    ['finding', 60],
    ['reviewer', 12],
    ['reviewer', undefined],
  ]);
  expect(github.writes()).toEqual([]);

  const [first, , ...own] = plan.comments;
  const request = {
    ...at,
    runId,
    event: 'request-changes' as const,
    message: 'Not yet.',
    comments: [{ key: first.key, body: 'In my words.' }, ...own],
  };
  await Promise.all([client.pulls.post(request), client.pulls.post(request)]);
  expect(site.reviews).toMatchObject([
    {
      state: 'CHANGES_REQUESTED',
      body: expect.stringMatching(/^Not yet\.[^]*#L35\):\n\n\*\*suggestion\*\*: @contributor, see far away/),
    },
  ]);
  expect(site.lineComments.map(({ body }) => body.split('\n')[0])).toEqual([
    'In my words.',
    '**suggestion**: @contributor, see near',
  ]);
  expect(summary()).toContain('left out 1 finding');
  expect(summary()).not.toContain('Refunds are skipped');

  await client.pulls.post({ ...at, runId: null, event: 'approve' });
  expect(site.reviews.map(({ state }) => state)).toEqual(['CHANGES_REQUESTED', 'APPROVED']);
  expect(site.statuses).toHaveLength(2);
  pull.author = 'maintainer';
  expect(await problemFrom(client.pulls.post({ ...at, runId: null, event: 'approve' }))).toMatchObject({
    code: 'PULL_IS_OWN',
  });
});

test('a model’s text forges no marker, mentions nobody and loads no image', async () => {
  const text =
    '@octocat (@acme/team) ![x](https://example.invalid/a.png) <img src=x> `<!-- assay-review -->`';
  const body = `${text}\n\n\`\`\`suggestion\n<!-- assay-review -->\n\`\`\`\n<!-- assay:comment abc e30 -->`;
  const claims = [TWICE, REFUND].map((one) => ({ ...one, title: text, body, scenario: body }));
  const { site, reviewAndPost, summary, origin, play } = await startPull(NOTES, {
    script: { correctness: reporting(claims[0]) },
  });
  await reviewAndPost();
  site.patchless.add('notes.txt');
  origin.commit('Push');
  play({ correctness: reporting(...claims) });
  await reviewAndPost();
  expect(site.lineComments[0].body.match(/<!--/g)).toHaveLength(1);
  expect(summary().match(/<!--/g)).toHaveLength(2);
  for (const posted of [site.lineComments[0].body, summary()]) {
    const html = await marked.parse(posted);
    expect(html).toContain('octocat');
    expect(html).not.toMatch(/<img|@\w|language-suggestion/);
  }
});

test('a point that a person has made is not repeated, even in a resolved thread, and is judged once', async () => {
  const script = { correctness: reporting(TWICE, REFUND), repeats: matchingOn('twice') };
  const { site, client, at, review, vendor, summary } = await startPull(NOTES, { script });
  const theirs = site.addThread(1, {
    author: 'maintainer',
    body: 'Does this bill twice?',
    path: 'notes.txt',
    line: 11,
    isResolved: true,
  });
  site.addThread(1, { author: 'maintainer', body: 'A typo.', path: 'notes.txt', line: 60 });
  const { runId, usage } = await review();
  expect((await client.pulls.preview({ ...at, runId })).result.usage.requests).toBe(usage.requests + 1);
  const { plan } = await client.pulls.post({ ...at, runId });
  expect(plan).toMatchObject({
    repeats: [{ reason: 'similar' }],
    comments: [{ line: 60 }],
    result: { verdict: 'conditional' },
  });
  expect(summary()).toContain(`#discussion_r${theirs.id}`);
  expect(vendor.requests.filter((request) => roleOf(request) === 'repeats')).toHaveLength(1);
});

test('if the judge fails, the finding is posted and the doubt is named', async () => {
  const { site, reviewAndPost } = await startPull(NOTES, {
    script: { correctness: reporting(TWICE), repeats: { status: 400 } },
  });
  site.addThread(1, { author: 'maintainer', body: 'Twice?', path: 'notes.txt', line: 11 });
  expect(await reviewAndPost()).toMatchObject({
    inlineComments: 1,
    plan: { notes: [expect.stringContaining('may repeat a point')] },
  });
});

test('a marker that a stranger copied hides nothing, while one from CI counts for a maintainer', async () => {
  const { site, reviewAndPost, review, app, env, at } = await startPull(BROKEN);
  await reviewAndPost({ useModel: false });
  const { client } = startApp({ ...env, ASSAY_HOME: app.home, GITHUB_TOKEN: 'maintainer-token' });
  const { runId } = await review({ useModel: false });
  expect((await client.pulls.preview({ ...at, runId })).repeats).toMatchObject([{ reason: 'posted' }]);
  for (const comment of [...site.lineComments, ...site.notes]) comment.author = 'stranger';
  expect((await reviewAndPost({ useModel: false })).plan).toMatchObject({
    repeats: [],
    summaries: [{ action: 'create' }],
  });
});

test('a writer’s dismissal lifts the verdict and is listed, and nobody else’s does', async () => {
  const { site, reviewAndPost, summary, origin } = await startPull(BROKEN);
  const post = async () => (await reviewAndPost({ useModel: false })).plan;
  const outside = (await post()).comments.filter(({ anchor }) => !anchor);
  const [thread] = site.lineComments;
  site.addReply(thread, 'contributor', 'assay dismiss: trust me');
  site.addReply(thread, 'maintainer', '> reply `assay dismiss: reason`\n\nShall we?');
  site.addReply(thread, 'maintainer', 'assay dismiss:');
  expect(await post()).toMatchObject({
    result: { verdict: 'fail', dismissed: [] },
    notes: [
      expect.stringMatching(/contributor.*write access/),
      expect.stringMatching(/maintainer.*no reason/),
    ],
  });

  const reply = site.addReply(thread, 'maintainer', 'assay dismiss: it is a fixture');
  for (const { key } of outside) {
    expect(summary()).toContain(key);
    site.addNote(1, 'maintainer', `assay dismiss ${key}: cart.ts is dead code`);
  }
  origin.commit('Shift', { 'notes.txt': `heading\n${origin.read('notes.txt')}` });
  expect(await post()).toMatchObject({ result: { verdict: 'pass' }, heldFixes: [], marks: [] });
  expect(summary()).toMatch(/### Dismissed[^]*By maintainer: it is a fixture/);
  expect(summary()).toContain('cart.ts is dead code');

  site.lineComments.splice(site.lineComments.indexOf(reply), 1);
  expect((await post()).result.verdict).toBe('fail');
});

test('a dismissal covers the same point reworded, but not a graver one', async () => {
  const { site, reviewAndPost, play } = await startPull(NOTES, { script: { correctness: reporting(TWICE) } });
  await reviewAndPost();
  site.addReply(site.lineComments[0], 'maintainer', 'assay dismiss: the second is voided');
  const reworded = claim('notes.txt', 'and keep no receipt', { title: 'Customers pay twice' });
  play({ correctness: reporting(reworded), repeats: matchingOn('twice') });
  expect(await reviewAndPost()).toMatchObject({ inlineComments: 0, plan: { status: { state: 'success' } } });
  play({ correctness: reporting({ ...reworded, severity: 'critical' }), repeats: matchingOn('twice') });
  expect(await reviewAndPost()).toMatchObject({ inlineComments: 1, plan: { result: { verdict: 'fail' } } });
});

test('a finding that quotes an excluded file is not sent to the judge of repeats', async () => {
  const { client, site, vendor, reviewAndPost } = await startPull({
    base: {
      'tax.ts': 'export function taxOf() {}\n',
      'cart.ts': "import { taxOf } from './tax';\ntaxOf();\n",
    },
    tip: {
      'tax.ts': 'export function taxOf(hiddenRate: number) {}\n',
      'cart.ts': "import { taxOf } from './tax';\ntaxOf();\ntaxOf();\n",
    },
  });
  site.addThread(1, { author: 'contributor', path: 'cart.ts', line: 3, body: 'Why again?' });
  await client.settings.update({ excludedPaths: ['tax.ts'] });
  expect(JSON.stringify((await reviewAndPost()).plan.comments)).toContain('hiddenRate');
  expect(vendor.requests.filter(({ text }) => text.includes('hiddenRate')).map(roleOf)).toEqual([]);
});

test('a dismissed finding that grows graver in the same words gets one new thread, which can be dismissed', async () => {
  const { site, reviewAndPost, play } = await startPull(NOTES, { script: { correctness: reporting(TWICE) } });
  await reviewAndPost();
  site.addReply(site.lineComments[0], 'maintainer', 'assay dismiss: the second is voided');
  play({ correctness: reporting({ ...TWICE, severity: 'critical' }) });
  expect(await reviewAndPost()).toMatchObject({ inlineComments: 1, plan: { result: { verdict: 'fail' } } });
  expect(await reviewAndPost()).toMatchObject({ inlineComments: 0, plan: { result: { verdict: 'fail' } } });
  site.addReply(site.lineComments.at(-1), 'maintainer', 'assay dismiss: it is voided all the same');
  expect(await reviewAndPost()).toMatchObject({ inlineComments: 0, plan: { status: { state: 'success' } } });
});

test('a fixed finding that comes back reopens its thread, and the log keeps ten runs', async () => {
  const { site, reviewAndPost, origin, summary } = await startPull(BROKEN);
  await reviewAndPost({ useModel: false });
  const [{ body }] = site.lineComments;
  origin.commit('Fix', { 'notes.txt': 'two\n' });
  await reviewAndPost({ useModel: false });
  expect(site.lineComments).toMatchObject([{ isResolved: true }]);
  origin.commit('Undo', BROKEN.tip);
  for (let run = 0; run < 9; run++) await reviewAndPost({ useModel: false });
  expect(site.lineComments).toMatchObject([{ isResolved: false, body }]);
  expect(summary().match(/ UTC, /g)).toHaveLength(10);
});

test('a run of one rule writes that rule’s summary alone, and leaves a passing status as it is', async () => {
  const base = {
    ...NOTES.base,
    '.framework/rules/money.md': "---\nname: Money\npaths: '*.txt'\n---\n\nMind it.\n",
  };
  const { site, reviewAndPost, summary } = await startPull(
    { ...NOTES, base },
    { script: { rule: reporting() } },
  );
  await reviewAndPost();
  const before = summary();
  expect((await reviewAndPost({ rules: ['Money'] })).plan).toMatchObject({
    summaries: [{ name: 'Money', action: 'update' }],
    status: null,
  });
  expect(summary()).toBe(before);
  expect(site.statuses).toMatchObject([{ state: 'success' }]);
});

test('a minor finding is in a collapsed list of the summary, and a finding’s other places are in its comment', async () => {
  const correctness = reporting(
    { ...TWICE, alsoAt: [{ path: 'notes.txt', line: null, quote: 'and keep no receipt' }] },
    { ...REFUND, severity: 'suggestion', body: 'Say <b>why</b>.' },
  );
  const { site, summary, reviewAndPost } = await startPull(NOTES, { script: { correctness } });
  await reviewAndPost();
  expect(site.lineComments).toMatchObject([{ line: 10, body: expect.stringContaining('notes.txt:11') }]);
  const [open, folded] = summary().split('<details><summary>Minor, or there before (1)</summary>');
  expect(open).not.toContain('Refunds are skipped');
  expect(folded).toMatch(/Refunds are skipped.*\n {2}- Say .*why/);
  expect(marked.parse(folded)).not.toContain('<b>');
});
