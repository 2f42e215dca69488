import type { PackageChange } from '#contract/file-kinds.ts';
import { printableName } from '#contract/printable.ts';
import { count } from '#contract/wording.ts';
import { readSides, type Change, type DiffedFile } from '../change/index.ts';
import { joined, listNames, quoted } from './phrases.ts';

const MANIFEST =
  /(^|\/)(package\.json|pyproject\.toml|requirements[^/]*\.txt|Cargo\.toml|go\.mod|Gemfile|[^/]+\.gemspec|pom\.xml|composer\.json|build\.gradle(\.kts)?|pnpm-workspace\.yaml)$/;
const PACKAGE_TABLE = /dependencies\.([\w-]+)\]/;
const PACKAGES_NAMED = 2;

export const isManifest = (path: string): boolean => MANIFEST.test(path);

/** "3 packages added, 3 removed and 47 changed (2 major versions)". Empty with none. */
export function tallyPackages(changes: readonly PackageChange[]): string {
  const tallies = [
    ['added', changes.filter(({ from }) => from === null).length],
    ['removed', changes.filter(({ to }) => to === null).length],
    ['changed', changes.filter(({ from, to }) => from !== null && to !== null).length],
  ] as const;
  const parts = tallies
    .filter(([, amount]) => amount > 0)
    .map(([what, amount], at) => `${at === 0 ? count(amount, 'package') : amount} ${what}`);
  const major = changes.filter(({ step }) => step === 'major').length;
  return joined(parts) + (major > 0 ? ` (${count(major, 'major version')})` : '');
}

/** "removes `a`, `b` and 3 more packages". Empty with none. */
export function nameRemovedPackages(changes: readonly PackageChange[]): string {
  const removed = changes.filter(({ to }) => to === null).map(({ name }) => name);
  return removed.length > 0 ? `removes ${listNames(removed, 'package', 3)}` : '';
}

function describePackage({ name, from, to, isDowngrade }: PackageChange): string {
  if (to === null) return `removes ${quoted(name)}`;
  if (from === null) return `adds ${quoted(name)} ${printableName(to)}`;
  return `${isDowngrade ? 'downgrades' : 'updates'} ${quoted(name)} from ${printableName(from)} to ${printableName(to)}`;
}

/** Names the first few, with those likeliest to break something first. Empty with none. */
export function describePackages(changes: readonly PackageChange[]): string {
  const rank = ({ step, isDowngrade }: PackageChange): number =>
    step === 'major' ? 0 : step || isDowngrade ? 1 : 2;
  const ranked = changes.toSorted((a, b) => rank(a) - rank(b));
  const phrases = [...new Set(ranked.map(describePackage))];
  const more = phrases.length - PACKAGES_NAMED;
  return (
    phrases.slice(0, PACKAGES_NAMED).join(', ') + (more > 0 ? `, and ${count(more, 'more package')}` : '')
  );
}

/** Those of the locked packages that a manifest's changed lines name. The others came along with them. */
export async function findAskedFor(
  change: Change,
  manifest: DiffedFile,
  locked: readonly PackageChange[],
): Promise<PackageChange[]> {
  const texts = locked.length > 0 ? await readSides(change, manifest) : null;
  if (!texts) return [];
  const lines = manifest.hunks
    .flatMap(({ edits }) => edits)
    .flatMap(({ baseStart, baseCount, tipStart, tipCount }) => [
      ...texts.base.slice(baseStart - 1, baseStart - 1 + baseCount),
      ...texts.tip.slice(tipStart - 1, tipStart - 1 + tipCount),
      // A package may have a table of its own, as in `[dependencies.serde]`.
      PACKAGE_TABLE.exec(texts.tip.slice(0, tipStart).findLast((line) => line.startsWith('[')) ?? '')?.[1] ??
        '',
    ]);
  const plain = (name: string): string => name.toLowerCase().replaceAll('_', '-');
  const words = new Set(plain(lines.join('\n')).match(/[\w@./-]+/g));
  return locked.filter(({ name }) => words.has(plain(name)));
}
