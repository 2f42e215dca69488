import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { pairOf } from '#contract/compare.ts';
import { problemFrom, startApp } from '../support/app.ts';
import { collect } from '../support/chat.ts';
import { runCli } from '../support/cli.ts';
import { fingerprint } from '../support/fingerprint.ts';
import { startWithModel } from '../support/models.ts';
import type { TestRepo } from '../support/repo.ts';
import { rivalShops, rivalsWith } from '../support/rival-branches.ts';

async function compare({ root: repo }: TestRepo, a = 'left', b = 'right', { client } = startApp()) {
  const found = await client.compare.branches({ repo, a, b });
  const scope = { repo, pair: pairOf(found) };
  return { ...found, ...(await client.compare.symbols(scope)), scope, client };
}

describe('two branches', () => {
  test('says who touches each file and symbol, where they conflict, and what a merge would break', async () => {
    const { files, symbols, conflicts, clashes, merge } = await compare(rivalShops());
    expect(files.map(({ path, touchedBy, identical }) => [path, touchedBy, identical])).toEqual([
      ['README.md', 'both', true],
      ['cart.ts', 'b', false],
      ['money.ts', 'a', false],
      ['tax.ts', 'both', false],
    ]);
    expect(symbols.map(({ name, touchedBy }) => `${name} ${touchedBy}`)).toEqual([
      'price b',
      'round a',
      'taxOn both',
    ]);
    expect(merge.state).toBe('conflicts');
    expect(conflicts).toMatchObject([
      { path: 'tax.ts', kind: 'content', regions: [{ a: { line: 2, count: 1 }, b: { line: 4, count: 1 } }] },
    ]);
    expect(clashes?.[0]).toMatchObject({ usedBy: 'b', path: 'cart.ts', line: 1, certain: true });
  });

  test('a method that one edits is touched by both where the other removes its class', async () => {
    const cart = (size: number) => `class Cart:\n    def size(self):\n        return ${size}\n`;
    const { symbols } = await compare(
      rivalsWith({ base: { 'cart.py': cart(1) }, left: { 'cart.py': '' }, right: { 'cart.py': cart(2) } }),
    );
    expect(symbols.filter(({ touchedBy }) => touchedBy === 'both')).toMatchObject([
      { name: 'Cart.size', a: { change: 'removed' }, b: { change: 'body' } },
    ]);
  });

  test('a name that both add to one scope is a clash, unless the merge keeps one or the language allows two', async () => {
    const middle = (line: string) => `${line}\n`.repeat(8);
    const [ts, py, java] = [middle('// kept'), middle('# kept'), middle('  // kept')];
    const inClass = (members: string) => `class Cart {\n${members}}\n`;
    const [total, same] = ['export function total() {}\n', 'export const same = 1;\n'];
    const { merge, clashes } = await compare(
      rivalsWith({
        base: { 'a.ts': ts, 'same.ts': ts, 'uses.ts': ts, 'b.py': py, 'Cart.java': inClass(java) },
        left: {
          'a.ts': total + ts,
          'same.ts': same + ts,
          'uses.ts': `import { same } from './same';\n${ts}`,
          'b.py': `RATE = 1\n${py}`,
          'Cart.java': inClass(`  void add() {}\n  void clear() {}\n${java}`),
          'go/one.go': 'package shop\nfunc init() {}\nfunc Round() {}\n',
        },
        right: {
          'a.ts': ts + total,
          'same.ts': same + ts,
          'uses.ts': `${ts}import { same } from './same';\n`,
          'b.py': `${py}RATE = 2\n`,
          'Cart.java': inClass(`${java}  void add(int count) {}\n  void clear() {}\n`),
          'go/two.go': 'package shop\nfunc init() {}\nfunc Round() {}\n',
        },
      }),
    );
    expect(merge.state).toBe('clean');
    expect(clashes?.map(({ path, line, certain }) => `${path}:${line} ${certain}`)).toEqual([
      'Cart.java:11 true',
      'a.ts:9 true',
      'b.py:9 true',
      'go/two.go:3 false',
      'uses.ts:9 false',
    ]);
    expect(clashes?.[1]?.title).toContain('Both branches add `total`');
  });

  test('the branch that left the trunk later is not credited with the trunk’s commits', async () => {
    const tax = (head: string, rate: number, cap: number) =>
      `${head}export function tax() {\n  const rate = ${rate};\n${'  // kept\n'.repeat(9)}  return ${cap};\n}\n`;
    const repo = rivalsWith({
      base: { 'tax.ts': tax('', 1, 1) },
      left: { 'tax.ts': tax('', 2, 1) },
      right: {},
    });
    const fork = repo.commit('Move the trunk', {
      'trunk.ts': '',
      'tax.ts': null,
      'vat.ts': tax('// VAT\n\n', 1, 1),
    });
    repo.git('checkout', '--quiet', '-b', 'later');
    repo.commit('Raise the cap', { 'vat.ts': tax('// VAT\n\n', 1, 2) });

    const { b, files, symbols, client, scope } = await compare(repo, 'left', 'later');
    expect(b).toMatchObject({ base: fork, files: 1, commits: [{ subject: 'Raise the cap' }] });
    expect(files).toMatchObject([{ path: 'tax.ts', touchedBy: 'both' }]);
    expect(symbols).toMatchObject([{ name: 'tax', touchedBy: 'both' }]);
    expect((await client.compare.diff({ ...scope, path: 'tax.ts', of: 'b' })).hunks).toHaveLength(1);
    expect((await compare(repo, 'left', 'main')).b.commits).toMatchObject([{ subject: 'Move the trunk' }]);
  });

  test('finds the conflicts that a real merge does, of every kind', async () => {
    const long = (word: string) => `${word} line\n`.repeat(20);
    const repo = rivalsWith({
      base: {
        'gone.txt': 'old\n',
        'moved.txt': long('moved'),
        'logo.bin': Buffer.of(0, 1),
        'ok.txt': long('ok'),
      },
      left: {
        'gone.txt': null,
        'moved.txt': null,
        'here.txt': long('moved'),
        'new é.txt': 'left\n',
        'logo.bin': Buffer.of(0, 2),
        'ok.txt': `first\n${long('ok')}`,
      },
      right: {
        'gone.txt': 'new\n',
        'moved.txt': null,
        'there.txt': long('moved'),
        'new é.txt': 'right\n',
        'logo.bin': Buffer.of(0, 3),
        'ok.txt': `${long('ok')}last\n`,
      },
    });
    const { conflicts } = await compare(repo);
    expect(conflicts.map(({ path, kind }) => [path, kind])).toEqual([
      ['gone.txt', 'modify/delete'],
      ['logo.bin', 'binary'],
      ['moved.txt', 'rename/rename'],
      ['new é.txt', 'add/add'],
    ]);
    expect(conflicts[0]?.message).toBe('gone.txt deleted in left and modified in right.');

    repo.git('checkout', '--quiet', 'left');
    expect(() => repo.git('merge', 'right')).toThrow();
    const unmerged = repo.git('diff', '--name-only', '--diff-filter=U', '-z').split('\0');
    expect(unmerged).toEqual(expect.arrayContaining(conflicts.map(({ path }) => path)));
    expect(unmerged).not.toContain('ok.txt');
  });

  test('writes nothing to the repository, and runs no merge driver', async () => {
    const repo = rivalShops().write({ 'draft.txt': 'unsaved\n', '.gitattributes': '* merge=mine\n' });
    repo.git('config', 'merge.mine.driver', `touch ${repo.path('ran')}`);
    const state = () => [fingerprint(repo), readdirSync(repo.path('.git'), { recursive: true }).sort()];
    const before = state();
    expect((await compare(repo)).conflicts).toHaveLength(1);
    expect(state()).toEqual(before);
    expect(existsSync(repo.path('ran'))).toBe(false);
  });

  test('gives the diff of either branch, or from one to the other', async () => {
    const { client, scope } = await compare(rivalShops());
    const rates = async (of: 'a' | 'b' | 'between') => {
      const { base, tip } = await client.compare.diff({ ...scope, path: 'tax.ts', of });
      return [base, tip].map((side) => side?.kind === 'text' && /rate = (\d+)/.exec(side.text)?.[1]).join();
    };
    expect([await rates('a'), await rates('b'), await rates('between')]).toEqual(['20,19', '20,21', '19,21']);
  });

  test('knows one branch that contains the other, and refuses unrelated or missing ones', async () => {
    const repo = rivalShops();
    expect(await compare(repo, 'left', 'main')).toMatchObject({ relation: 'aContainsB', clashes: [] });
    expect(await compare(repo, 'left', 'left')).toMatchObject({ relation: 'same', files: [] });
    expect(await problemFrom(compare(repo, 'left', 'rigth'))).toMatchObject({ code: 'REF_NOT_FOUND' });
    repo.git('checkout', '--quiet', '--orphan', 'apart');
    repo.commit('Start again');
    expect(await problemFrom(compare(repo, 'left', 'apart'))).toMatchObject({ code: 'NO_MERGE_BASE' });
  });
});

