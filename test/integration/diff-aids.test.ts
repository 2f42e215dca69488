import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { INVISIBLE } from '#contract/invisible.ts';
import { printableName } from '#contract/printable.ts';
import type { ChangeQuery } from '#contract/diff-aids.ts';
import { findMoves } from '../../src-main/engine/change/index.ts';
import { changeOf, problemFrom, startApp } from '../support/app.ts';
import { repoWith, TestRepo, type Files } from '../support/repo.ts';

const text = (...parts: (string | string[])[]) => `${parts.flat().join('\n')}\n`;
const steps = (name: string, count: number, margin = '') =>
  Array.from({ length: count }, (_, n) => `${margin}${name}Step${n}(order, ${n});`);

async function open(repo: TestRepo) {
  const { client, openChange } = startApp();
  return { client, changeId: (await openChange(repo)).id };
}

const movesIn = async (base: Files, tip: Files) => findMoves(await changeOf(repoWith({ base, tip })));

describe('moved code', () => {
  test('is found within a file', async () => {
    const [short, long] = [steps('pay', 4), steps('ship', 9)];
    expect(await movesIn({ 'a.ts': text(short, long) }, { 'a.ts': text(long, short) })).toEqual([
      {
        base: { path: 'a.ts', line: 1, endLine: 4 },
        tip: { path: 'a.ts', line: 10, endLine: 13 },
        reindented: false,
        edits: [],
      },
    ]);
  });

  test('is found across files and from either end, with what was edited and dropped on the way', async () => {
    const moved = steps('pay', 9, '  ').with(2, '  payStep2(order, 99);').toSpliced(6, 1);
    const { client, changeId } = await open(
      repoWith({
        base: { 'a.ts': text(steps('stay', 20), steps('pay', 9)), 'b.ts': text('first();') },
        tip: { 'a.ts': text(steps('stay', 20)), 'b.ts': text('first();', moved), 'c.ts': text('other();') },
      }),
    );

    const moves = await client.reading.moves({ changeId, path: 'b.ts' });
    expect(moves).toMatchObject([
      {
        base: { path: 'a.ts', line: 21, endLine: 29 },
        tip: { path: 'b.ts', line: 2, endLine: 9 },
        reindented: true,
        edits: [
          { baseStart: 23, tipStart: 4, text: { base: ['payStep2(order, 2);'], tip: [moved[2]] } },
          { baseStart: 27, tipStart: 8, text: { base: ['payStep6(order, 6);'], tip: [] } },
        ],
      },
    ]);
    expect(await client.reading.moves({ changeId, path: 'a.ts' })).toEqual(moves);
    expect(await client.reading.moves({ changeId, path: 'c.ts' })).toEqual([]);
  });

  test('a line that alone changes its indentation, or gains an invisible character, is an edit', async () => {
    const block = steps('pay', 9, '    ');
    const moved = block.with(2, 'payStep2(order, 2);').with(5, `\ufeff${block[5]}`);
    const [move] = await movesIn(
      { 'a.py': text(steps('stay', 20), block) },
      { 'a.py': text(steps('stay', 20)), 'b.py': text(moved) },
    );
    expect(move?.edits.map(({ tipStart }) => tipStart)).toEqual([3, 6]);
  });

  test('functions that start alike and move apart are each moved whole, with no edits', async () => {
    const define = (name: string, type: string) => [
      `def ${name}(`,
      `    left: ${type},`,
      ...['highlighter: Highlighter', 'verbose: int', 'style: DiffStyle'].map((one) => `    ${one},`),
      ') -> list[str]:',
      ...steps(name, 5, '    '),
      '',
    ];
    const [any, words, fields] = [
      define('any', 'object'),
      define('words', 'str'),
      define('fields', 'object'),
    ];
    const moves = await movesIn(
      { 'a.py': text(steps('stay', 40), any, words, fields) },
      { 'a.py': text(steps('stay', 40)), 'b.py': text(any, fields), 'c.py': text(words) },
    );
    expect(moves.map(({ base, tip, edits }) => [base.line, tip.path, tip.line, tip.endLine, edits])).toEqual([
      [41, 'b.py', 1, 11, []],
      [65, 'b.py', 13, 23, []],
      [53, 'c.py', 1, 11, []],
    ]);
  });

  test('code that is wrapped in place, copied, or too slight is not moved', async () => {
    const kept = steps('keep', 5);
    const moves = await movesIn(
      { 'a.ts': text('top();', steps('pay', 5), 'end();'), 'b.ts': text(kept, 'a();', 'b();', 'c();') },
      {
        'a.ts': text('top();', 'if (ready) {', steps('pay', 5, '  '), '}', 'end();'),
        'b.ts': text(kept),
        'c.ts': text('a();', 'b();', 'c();', steps('new', 20), kept),
      },
    );
    expect(moves).toEqual([]);
  });

  test('whatever is called moved and not edited is the same at both ends', async () => {
    const pool = [...steps('pay', 30), '', '}', '  }'];
    const piece = fc.tuple(fc.nat(pool.length), fc.nat(9)).map(([at, size]) => pool.slice(at, at + size));
    const file = fc.array(piece, { minLength: 1, maxLength: 6 }).map((pieces) => text(...pieces));
    const samples = await fc.sample(fc.tuple(file, file), { seed: 7, numRuns: 40 });
    // A word of its own in each sample keeps lines rare enough to be followed.
    const sideOf = (at: number) =>
      Object.fromEntries(samples.map((both, n) => [`${n}.ts`, both[at].replaceAll('pay', `pay${n >> 1}`)]));
    const [base, tip] = [sideOf(0), sideOf(1)];

    const moves = await movesIn(base, tip);
    expect(moves.length).toBeGreaterThan(10);
    for (const move of moves) {
      const replayed = base[move.base.path].split('\n').slice(0, move.base.endLine);
      for (const edit of move.edits.toReversed()) {
        replayed.splice(edit.baseStart - 1, edit.baseCount, ...edit.text.tip);
      }
      const arrived = tip[move.tip.path].split('\n').slice(move.tip.line - 1, move.tip.endLine);
      expect(replayed.slice(move.base.line - 1)).toEqual(arrived);
    }
  });
});

