import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkOut } from '../../src-main/engine/gates/checkout.ts';
import { changeOf } from '../support/app.ts';
import { fingerprint } from '../support/fingerprint.ts';
import { configFile, gatesOf } from '../support/gates.ts';
import { ODD_REPOS, shopRepo } from '../support/odd-repos.ts';
import { repoWith } from '../support/repo.ts';
import { tempDir } from '../support/temp.ts';

const range = { branch: 'feat', base: { kind: 'divergence', ref: 'main' } } as const;

test.each(Object.entries(ODD_REPOS).filter(([, odd]) => odd.changed?.includes('shop/tax.py')))(
  'a temporary checkout of %s holds the tip, and changes nothing',
  async (_name, odd) => {
    const repo = odd.build();
    const change = await changeOf(repo, range);
    const before = change.repo.bare ? null : fingerprint(repo);
    const folder = join(tempDir(), 'a b');
    await checkOut(change.tip, change.range.head, folder);
    expect(readFileSync(join(folder, 'shop/tax.py'), 'utf8')).toContain('cents // 5');
    expect(before && fingerprint(repo)).toEqual(before);
  },
);

test('a sparse checkout of the tip is not taken for the whole of it', async () => {
  const repo = shopRepo({ base: configFile({ gates: [{ name: 'test', command: 'cat manual/tax.md' }] }) });
  repo.git('checkout', '--quiet', 'feat');
  repo.git('sparse-checkout', 'set', 'shop');
  expect(await gatesOf(repo)).toMatchObject({
    ranIn: 'temporary-checkout',
    gates: [{ output: 'Tax is a fifth.' }],
  });
});

test("a submodule is filled from the clone's own copy", async () => {
  const library = repoWith({ base: { 'lib.txt': 'shared' }, tip: {} });
  const repo = repoWith({
    base: configFile({ gates: [{ name: 'test', command: 'cat lib/lib.txt' }] }),
    tip: {},
  });
  repo.git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', library.root, 'lib');
  repo.commit('Add the library');
  expect(await gatesOf(repo.write({ dirty: '' }))).toMatchObject({
    gates: [{ output: 'shared' }],
    notes: [],
  });
});
