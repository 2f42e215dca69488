import { expect, test } from 'vitest';
import type { OpenChange } from '#contract/change.ts';
import { bodyOf, intentOf } from '../../src-renderer/features/overview/intent/describe.ts';

const commit = (subject: string, author = 'Ada', body = '') => ({
  id: subject,
  subject,
  author,
  body,
  date: '2026-01-01',
});
const changeOf = (commits: object[], range = {}) =>
  ({ commits, range: { branch: 'tax', head: 'abc1234def', uncommitted: false, ...range } }) as OpenChange;

test('one commit is the title and the description, even after a merge of the trunk', () => {
  const commits = [
    commit('Lower the rate', 'Ada', 'The law changed.'),
    commit("Merge branch 'main' into tax", 'Bo'),
  ];
  expect(intentOf(changeOf(commits), null, undefined)).toMatchObject({
    title: 'Lower the rate',
    description: 'The law changed.',
    authors: ['Ada'],
    commits: [],
  });
});

test.each([
  [{}, 'tax'],
  [{ branch: 'abc1234' }, '3 commits up to abc1234'],
  [{ branch: 'pull/7' }, '#7'],
  [{ uncommitted: true }, 'Uncommitted changes and 3 commits on tax'],
])('many commits are listed, with the main author first: %o', (range, title) => {
  const commits = [commit('One', 'Bo'), commit('Two'), commit('Three')];
  expect(intentOf(changeOf(commits, range), null, undefined)).toMatchObject({
    title,
    authors: ['Ada', 'Bo'],
    commits,
  });
});

test('a body loses its sign-offs and its hard wraps, and keeps its lists and code', () => {
  const long = 'A sentence that an editor has wrapped by hand at some column';
  const kept = `${long}:\n- one\n\n\`\`\`\n${long}\nx\n\`\`\``;
  expect(
    bodyOf({ body: `${long}\r\nends here.\n\n${kept}\n\n---\nbot: data\n\nSigned-off-by: Ada <a@b.c>\n` }),
  ).toBe(`${long} ends here.\n\n${kept}`);
});
