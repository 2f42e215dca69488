import type { DependencyChange, LockChanges, PackageChange } from '#contract/file-kinds.ts';
import { byText } from '#contract/order.ts';
import type { Change, DiffedFile } from '../../change/index.ts';
import { nameOf } from '../languages/index.ts';
import type { LockedPackage } from './lock.ts';
import { LOCK_FORMATS, readLockFile, type LockFile } from './read-lock.ts';

/** Empty for what is not a version number, such as a branch or a commit. */
function numbersOf(version: string): number[] {
  const [, numbers] = /^v?(\d+(?:\.\d+)+|\d+$)/.exec(version) ?? [];
  return numbers?.split('.').map(Number) ?? [];
}

function compareVersions(a: string, b: string): number {
  const [ours, theirs] = [numbersOf(a), numbersOf(b)];
  if (ours.length === 0 || theirs.length === 0) return 0;
  const differences = Array.from(
    { length: Math.max(ours.length, theirs.length) },
    (_, at) => (ours[at] ?? 0) - (theirs[at] ?? 0),
  );
  return differences.find(Boolean) ?? 0;
}

function stepBetween(from: string, to: string): PackageChange['step'] {
  const [[major, minor, patch], now] = [numbersOf(from), numbersOf(to)];
  if (major === undefined || now.length === 0) return null;
  if (major !== now[0]) return 'major';
  return major === 0 && (minor !== now[1] || (minor === 0 && patch !== now[2])) ? 'unstable' : null;
}

/** A package may be locked at several versions. Compatible ones are paired first, then the rest from the newest. */
function changesOf(name: string, before: string[], after: string[]): PackageChange[] {
  const onlyIn = (versions: string[], others: string[]): string[] =>
    [...new Set(versions).difference(new Set(others))].sort((a, b) => compareVersions(b, a));
  const [gone, come] = [onlyIn(before, after), onlyIn(after, before)];
  const pairs: [string | null, string | null][] = [];
  for (const from of [...gone]) {
    const to = come.find((version) => stepBetween(from, version) === null);
    if (to === undefined) continue;
    pairs.push([from, to]);
    gone.splice(gone.indexOf(from), 1);
    come.splice(come.indexOf(to), 1);
  }
  while (gone.length + come.length > 0) pairs.push([gone.shift() ?? null, come.shift() ?? null]);
  return pairs.map(([from, to]) => ({
    name,
    from,
    to,
    step: from !== null && to !== null ? stepBetween(from, to) : null,
    isDowngrade: from !== null && to !== null && compareVersions(from, to) > 0,
  }));
}

/** Go also lists versions of which it read only `go.mod`, and builds nothing. */
function installedIn(lock: LockFile | null): Map<string, LockedPackage[]> {
  const packages = lock?.kind === 'read' ? lock.packages : [];
  return Map.groupBy(
    packages.filter(({ hashes }) => !hashes['go.mod'] || hashes.module),
    ({ name }) => name,
  );
}

function isResourced(now: LockedPackage, before: LockedPackage[]): boolean {
  const isAlike = ({ source, hashes }: LockedPackage): boolean =>
    source.kind === now.source.kind &&
    (source.urls.length === 0 ||
      now.source.urls.length === 0 ||
      source.urls.some((url) => now.source.urls.includes(url))) &&
    Object.entries(hashes).every(([key, hash]) => (now.hashes[key] ?? hash) === hash);
  const sameVersion = before.filter(({ version }) => version === now.version);
  return sameVersion.length > 0 && !sameVersion.some(isAlike);
}

/** The packages that a changed lock file adds, removes and changes, by name. */
export async function readLockChanges({ base, tip }: Change, file: DiffedFile): Promise<LockChanges> {
  const { path, oldPath = path } = file;
  const unknown = [path, oldPath].map(nameOf).find((name) => !LOCK_FORMATS.has(name));
  if (unknown) return { kind: 'unreadable', reason: `Assay does not know the format of ${unknown}.` };
  const [old, now] = await Promise.all([
    file.base && readLockFile(base, oldPath),
    file.tip && readLockFile(tip, path),
  ]);
  for (const [lock, which] of [
    [now, 'new'],
    [old, 'old'],
  ] as const) {
    if (lock?.kind !== 'unreadable') continue;
    const text = await (lock === now ? tip.readText(path) : base.readText(oldPath));
    const reason = /^<{7} /m.test(text ?? '') ? 'it has conflict markers' : lock.reason.replace(/\.$/, '');
    return { kind: 'unreadable', reason: `The ${which} version cannot be parsed: ${reason}.` };
  }

  const [before, after] = [installedIn(old), installedIn(now)];
  const names = [...new Set([...before.keys(), ...after.keys()])].sort(byText);
  const versionsOf = (packages: LockedPackage[] = []): string[] => packages.map(({ version }) => version);
  return {
    kind: 'packages',
    changes: names.flatMap((name) =>
      changesOf(name, versionsOf(before.get(name)), versionsOf(after.get(name))),
    ),
    resourced: names.filter((name) =>
      after.get(name)?.some((one) => isResourced(one, before.get(name) ?? [])),
    ),
  };
}

/** Of every lock file in the change that can be read. */
export async function listDependencyChanges(change: Change): Promise<DependencyChange[]> {
  const listed: DependencyChange[][] = [];
  for (const file of change.files) {
    if (file.kind !== 'text' || !LOCK_FORMATS.has(nameOf(file.path))) continue;
    const lock = await readLockChanges(change, file);
    if (lock.kind === 'packages')
      listed.push(lock.changes.map(({ name, from, to }) => ({ path: file.path, name, from, to })));
  }
  return listed.flat();
}
