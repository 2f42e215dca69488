import { expect, onTestFinished, test } from 'vitest';
import type { PostRequest } from '#contract/pulls.ts';
import { finishReview, type ReviewOptions } from '#contract/review-run.ts';
import { BROKEN, NOTES, notesWith, reporting } from '../../integration/pulls/support.ts';
import { problemFrom, startApp } from '../app.ts';
import { runCli } from '../cli.ts';
import { repoWith, type Files } from '../repo.ts';
import { claim, playing } from '../reviewers.ts';
import { startAnthropic } from '../vendors/index.ts';
import type { ForgeDriver, Interruption, Person, Step } from './driver.ts';

const CHARGE = claim('notes.txt', 'charge the card twice');
const REFUND = claim('notes.txt', 'skip the refund');
const CONFLICT = '<<<<<<< a\n1\n=======\n2\n>>>>>>> b\n';
const STATIC = { useModel: false };
const drop = () => 'drop' as const;

async function startOn(driver: ForgeDriver, files: { base: Files; tip: Files } = NOTES, options = {}) {
  const origin = repoWith(files);
  const [forge, vendor] = await Promise.all([driver.start(origin, options), startAnthropic()]);
  onTestFinished(vendor.close);
  const find = (...claims: object[]) => vendor.respond(playing({ correctness: reporting(...claims) }));
  find();
  const clone = forge.checkout();
  const at = { repo: clone.root, pull: String(forge.number) };

  /** Each has a home of its own, so it knows only what the forge tells it. */
  function startAs(person: Person, env: NodeJS.ProcessEnv = {}) {
    const { client, openChange } = startApp({ ...forge.envOf(person), ...vendor.env, ...env });
    async function review(options: Partial<ReviewOptions> = {}) {
      const { range, requirements } = await client.pulls.fetch(at);
      const request = { repo: at.repo, range, requirements, useModel: true, fresh: true, types: false };
      return (await finishReview(await client.review.run({ ...request, ...options }))).runId;
    }
    const post = (runId: string | null, choices: Partial<PostRequest> = {}) =>
      client.pulls.post({ ...at, runId, ...choices });
    async function write(
      id: string,
      line: number,
      endLine: number,
      fields: object,
      side: 'base' | 'tip' = 'tip',
    ) {
      const target = { repo: at.repo, range: (await client.pulls.fetch(at)).range };
      const place = { path: 'notes.txt', side, line, endLine };
      await client.triage.saveComment({ target, comment: { id, body: '', place, ...fields } });
    }
    return { client, openChange, review, post, write };
  }

  async function forcePush(files: Files) {
    origin.write(files).git('commit', '--quiet', '--all', '--amend', '--no-edit');
    await forge.push();
  }

  const bodies = async () => (await forge.read()).lineComments.map(({ body }) => body);
  const summaries = async () =>
    (await forge.read()).texts.filter((text) => text.startsWith('<!-- assay-review -->'));
  return { ...startAs('maintainer'), origin, forge, clone, at, find, startAs, forcePush, bodies, summaries };
}