test("ignoring whitespace leaves the real edits, and the change's own hunks as they were", async () => {
  const { client, changeId } = await open(
    repoWith({
      base: { 'a.ts': text('a();', 'b();', 'c();'), 'spaces.ts': 'a( 1 );\n', 'nbsp.ts': 'a b\n' },
      tip: {
        'a.ts': text('if (x) {', '  a();', '  b();', '  c();', '}'),
        'spaces.ts': 'a(1);\r\n',
        'nbsp.ts': 'a\u00a0b\n',
      },
    }),
  );
  const editsOf = (path: string) => client.reading.editsIgnoringWhitespace({ changeId, path });
  const before = await client.change.diff({ changeId, path: 'a.ts' });

  expect(await editsOf('a.ts')).toEqual([
    { baseStart: 1, baseCount: 0, tipStart: 1, tipCount: 1 },
    { baseStart: 4, baseCount: 0, tipStart: 5, tipCount: 1 },
  ]);
  expect(await editsOf('spaces.ts')).toEqual([]);
  expect(await editsOf('nbsp.ts')).toHaveLength(1);
  expect(await client.change.diff({ changeId, path: 'a.ts' })).toEqual(before);
});

describe('blame', () => {
  function history() {
    const repo = TestRepo.init();
    repo.commit('Start', { 'a.ts': text(steps('pay', 8)) });
    const tweak = repo.commit('Tweak', { 'a.ts': text(steps('pay', 8).with(1, 'tweaked();')) });
    repo.git('checkout', '--quiet', '-b', 'feat');
    repo.git('mv', 'a.ts', 'b.ts');
    repo.commit('Rename', {
      '.git-blame-ignore-revs': `${tweak}\n`,
      '.mailmap': 'Impostor <test@example.invalid>\n',
    });
    return repo;
  }

  test("follows a rename, and the branch's ignore list and mailmap do not steer it", async () => {
    const repo = history();
    repo.git('config', 'blame.ignoreRevsFile', '.git-blame-ignore-revs');
    expect(repo.git('blame', '--line-porcelain', '-L2,2', 'b.ts')).toMatch(/author Impostor.*summary Start/s);
    const { client, changeId } = await open(repo);

    const { commits, lines, shallow } = await client.reading.blame({ changeId, path: 'b.ts' });
    expect(lines.map((at) => commits[at]?.subject)).toEqual(Array(8).fill('Start').with(1, 'Tweak'));
    expect(commits.map(({ author }) => author)).toEqual(['Test', 'Test']);
    expect(shallow).toBe(false);
    expect(await client.reading.blame({ changeId, path: '.mailmap' })).toMatchObject({ lines: [] });
  });

  test('says when the history is cut short', async () => {
    const { client, changeId } = await open(history().clone('--depth=2', '--no-single-branch'));
    expect(await client.reading.blame({ changeId, path: 'b.ts' })).toMatchObject({ shallow: true });
  });
});

