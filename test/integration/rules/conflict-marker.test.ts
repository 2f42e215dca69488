import { expect, test } from 'vitest';
import { startApp } from '../../support/app.ts';
import { repoWith, type Files } from '../../support/repo.ts';

const CONFLICT = '<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> main\n';

async function conflictsIn(base: Files, tip: Files) {
  const { client, openChange } = startApp();
  const change = await openChange(repoWith({ base, tip }));
  const { findings } = await client.review.static({ changeId: change.id });
  return findings.filter(({ rule }) => rule === 'conflict-marker');
}

test.each([
  ['a whole conflict', 'a.txt', `one\n${CONFLICT}`, { severity: 'critical', line: 2, endLine: 6 }],
  ['one with CRLF endings', 'a.txt', CONFLICT.replaceAll('\n', '\r\n'), { line: 1, endLine: 5 }],
  ['one in a lock file', 'yarn.lock', CONFLICT, { severity: 'critical' }],
  ['a marker left by itself', 'a.txt', 'one\n>>>>>>> main\n', { severity: 'critical', line: 2, endLine: 2 }],
  ['one in a Markdown code block', 'a.md', `\`\`\`\n${CONFLICT}\`\`\`\n`, { severity: 'question' }],
])('finds %s', async (_, path, text, expected) => {
  expect(await conflictsIn({}, { [path]: text })).toMatchObject([{ path, side: 'tip', ...expected }]);
});

test.each([
  ['an underlined heading', 'Heading\n=======\n'],
  ['a longer rule', '<<<<<<<<<<<< start\n>>>>>>>>>>>> end\n'],
  ['an edit block', '<<<<<<< SEARCH\na\n=======\nb\n>>>>>>> REPLACE\n'],
])('passes over %s', async (_, text) => {
  expect(await conflictsIn({}, { 'a.txt': text })).toEqual([]);
});

test('passes over a conflict that the base already had', async () => {
  expect(await conflictsIn({ 'a.txt': CONFLICT }, { 'a.txt': `${CONFLICT}more\n` })).toEqual([]);
});

test('an id outlives moved lines, and twins get different ones', async () => {
  const [first] = await conflictsIn({}, { 'a.txt': CONFLICT });
  const [moved, twin] = await conflictsIn({}, { 'a.txt': `one\ntwo\n${CONFLICT}${CONFLICT}` });
  expect(moved.id).toBe(first.id);
  expect(twin.id).not.toBe(first.id);
});