/** What must hold on every forge. */
export function defineScenarios(driver: ForgeDriver) {
  const { words, can } = driver;
  const code = (fault: string) => `${words.kind.toUpperCase()}_${fault}`;

  test('one from a fork is listed, and opens by number or URL with its description and issues', async () => {
    const { client, at, forge, origin } = await startOn(driver, NOTES, { isFork: true });
    const issue = await forge.openIssue('Slow refunds', 'A refund takes at most a day.');
    await forge.describe(`Refunds must be instant. Closes #${issue}.`);
    expect(await client.pulls.list(at)).toMatchObject([
      {
        forge: words,
        number: forge.number,
        url: forge.url,
        author: 'contributor',
        isFork: true,
        baseRef: 'main',
      },
    ]);
    const fetched = await client.pulls.fetch(at);
    expect(fetched).toMatchObject({
      pull: { head: origin.git('rev-parse', 'feat'), headRef: 'contributor:feat', state: 'open' },
      range: { base: { commit: origin.git('rev-parse', 'main') } },
      requirements: [
        { path: `${words.pull} ${words.sign}${forge.number}`, text: expect.stringContaining('instant') },
        { path: `issue #${issue}`, text: expect.stringContaining('at most a day') },
      ],
    });
    for (const pull of [words.sign + forge.number, `${forge.url}/commits?tab=1#top`])
      expect((await client.pulls.fetch({ ...at, pull })).range).toEqual(fetched.range);
    expect(await problemFrom(client.pulls.fetch({ ...at, pull: '99' }))).toMatchObject({
      code: code('NOT_FOUND'),
    });
  });

  test('the command line posts to it, in the forge’s own words', async () => {
    const { forge, at } = await startOn(driver, BROKEN);
    const args = ['review', '--pr', forge.url, '--post', '--no-model', '--no-types', '--format', 'json'];
    const run = await runCli(args, { cwd: at.repo, env: forge.envOf('maintainer') });
    expect(run.stderr).toContain(`${words.pull} ${words.sign}${forge.number} from ${words.name}`);
    expect([run.exitCode, run.json().pullRequest.url]).toEqual([1, forge.url]);
    expect(await forge.read()).toMatchObject({ lineComments: [{ path: 'notes.txt' }], status: 'failure' });
  });

  test('the inbox, the CI state and the reviewers follow what happens on the forge', async () => {
    const { client, at, forge, post } = await startOn(driver);
    expect(await client.pulls.awaiting(at)).toEqual([]);
    expect(await client.pulls.status(at)).toEqual({ ci: null, checks: [], reviewers: [] });
    await forge.requestReview('maintainer');
    await forge.decide('colleague', 'approve');
    await forge.report('build', 'passed');
    await forge.report('test', 'running');
    expect(await client.pulls.awaiting(at)).toMatchObject([{ number: forge.number, ci: 'running' }]);
    await forge.report('lint', 'failed');
    const { ci, reviewers } = await client.pulls.status(at);
    expect(ci).toBe('failed');
    expect(reviewers).toEqual([
      { name: 'colleague', state: 'approve' },
      { name: 'maintainer', state: 'requested' },
    ]);
    await post(null, { event: 'approve' });
    expect((await forge.read()).approvedBy).toEqual(['colleague', 'maintainer']);
    expect(await client.pulls.awaiting(at)).toEqual([]);
  });

  if (can.askTeams)
    test('a request to a team is in the inbox of each member but the author, until one of them answers', async () => {
      const { at, forge, startAs, post } = await startOn(driver);
      const awaitingOf = (person: Person) => startAs(person).client.pulls.awaiting(at);
      await forge.requestTeamReview(['maintainer', 'contributor']);
      expect(await awaitingOf('maintainer')).toMatchObject([{ number: forge.number }]);
      expect([await awaitingOf('colleague'), await awaitingOf('contributor')]).toEqual([[], []]);
      await post(null, { event: 'approve' });
      expect(await awaitingOf('maintainer')).toEqual([]);
    });

  test('where checks are required, a pass that is static only holds the merge until a full review', async () => {
    const { forge, review, post } = await startOn(driver);
    await forge.requireChecks();
    await forge.report('build', 'passed');
    const runId = await review(STATIC);
    for (let run = 0; run < 2; run++) await post(runId);
    expect([(await forge.read()).status, await forge.tryMerge()]).toEqual(['pending', false]);
    await post(await review());
    expect(await forge.tryMerge()).toBe(true);
  });

  test('a review that is ready to merge does not stand in for required CI that has not run', async () => {
    const { forge, review, post } = await startOn(driver);
    await forge.requireChecks();
    const runId = await review();
    expect((await post(runId, { autoMerge: true })).merge.kind).toBe('refused');
    expect(await forge.tryMerge()).toBe(false);
    await forge.report('build', 'passed');
    await post(runId);
    expect([(await forge.read()).status, await forge.tryMerge()]).toEqual(['success', true]);
  });

  test('findings are posted once, follow a force-push, and are marked when fixed', async () => {
    const { forge, find, review, post, startAs, forcePush, bodies, summaries, client, at } =
      await startOn(driver);
    find(CHARGE, { ...REFUND, replacement: 'make the refund' });
    await post(await review());
    expect(await forge.read()).toMatchObject({
      lineComments: [
        { author: 'maintainer', path: 'notes.txt', side: 'tip', line: 10 },
        {
          line: 60,
          body: expect.stringMatching(can.suggest ? /```suggestion\S*\nmake the/ : /```diff[^]*\+make the/),
        },
      ],
      status: 'failure',
    });

    await forcePush({
      'notes.txt': `a heading\n\n${notesWith({ 10: 'charge the card twice', 60: 'make the refund' })}`,
    });
    find(CHARGE);
    const job = startAs('maintainer');
    const { plan } = await job.post(await job.review());
    expect(plan).toMatchObject({
      comments: [],
      repeats: [{ reason: 'posted' }],
      marks: [{ state: 'fixed' }],
    });
    expect(await bodies()).toEqual([
      expect.stringMatching(/^\*\*warning/),
      expect.stringMatching(/^\*\*Fixed/),
    ]);
    expect(await summaries()).toHaveLength(1);
    expect(await client.pulls.threads(at)).toMatchObject([
      { line: 12, isOutdated: false, isResolved: false },
      { line: null, isOutdated: true, isResolved: can.resolve },
    ]);
    if (!can.resolve) expect(plan.notes).toEqual([expect.stringContaining('not resolved')]);
  });

  test('a reviewer’s comments carry their severity and suggestion, are edited in place, and stay back once resolved', async () => {
    const { client, at, forge, write, post, bodies } = await startOn(driver);
    await write('range', 10, 11, {
      body: 'Once is enough.',
      severity: 'critical',
      suggestion: 'charge once\n',
    });
    await write('deleted', 60, 60, { body: 'This was right.', severity: 'question' }, 'base');
    await write('far', 35, 35, { body: 'Unrelated, but wrong.' });
    await write('done', 60, 60, { body: 'Never mind.' });
    await client.triage.setStatus({ ...at, id: 'done', status: 'resolved' });
    await post(null, { message: 'A few things.' });
    const change = can.suggest ? /```suggestion\S*\ncharge once\n```/ : /\+charge once[^]*lines 10 to 11/;
    expect(await forge.read()).toMatchObject({
      lineComments: [
        { side: 'tip', line: 11, body: expect.stringMatching(/^\*\*critical\*\*: Once is enough\./) },
        { side: 'base', line: 60, body: expect.stringMatching(/^\*\*question\*\*: This was right\./) },
      ],
      texts: [expect.stringMatching(/^A few things\.[^]*notes\.txt:35[^]*Unrelated, but wrong\./)],
    });
    expect((await bodies())[0]).toMatch(change);

    await write('range', 10, 11, {
      body: 'Once is enough.',
      severity: 'warning',
      suggestion: 'charge once\n',
    });
    expect((await post(null)).plan.comments).toMatchObject([{ key: 'range', replaces: {} }]);
    expect((await post(null)).plan.comments).toEqual([]);
    expect(await bodies()).toEqual([expect.stringMatching(/^\*\*warning/), expect.any(String)]);
    expect((await forge.read()).texts).toHaveLength(1);
  });

  test('a local branch is linked to it, so the branch’s comments can be posted', async () => {
    const { client, at, clone, origin, forge, post, bodies } = await startOn(driver);
    clone.git('fetch', '--quiet', origin.root, 'feat:feat');
    const place = { path: 'notes.txt', side: 'tip' as const, line: 10, endLine: 10 };
    const target = { repo: at.repo, range: { branch: 'feat' } };
    await client.triage.saveComment({
      target,
      comment: { id: 'local', body: 'Written on the branch.', place },
    });
    expect(await client.pulls.ofBranch({ ...at, branch: 'main' })).toBeNull();
    expect(await client.pulls.ofBranch({ ...at, branch: 'feat' })).toMatchObject({
      url: forge.url,
      baseRef: 'main',
    });
    await post(null, { allComments: true });
    expect(await bodies()).toEqual([expect.stringContaining('Written on the branch.')]);
    expect((await client.triage.list({ target })).comments).toMatchObject([{ sent: ['pull'] }]);
  });

  test('comments from the local branch, and those sent to an agent, are posted only when asked for', async () => {
    const { client, at, clone, origin, forge, write, bodies } = await startOn(driver);
    clone.git('fetch', '--quiet', origin.root, 'feat:feat');
    const target = { repo: at.repo, range: { branch: 'feat' } };
    const place = { path: 'notes.txt', side: 'tip' as const, line: 10, endLine: 10 };
    await write('agent', 11, 11, { body: 'Private, for the agent.' });
    await client.agentLoop.send({ target, findings: [] });
    await write('agent', 11, 11, { body: 'Private, for the agent, and reworded.' });
    await client.triage.saveComment({ target, comment: { id: 'branch', body: 'Private.', place } });
    await write('branch', 10, 10, { body: 'Private, and reworded on the pull request.' });
    await write('pull', 60, 60, { body: 'For the author.' });

    async function reviewAndPost(choices = {}) {
      const options = { ...STATIC, types: false };
      const events = await Array.fromAsync(
        await client.pulls.review({ ...at, options, post: true, ...choices }),
      );
      return events.find((event) => event.type === 'finished').report;
    }
    expect((await reviewAndPost()).withheldComments).toBe(2);
    expect(await bodies()).toEqual([expect.stringContaining('For the author.')]);
    expect(JSON.stringify(await forge.read())).not.toContain('Private');

    const { comments } = await reviewAndPost({ allComments: true });
    expect(comments.map(({ key, wasSentToAgent }) => [key, wasSentToAgent])).toEqual([
      ['branch', undefined],
      ['agent', true],
    ]);
    expect(await bodies()).toHaveLength(3);
    expect((await reviewAndPost()).withheldComments).toBe(0);
  });

  test('a thread takes a reply once, although its connection is lost, and is resolved where the forge can', async () => {
    const { client, at, forge } = await startOn(driver);
    await forge.startThread('contributor', 'notes.txt', 10, 'Is twice right?');
    await forge.reply('colleague', 0, 'I doubt it.');
    const [{ id: threadId }] = await client.pulls.threads(at);
    forge.onNext('reply', { after: drop });
    for (let attempt = 0; attempt < 2; attempt++)
      expect(await client.pulls.reply({ ...at, threadId, body: 'No.' })).toMatchObject({ body: 'No.' });
    const resolving = client.pulls.resolve({ ...at, threadId, isResolved: true });
    if (can.resolve) await resolving;
    else expect(await problemFrom(resolving)).toMatchObject({ code: 'FORGE_CANNOT' });
    expect(await client.pulls.threads(at)).toMatchObject([
      {
        line: 10,
        isResolved: can.resolve,
        canResolve: can.resolve,
        comments: [{ author: 'contributor' }, { author: 'colleague' }, { author: 'maintainer', body: 'No.' }],
      },
    ]);
  });

  test('a dismissal and a marker count only from someone who may push', async () => {
    const { forge, find, review, post, bodies, client, at } = await startOn(driver);
    find(CHARGE);
    const runId = await review();
    await post(runId);
    await forge.reply('reader', 0, 'assay dismiss: I like it');
    await forge.startThread('reader', 'notes.txt', 60, (await bodies())[0]);
    expect((await client.pulls.threads(at)).map(({ key }) => key)).toEqual([expect.any(String), null]);
    expect((await post(runId)).plan).toMatchObject({
      result: { verdict: 'conditional' },
      notes: [expect.stringMatching(`reader does not count: ${words.name}`)],
    });
    await forge.reply('colleague', 0, 'assay dismiss: the second charge is refunded');
    expect((await post(runId)).plan.result).toMatchObject({
      verdict: 'pass',
      dismissed: [{ who: 'colleague' }],
    });
    expect((await forge.read()).status).toBe('success');
  });

  test('it merges only the reviewed head, and not while a fix is held or changes are requested', async () => {
    const { forge, find, review, post, forcePush } = await startOn(driver);
    const merging = async () => (await post(await review(), { autoMerge: true })).merge;
    const refusal = (reason: RegExp) => ({
      kind: 'refused',
      reasons: expect.arrayContaining([expect.stringMatching(reason)]),
    });
    find(CHARGE);
    await post(await review());
    find();
    await forge.decide('colleague', 'request-changes');
    const held = await merging();
    expect(held).toEqual(refusal(/earlier review is still required/));
    expect(held).toEqual(refusal(/requested by colleague/));

    await forge.decide('colleague', 'approve');
    await forcePush({ 'notes.txt': notesWith({ 10: 'charge the card' }) });
    forge.onNext('merge', {
      before: async () => void (await forcePush({ 'notes.txt': notesWith({ 10: 'charge it once' }) })),
    });
    expect(await merging()).toEqual(refusal(/head moved/));
    expect((await forge.read()).state).toBe('open');
    expect(await merging()).toEqual({ kind: 'merged', commit: expect.stringMatching(/^[0-9a-f]{40}$/) });
    expect((await forge.read()).state).toBe('merged');
  });

  test('a failure at any step is named, and the rerun posts only what is missing', async () => {
    const { forge, review, post } = await startOn(driver, BROKEN);
    const runId = await review(STATIC);
    const failures: [Step, Interruption, string][] = [
      ['review', { before: drop }, 'UNREACHABLE'],
      ['review', { after: () => ({ status: 502 }) }, 'UNAVAILABLE'],
      ['summary', { before: () => ({ status: 429, headers: { 'retry-after': '3600' } }) }, 'RATE_LIMITED'],
      ['summary', { after: drop }, 'UNREACHABLE'],
      ['status', { before: () => ({ status: 401 }) }, 'TOKEN_INVALID'],
    ];
    for (const [step, interruption, fault] of failures) {
      forge.onNext(step, interruption);
      expect(await problemFrom(post(runId, { message: 'Please mend.' }))).toMatchObject({
        code: code(fault),
      });
    }
    forge.onNext('patches', { before: drop });
    forge.onNext('status', { before: () => ({ status: 429, headers: { 'retry-after': '0' } }) });
    await post(runId, { message: 'Please mend.' });
    expect(await forge.read()).toMatchObject({
      lineComments: [{ path: 'notes.txt' }],
      texts: { length: 2 },
      status: 'failure',
    });
  });

  test('a bad or missing token, a moved head and a closing each stop the post', async () => {
    const { forge, review, post, startAs, forcePush } = await startOn(driver, BROKEN);
    const postWith = (token: string) =>
      problemFrom(startAs('maintainer', { [driver.tokenVariable]: token }).post(null));
    expect(await postWith('expired')).toMatchObject({ code: code('TOKEN_INVALID') });
    expect(await postWith('')).toMatchObject({
      code: code('NO_TOKEN'),
      hint: expect.stringContaining(driver.tokenVariable),
    });
    const runId = await review(STATIC);
    forge.onNext('patches', { after: async () => void (await forcePush({ 'notes.txt': CONFLICT })) });
    expect(await problemFrom(post(runId))).toMatchObject({ code: 'PULL_HEAD_MOVED' });
    await forge.close();
    expect(await problemFrom(post(runId))).toMatchObject({
      code: 'PULL_CLOSED',
      message: expect.stringMatching(new RegExp(`^${words.pull} ${words.sign}`, 'i')),
    });
    expect(await forge.read()).toMatchObject({ lineComments: [], texts: [], status: null });
  });

  test('comments find their place past the first page of files, and in renamed and oddly named ones', async () => {
    const many = Object.fromEntries(Array.from({ length: 110 }, (_, at) => [`file-${at}.txt`, `${at}\n`]));
    const odd = 'z é/"q" #1.txt';
    const { forge, review, post } = await startOn(driver, {
      base: NOTES.base,
      tip: { ...many, 'notes.txt': null, 'renamed.txt': notesWith({ 5: CONFLICT.trim() }), [odd]: CONFLICT },
    });
    const runId = await review(STATIC);
    for (let run = 0; run < 2; run++) await post(runId);
    expect((await forge.read()).lineComments.map(({ path }) => path).sort()).toEqual(['renamed.txt', odd]);
  });
}
