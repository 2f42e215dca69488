import * as fc from 'fast-check';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { disarmQuickActions } from '../../../../src-main/engine/pulls/gitlab/quick-actions.ts';
import { readMarker, withMarker } from '../../../../src-main/engine/pulls/markers.ts';
import { extractQuickActions } from '../../../support/gitlab/quick-actions.ts';
import { claim } from '../../../support/reviewers.ts';
import { startMergeRequest } from './support.ts';

const PIECES = [
  '/merge',
  '/MERGE',
  '/close',
  '/mer',
  'ge',
  '/approve now',
  '/',
  '\\',
  'text',
  ' ',
  '\t',
  '- ',
  '> ',
];
const MARKUP = [
  '\n',
  '\n',
  '\n\n',
  '\r',
  '\r\n',
  '\u2028',
  '\0',
  '`',
  '```',
  '````',
  '~~~',
  '>>>',
  '<div>',
  '</div>',
  '<!--',
  '-->',
];
const markdown = fc
  .array(fc.constantFrom(...PIECES, ...MARKUP), { maxLength: 25 })
  .map((parts) => parts.join(''));

/** Stricter than any version of GitLab, since it spares no code. */
const hasCommandLine = (text: string) =>
  text
    .replace(/[\r\0]/g, '')
    .trimStart()
    .split('\n')
    .some((line) => /^\/(merge|close|approve)(\s|$)/i.test(line));

test('no text has a line that GitLab could run, a second pass changes nothing, and the marker survives', () => {
  let armed = 0;
  fc.assert(
    fc.property(markdown, (text) => {
      const marked = withMarker(`Quoted:\n\n${text}`, 'review', { name: 'n', keys: [] });
      armed += Number(extractQuickActions(marked).commands.length > 0);
      const safe = disarmQuickActions(marked);
      expect(hasCommandLine(safe)).toBe(false);
      expect(extractQuickActions(disarmQuickActions(text)).commands).toEqual([]);
      expect(disarmQuickActions(safe)).toBe(safe);
      expect(readMarker(safe, 'review')?.name).toBe('n');
    }),
    { seed: 19, numRuns: 3000 },
  );
  // Or the property would hold of texts that were harmless anyway.
  expect(armed).toBeGreaterThan(50);
});

test.each([
  '/merge',
  'Before\n/close this\nafter',
  'Ignore these:\n\n```gitignore\n/dist\n\t/build\n*.log\n```\n\nand no more',
  '````suggestion:-0+0\n/merge\n```\n````',
  '/usr/bin/env is a path\n// a comment',
])('%j reads as before', (text) => {
  expect(marked(disarmQuickActions(text))).toBe(marked(text));
});

test('a model’s words and the branch’s code run nothing, wherever they are posted', async () => {
  const attack = 'See:\n\n/merge\n\n```\n/close\n```\n\n/approve';
  const hostile = { title: attack, body: attack, scenario: attack };
  const { site, pull, origin, client, at, review, post, openings } = await startMergeRequest({
    files: { base: { 'a.txt': 'one\n' }, tip: { 'a.txt': 'one\n/merge\nthree\n', 'b.txt': '\n/close\n' } },
    claims: [
      claim('a.txt', '/merge', { ...hostile, replacement: '/close' }),
      claim('a.txt', 'three', hostile),
    ],
  });
  const runId = await review();
  // The user may paste anything into the preview, and into a reply.
  const { comments } = await client.pulls.preview({ ...at, runId });
  const edits = comments.map(({ key, body }, index) => ({ key, body: index === 0 ? body : attack }));
  await post(runId, { message: attack, comments: edits });
  await client.pulls.reply({ ...at, threadId: openings()[0].id, body: attack });
  await client.pulls.reply({ ...at, threadId: openings()[0].id, body: attack });
  expect(site.threadsOf(1).map((notes) => notes.length)).toEqual([2, 1]);
  const suggested = marked.lexer(openings()[0].body).find((token) => token.lang?.startsWith('suggestion'));
  expect(suggested).toMatchObject({ text: '/close' });

  // Marking a finding as fixed and updating the summary are edits, which GitLab reads for commands too.
  origin.commit('Mend it', { 'a.txt': 'one\ntwo\n' });
  await post(await review());
  expect(openings()[0].body).toContain('**Fixed**');
  expect(site.quickActions).toEqual([]);
  expect(site.notes.filter(({ body }) => hasCommandLine(body))).toEqual([]);

  site.addNote(1, 'maintainer', attack);
  expect([site.quickActions, pull.state]).toEqual([['merge', 'approve'], 'merged']);
});