describe('the chat about two branches', () => {
  test('sees both diffs, reads either branch, and has its citations checked against the right one', async () => {
    const started = await startWithModel();
    const { scope, client } = await compare(rivalShops(), 'left', 'right', started);
    started.server.reply(
      { toolCalls: [{ name: 'read_file', input: { path: 'cart.ts', branch: 'b' } }] },
      { text: 'See `tax.ts:4 (B)`, `tax.ts:6 (A)`, `tax.ts:2` and `cart.ts:3`.' },
    );
    const { answer } = await collect(client.chat.send({ ...scope, text: 'Which rate is right?' }));

    const [first, second] = started.server.requests.map(({ body }) => JSON.stringify(body));
    expect(first).toContain('+  const rate = 19;');
    expect(first).toContain('+  const rate = 21;');
    expect(second?.split('tool_result')[1]).toContain('export const price');
    expect(answer.citations.map(({ text, target }) => [text, target?.branch])).toEqual([
      ['tax.ts:4 (B)', 'b'],
      ['tax.ts:6 (A)', undefined],
      ['tax.ts:2', undefined],
      ['cart.ts:3', 'b'],
    ]);
  });

  test('keeps a withheld file from the model, whichever branch changes it', async () => {
    const started = await startWithModel();
    await started.client.settings.update({ excludedPaths: ['private/**'] });
    const repo = rivalsWith({
      base: { 'private/plan.txt': 'base plan\n' },
      left: { 'private/plan.txt': 'left plan\n' },
      right: { 'private/plan.txt': 'right plan\n' },
    });
    const { scope, client } = await compare(repo, 'left', 'right', started);
    started.server.reply(
      { toolCalls: [{ name: 'read_file', input: { path: 'private/plan.txt', branch: 'a' } }] },
      { text: 'It is withheld.' },
    );
    await collect(client.chat.send({ ...scope, text: 'What differs?' }));
    expect(started.server.requests).toHaveLength(2);
    expect(JSON.stringify(started.server.requests)).not.toMatch(/(base|left|right) plan/);
  });
});

