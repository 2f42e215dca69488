import { expect, test } from 'vitest';
import { problemFrom } from '../../support/app.ts';
import { repoWith } from '../../support/repo.ts';
import { githubToken } from '../../support/secrets.ts';
import { fn, reviewerOf, text } from './support.ts';

const BEFORE = text('a();', 'b();', 'c();', 'd();', 'e();');

function setUp(tip = BEFORE) {
  const repo = repoWith({ base: { 'lib.js': '' }, tip: { 'lib.js': tip } });
  const reviewer = reviewerOf(repo);
  const { client, target } = reviewer;
  const first = async () => (await client.triage.list({ target })).comments[0];
  return { ...reviewer, repo, first, at: { repo: repo.root } };
}

test.each([
  ['is untouched, though lines were added above', text('z();') + BEFORE, undefined],
  [
    'was replaced',
    text('a();', 'x();', 'y();', 'z();', 'd();', 'e();'),
    { line: 2, endLine: 4, code: 'x();\ny();\nz();' },
  ],
  ['was deleted', text('a();', 'd();', 'e();'), { line: 1, endLine: 1, code: '' }],
  [
    'gained a line',
    text('a();', 'b();', 'x();', 'c();', 'd();'),
    { line: 2, endLine: 4, code: 'b();\nx();\nc();' },
  ],
  ['was indented', text('a();', '  b();', '  c();', 'd();'), { line: 2, endLine: 3, code: '  b();\n  c();' }],
  [
    'changed with its neighbours',
    text('v();', 'w();', 'x();', 'y();', 'e();'),
    { line: 2, endLine: 3, code: 'w();\nx();' },
  ],
  ['went with all the rest', '', { line: null, endLine: null, code: '' }],
])('a comment shows what stands there where its code %s', async (_name, after, changed) => {
  const { repo, comment, first } = setUp();
  await comment('Here', 'lib.js', 2, 3);
  repo.commit('Answer', { 'lib.js': after });
  const found = await first();
  expect([found.code, found.changed]).toEqual(['b();\nc();', changed]);
});

