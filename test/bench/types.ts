// A review with the type checkers, against the checker alone and against a review without them.
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Snapshot } from '../../src-main/engine/change/index.ts';
import { checkOut } from '../../src-main/engine/gates/checkout.ts';
import { installedPath } from '../../src-main/engine/platform/install/index.ts';
import { scratchFolder } from '../support/program.ts';
import { assay, inRounds, run } from './measure.ts';
import type { Report } from './report.ts';
import type { Subject } from './subject.ts';

const CHECKERS = [
  { name: 'tsc', source: /\.[cm]?tsx?$/, args: ['typescript-native/bin/tsc', '--noEmit'] },
  { name: 'pyright', source: /\.py$/, args: ['pyright/index.js'] },
];

export async function types({ repo, path, base, tip, rounds }: Subject): Promise<Report> {
  const changed = (await repo.git.text(['diff', '--name-only', base, tip])).split('\n');
  const checker = CHECKERS.find(({ source }) => changed.some((file) => source.test(file)));
  if (!checker) return { notes: ['Not measured: types, since the change has no TypeScript or Python.'] };

  const copy = scratchFolder();
  await checkOut(await Snapshot.ofCommit(repo, tip), tip, copy);
  const libraries = join(path, 'node_modules');
  if (existsSync(libraries)) symlinkSync(libraries, join(copy, 'node_modules'), 'junction');
  const [script, ...flags] = checker.args;
  const command = [process.execPath, installedPath('node_modules', script), ...flags];

  const { bare, first, repeat, without } = await inRounds(rounds, async () => {
    const home = scratchFolder();
    const review = (...more: string[]) =>
      assay(home, path, 'review', '--no-model', '--branch', tip, '--since', base, ...more);
    return {
      bare: await run(command, { cwd: copy, exitCodes: [0, 1, 2] }),
      first: await review(),
      repeat: await review(),
      without: await review('--no-types'),
    };
  });
  return {
    timings: [
      {
        measure: 'First review with types, nothing cached',
        cost: first,
        against: { name: `\`${checker.name}\` on the tip`, cost: bare },
        target: { wall: 2.5 },
      },
      {
        measure: 'The same review again',
        cost: repeat,
        against: { name: '`--no-types`', cost: without },
        target: { wall: 1.2 },
      },
    ],
  };
}
