import { expect, test } from 'vitest';
import { amend, moveTrunk, startReviewer, text } from '../../support/viewed.ts';
import { repoWith } from '../../support/repo.ts';
import { reviewerOf } from '../triage/support.ts';

test('a half-reviewed branch is rebased and amended: one hunk is unviewed, and every comment is on its line', async () => {
  const edits = { 10: 'first', 30: 'second\nand more', 50: 'third' };
  const repo = repoWith({
    base: { 'a.txt': text('a'), 'b.txt': text('b'), 'c.txt': text('c'), 'gone.txt': text('gone') },
    tip: {
      'a.txt': text('a', edits),
      'b.txt': text('b', { 10: 'read', 40: 'not read' }),
      'c.txt': text('c', { 20: 'not read either' }),
      'gone.txt': null,
      'new.txt': text('new'),
    },
  });
  const reviewer = startReviewer();
  const { client, openChange, mark, marksIn } = reviewer;
  const { comment, places, target } = reviewerOf(repo, reviewer);
  const change = await openChange(repo);
  await mark(change, ['a.txt', { path: 'b.txt', hunks: [0] }, 'gone.txt']);
  await comment('above the amend', 'a.txt', 10);
  await comment('in the amended hunk', 'a.txt', 30);
  await comment('a range below it', 'a.txt', 50, 52);
  await comment('on a removed line', 'a.txt', 50, 50, 'base');
  await comment('in a file that the trunk renames', 'b.txt', 40);
  await comment('in a deleted file', 'gone.txt', 7, 7, 'base');
  await comment('in an added file', 'new.txt', 5);
  expect(await marksIn(change)).toEqual({
    'a.txt': 'xxx viewed',
    'b.txt': 'x- unviewed',
    'c.txt': '- unviewed',
    'gone.txt': 'x viewed',
    'new.txt': '- unviewed',
  });

  // The trunk pushes every line down, edits a viewed hunk's context, and renames a file.
  const theirs = { 1: 'one\ntwo\nthree', 12: 'theirs' };
  moveTrunk(repo, { 'a.txt': text('a', theirs), 'b.txt': null, 'b2.txt': text('b', { 1: 'one\ntwo' }) });
  repo.git('rebase', '--quiet', 'main');
  amend(repo, { 'a.txt': text('a', { ...theirs, ...edits, 30: 'second\nand more\nand amended' }) });
  repo.git('reflog', 'expire', '--expire=now', '--all');
  repo.git('gc', '--quiet', '--prune=now');

  const { change: rebased } = await client.progress.update({ changeId: change.id });
  expect(await marksIn(rebased)).toEqual({
    'a.txt': 'x-x changed',
    'b2.txt': 'x- unviewed',
    'c.txt': '- unviewed',
    'gone.txt': 'x viewed',
    'new.txt': '- unviewed',
  });
  expect(await places()).toEqual({
    'above the amend': 'tip a.txt:12',
    'in the amended hunk': 'tip a.txt:32',
    'a range below it': 'tip a.txt:53-55',
    'on a removed line': 'base a.txt:52',
    'in a file that the trunk renames': 'tip b2.txt:41',
    'in a deleted file': 'base gone.txt:7',
    'in an added file': 'tip new.txt:5',
  });
  for (const { side, path, line, endLine, code } of (await client.triage.list({ target })).comments) {
    const lines = repo.git('show', `${side === 'tip' ? 'feat' : 'main'}:${path}`).split('\n');
    expect(lines.slice(Number(line) - 1, Number(endLine)).join('\n')).toBe(code);
  }
});