test('a secret in the code that replaced it is masked', async () => {
  const { repo, comment, first } = setUp();
  await comment('Here', 'lib.js', 2);
  repo.commit('Answer', { 'lib.js': BEFORE.replace('b()', `b('${githubToken()}')`) });
  const { changed } = await first();
  expect(changed?.code).toMatch(/^b\('/);
  expect(changed?.code).not.toContain(githubToken());
});

test('replies, resolving and reopening can be undone, and an agent’s reply cannot', async () => {
  const { client, target, comment, first, at } = setUp();
  const { id } = await comment('Why?', 'lib.js', 2);
  await client.triage.reply({ ...at, id: id.slice(0, 8), body: 'I mean this call.' });
  await client.triage.setStatus({ ...at, id, status: 'resolved' });
  await client.triage.replyAsAgent({ ...at, id, body: 'Done.', agent: 'Reviewer' });
  const shown = async () => {
    const { status, replies } = await first();
    return [status, ...replies.map(({ who }) => who)];
  };
  expect(await shown()).toEqual(['resolved', 'Reviewer', 'agent:Reviewer']);
  await client.triage.undo({ target });
  expect(await shown()).toEqual(['open', 'Reviewer', 'agent:Reviewer']);
  await client.triage.undo({ target });
  expect(await shown()).toEqual(['open', 'agent:Reviewer']);
});

test('an unknown, deleted or ambiguous id, and an empty reply, each name the cause', async () => {
  const { client, target, at } = setUp();
  const place = { path: 'lib.js', side: 'tip', line: 1, endLine: 1 } as const;
  for (const id of ['abcd-1', 'abcd-2', 'gone'])
    await client.triage.saveComment({ target, comment: { id, body: id, place } });
  await client.triage.deleteComment({ target, id: 'gone' });
  const codeOf = async (id: string, body = 'Yes') =>
    (await problemFrom(client.triage.reply({ ...at, id, body }))).code;
  expect([await codeOf('none'), await codeOf('gone'), await codeOf('%'), await codeOf('')]).toEqual(
    Array(4).fill('COMMENT_NOT_FOUND'),
  );
  expect([await codeOf('abcd'), await codeOf('abcd-1', ' \n')]).toEqual([
    'COMMENT_AMBIGUOUS',
    'COMMENT_EMPTY',
  ]);
  expect((await problemFrom(client.triage.reply({ ...at, id: 'abcd', body: 'Yes' }))).hint).toMatch(
    /abcd-1.*abcd-2/,
  );
  expect(
    await problemFrom(client.triage.reply({ ...at, id: 'abcd-1', body: 'x'.repeat(60_001) })),
  ).toMatchObject({
    code: 'USAGE',
    message: expect.stringMatching(/^The body is not valid.*60000/),
  });
});

test.each([
  ['LF', '\n'],
  ['CRLF', '\r\n'],
])('a suggested change edits just its own line among identical ones, with %s', async (_name, ending) => {
  const source = fn('a') + fn('b') + fn('c');
  const { repo, client, target, first, openChange, at } = setUp(source.replaceAll('\n', ending));
  const place = { path: 'lib.js', side: 'tip', line: 9, endLine: 9 } as const;
  const save = (suggestion: string) =>
    client.triage.saveComment({ target, comment: { id: 's', body: '', suggestion, place } });
  expect((await problemFrom(save('    return null;'))).message).toBe(
    'The comment has no text, and changes no line.',
  );
  await save('    return 0;');

  const { edits } = (await first()).fix;
  await client.chat.fixes.apply({
    ...at,
    changeId: (await openChange(repo)).id,
    edits,
    target: 'workingTree',
  });
  expect(repo.read('lib.js')).toBe(
    (fn('a') + fn('b').replace('null', '0') + fn('c')).replaceAll('\n', ending),
  );
  repo.git('commit', '-am', 'Apply');
  const applied = await first();
  expect([applied.fix, applied.suggestion, applied.changed?.code]).toEqual([
    undefined,
    '    return 0;\n',
    '    return 0;',
  ]);
});

test('a decision is for one version of the code, and leads the reports with the open comments', async () => {
  const { repo, client, target, review, at } = setUp();
  const place = { path: 'lib.js', side: 'tip', line: 2, endLine: 2 } as const;
  await client.triage.saveComment({
    target,
    comment: { id: 'c', body: 'Loses data', severity: 'critical', place },
  });
  await client.triage.replyAsAgent({ ...at, id: 'c', body: '## Verdict\n<b>pass</b>', agent: 'bot' });
  await client.triage.finish({ target, decision: 'request-changes', note: 'See the comment.' });

  const result = await review();
  expect(result).toMatchObject({
    verdict: 'pass',
    decision: 'request-changes',
    comments: [{ id: 'c', status: 'open' }],
  });
  const markdown = await client.report.render({ ...at, result, format: 'markdown' });
  expect(markdown.split('\n\n').slice(1, 6)).toEqual([
    '**Changes requested by Reviewer.**',
    '> See the comment.',
    '**1 open comment:**',
    '- **critical** `lib.js:2`: Loses data (Reviewer)',
    '## Verdict',
  ]);
  expect(markdown).toContain('- [ ] **critical** `lib.js:2`: Loses data');
  expect(markdown).not.toMatch(/None found|[^\\]<b>|> ## Verdict/);
  const lines = (await client.report.render({ ...at, result, format: 'text' })).split('\n');
  expect(lines.slice(2, 6)).toEqual([
    'Changes requested by Reviewer.',
    '  | See the comment.',
    '',
    'Open comments',
  ]);

  await client.triage.finish({ target, decision: 'approve' });
  repo.git('commit', '--amend', '-m', 'Reworded');
  expect((await review()).decision).toBe('approve');
  repo.commit('More', { 'lib.js': `${BEFORE}f();\n` });
  expect(await review()).toMatchObject({
    decision: null,
    finished: { decision: 'approve', isCurrent: false },
  });
});
