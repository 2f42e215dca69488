import { chmodSync, lstatSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { problemOf } from '#contract/errors.ts';
import { startApp } from '../support/app.ts';
import { fingerprint } from '../support/fingerprint.ts';
import { TestRepo } from '../support/repo.ts';
import { fingerprintBesideSaved } from '../integration/review-mode/support.ts';

const SEED = Number(process.env.TEST_SEED ?? 20_240_611);
const RUNS = Number(process.env.TEST_RUNS ?? 25);

// Few names, so that files, links and folders keep taking each other's places.
const path = fc
  .array(fc.constantFrom('a', 'b c', 'é'), { minLength: 1, maxLength: 2 })
  .map((parts) => parts.join('/'));
const step = fc.record({
  path,
  kind: fc.constantFrom('file', 'file', 'program', 'link', 'delete', 'ignore'),
});
const steps = fc.array(step, { maxLength: 4 });
type Step = typeof step extends fc.Arbitrary<infer Value> ? Value : never;

const scenario = fc.record({
  commits: fc.array(fc.record({ parent: fc.nat(), steps }), { minLength: 2, maxLength: 4 }),
  picks: fc.tuple(fc.nat(), fc.nat(), fc.nat()),
  detached: fc.boolean(),
  local: steps,
  staged: steps,
  unstaged: steps,
});

let written = 0;

/** Every file that this writes has content of its own. */
function apply(repo: TestRepo, edits: Step[]) {
  for (const { path, kind } of edits) {
    if (kind === 'ignore') {
      repo.write({ '.gitignore': `/${path}\n` });
      continue;
    }
    const file = repo.path(path);
    if (!lstatSync(dirname(file), { throwIfNoEntry: false })?.isDirectory()) {
      rmSync(dirname(file), { force: true });
      mkdirSync(dirname(file));
    }
    rmSync(file, { force: true, recursive: true });
    if (kind === 'link') symlinkSync(`nowhere-${(written += 1)}`, file);
    else if (kind !== 'delete') writeFileSync(file, `content ${(written += 1)}\n`);
    if (kind === 'program') chmodSync(file, 0o755);
  }
}

const blobsIn = (listing: string): string[] => listing.match(/\b[0-9a-f]{40}\b/g) ?? [];

/** The id that each file or link on disk would have as a blob, ignored ones included. */
function blobsOnDisk(repo: TestRepo) {
  const copy = TestRepo.init();
  copy.git('--work-tree', repo.root, 'add', '--all', '--force');
  return blobsIn(copy.git('ls-files', '--stage'));
}

test(`entering and exiting restores the clone and loses no content (seed ${SEED})`, async () => {
  const { client } = startApp();
  let exits = 0;
  const property = fc.asyncProperty(
    scenario,
    async ({ commits, picks, detached, local, staged, unstaged }) => {
      const repo = TestRepo.init();
      const ids: string[] = [];
      for (const { parent, steps } of commits) {
        if (ids.length > 0) repo.git('checkout', '--quiet', '--detach', `${ids[parent % ids.length]}`);
        apply(repo, steps);
        repo.git('add', '--all', '--force');
        ids.push(repo.commit(`Commit ${ids.length}`));
      }
      const [home = '', tip = '', first = ''] = picks.map((pick) => ids[pick % ids.length]);
      repo.git('checkout', '--quiet', ...(detached ? ['--detach'] : ['-B', 'home']), home);
      // Whatever of this is not ignored is taken away again.
      apply(repo, local);
      repo.git('reset', '--quiet', '--hard');
      while (repo.git('status', '--short') !== '') repo.git('clean', '--quiet', '--force', '-d');
      const before = fingerprint(repo);

      const at = { repo: repo.root };
      const base = { kind: first === tip ? 'from' : 'since', commit: first } as const;
      const refusalOf = (work: Promise<unknown>) => work.then(() => null, problemOf);
      const refusal = await refusalOf(client.reviewMode.enter({ ...at, range: { branch: tip, base } }));
      if (refusal) {
        expect([refusal.code, fingerprint(repo)]).toEqual(['FILES_IN_THE_WAY', before]);
        return;
      }
      expect(repo.git('write-tree')).toBe(repo.git('rev-parse', `${tip}^{tree}`));
      if (staged.length + unstaged.length === 0 || picks[0] % 3 === 0) {
        await client.reviewMode.exit(at);
        expect(fingerprint(repo)).toEqual(before);
        exits += 1;
        return;
      }

      apply(repo, staged);
      repo.git('add', '--all');
      apply(repo, unstaged);
      const during = fingerprint(repo);
      const contents = [...blobsIn(repo.git('ls-files', '--stage')), ...blobsOnDisk(repo)];
      const stopped = await refusalOf(client.reviewMode.exit(at));
      if (stopped) {
        expect([stopped.code, fingerprint(repo)]).toEqual(['FILES_IN_THE_WAY', during]);
        return;
      }
      const { files, ...rest } = fingerprintBesideSaved(repo);
      expect({ ...rest, files: before.files }).toEqual(before);
      expect(repo.git('status', '--short', '--untracked-files=no'), JSON.stringify(files)).toBe('');
      const kept = [
        ...blobsIn(repo.git('rev-list', '--objects', '--branches', ...ids)),
        ...blobsOnDisk(repo),
      ];
      expect(kept).toEqual(expect.arrayContaining(contents));
      exits += 1;
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: RUNS });
  expect(exits).toBeGreaterThan(RUNS / 2);
}, 1_200_000);