describe('search', () => {
  async function searcher(base: Files, tip: Files) {
    const { client, changeId } = await open(repoWith({ base, tip }));
    const usual = { matchCase: false, regexp: false, scope: 'changedLines', side: 'both' } as const;
    return (text: string, options: Partial<ChangeQuery> = {}) =>
      client.reading.search({ changeId, query: { ...usual, text, ...options } });
  }

  test('keeps to the lines, side and case asked for', async () => {
    const search = await searcher(
      { 'a.ts': 'rate(0)\r\nrate(1)\r\nRate(2)\r\n', 'untouched.ts': 'rate(9)\n' },
      { 'a.ts': 'top\r\nrate(0)\r\n  x = rate(5);\r\nRate(2)\r\n', 'b.bin': Buffer.from('rate(\0') },
    );
    const places = async (...query: Parameters<typeof search>) =>
      (await search(...query)).hits.map(({ side, line, kind }) => `${kind} ${side} ${line}`).join(', ');

    expect(await places('rate(')).toBe('removed base 2, added tip 3');
    expect(await places('rate', { side: 'tip' })).toBe('added tip 3');
    expect(await places('rate', { scope: 'wholeFiles' })).toBe(
      'context tip 2, removed base 2, added tip 3, context tip 4',
    );
    expect(await places('Rate', { scope: 'wholeFiles', side: 'base', matchCase: true })).toBe(
      'context base 3',
    );
    expect((await search('\\(\\d\\);$', { regexp: true })).hits).toMatchObject([
      { path: 'a.ts', column: 11, excerpt: { before: 'x = rate', match: '(5);', after: '' } },
    ]);
  });

  test('says what it left out', async () => {
    const search = await searcher({}, { 'a.txt': 'pay '.repeat(3_000_000), 'b.ts': text(steps('pay', 600)) });
    const { hits, ...rest } = await search('pay');
    expect([hits.length, rest]).toEqual([500, { stopped: 'tooMany', tooLarge: ['a.txt'] }]);
  });

  test('a bad pattern is explained, and a runaway one is stopped', async () => {
    const search = await searcher({}, { 'a.ts': text('first', `${'a'.repeat(80)}!`) });
    expect(await problemFrom(search('pay(', { regexp: true }))).toMatchObject({
      code: 'PATTERN_INVALID',
      message: 'This is not a valid regular expression: unterminated group.',
    });
    expect(await problemFrom(search('^(a+)+$', { regexp: true }))).toMatchObject({
      code: 'PATTERN_TOO_SLOW',
      message: expect.stringContaining('a.ts:2'),
    });
    expect((await search('first')).hits).toHaveLength(1);
  });
});

describe('invisible characters', () => {
  test.each([
    '\u202e',
    '\u2066',
    '\u200b',
    '\u200d',
    '\u00ad',
    '\u3164',
    '\ufe0f',
    '\u{e0041}',
    '\u{e0100}',
    '\xa0',
  ])('character %# is found between letters', (char) => expect(`a${char}b`.match(INVISIBLE)).toEqual([char]));

  test('emoji and ordinary text have none, but a payload behind an emoji is found', () => {
    expect(
      '\u26a0\ufe0f 1\ufe0f\u20e3 \u{1f469}\u{1f3fd}\u200d\u{1f4bb}\té 日本 שלום'.match(INVISIBLE),
    ).toBeNull();
    expect('\u26a0\ufe0f\ufe0f\ufe01'.match(INVISIBLE)).toHaveLength(2);
  });

  test('a name shows them', () => {
    expect(printableName('a\u200b\u{e0041}\u202e.ts')).toBe('a\\u200b\\u{e0041}\\u202e.ts');
  });
});