describe('assay compare', () => {
  test('prints the comparison, and exits with 0 although they conflict', async () => {
    const { stdout, exitCode } = await runCli(['compare', 'left', 'right', '-C', rivalShops().root]);
    expect(stdout.replace(/\b[0-9a-f]{7}\b/g, 'COMMIT')).toMatchInlineSnapshot(`
      "A  left (COMMIT)  1 commit, 3 files, +2 -3
      B  right (COMMIT)  1 commit, 3 files, +7 -2
      Common base COMMIT

      Merging them would conflict in 1 file.

      Conflicts (1)
        tax.ts  Both change the same lines.
            A 2 with B 4

      Would break once merged (2)
        cart.ts:1 in B, broken by A: \`round\` was removed, but is still used here
        cart.ts:3 in B, broken by A: \`round\` was removed, but is still used here

      Touched by both (2)
        README.md  modified +1 -1, the same in both
        tax.ts  A: modified +1 -1; B: modified +3 -1
            both: taxOn (body)

      Only in A, left (1)
        money.ts  modified +0 -1
            round (removed)

      Only in B, right (1)
        cart.ts  added +3 -0
            price (added)

      Not parsed, so compared by lines only: 1 file.
      "
    `);
    expect(exitCode).toBe(0);
  });

  test('prints JSON, and exits with 1 under --exit-code and 2 for a bad name', async () => {
    const cwd = rivalShops().root;
    const found = await runCli(['compare', 'left', 'right', '--format', 'json', '--exit-code'], { cwd });
    expect(found.json()).toMatchObject({ version: 1, a: { name: 'left' }, conflicts: [{ path: 'tax.ts' }] });
    expect(found.exitCode).toBe(1);
    const missing = await runCli(['compare', 'left', 'nowhere', '--format', 'json'], { cwd });
    expect([missing.exitCode, missing.json().error.code]).toEqual([2, 'REF_NOT_FOUND']);
  });
});
