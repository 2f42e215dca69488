import { posix } from 'node:path';
import picomatch from 'picomatch';
import type { Change, Snapshot } from '../../change/index.ts';
import { folderOf, foldersAbove, joinPath, nameOf } from '../languages/index.ts';
import type { Ecosystem, Lock } from './lock.ts';
import { readManifest, type Dependency, type Manifest } from './manifests.ts';
import { maySatisfy } from './ranges.ts';
import { LOCK_FORMATS, readLockFile } from './read-lock.ts';

/** One way in which a lock file does not match a manifest. */
export interface Mismatch {
  name: string;
  /** `missing` from the lock file, locked at another `version`, or `removed` from the manifest alone. */
  kind: 'missing' | 'version' | 'removed';
  wanted: string;
  locked: string;
}

export interface StaleLock {
  manifest: string;
  lock: string;
  mismatches: Mismatch[];
}

/** A link within a workspace, or a package under another name. */
const NOT_BY_NAME = /^(workspace|link|file|portal|npm|jsr|patch):|^[.~]?\.?\//;

/** A lock file covers the manifest beside it, and those of its workspace. */
function covers(lock: Lock, folder: string, manifest: Manifest, root: Manifest | null): boolean {
  if (folder === '') return true;
  if (root?.workspaces?.length) {
    const patterns = root.workspaces.map((one) => one.replace(/^(!?)\.\/|\/$/g, '$1'));
    const ignore = patterns.filter((one) => one.startsWith('!')).map((one) => one.slice(1));
    return picomatch(
      patterns.filter((one) => !one.startsWith('!')),
      { ignore },
    )(folder);
  }
  if (lock.requested) return lock.requested.has(folder);
  return lock.packages.some(({ name, source }) => source.kind === 'local' && name === manifest.name);
}

async function compareDependency(
  { name, range, mayBeUnlocked }: Dependency,
  versions: string[],
  ecosystem: Ecosystem,
): Promise<Mismatch | null> {
  if (versions.length === 0)
    return mayBeUnlocked ? null : { name, kind: 'missing', wanted: range, locked: '' };
  for (const version of versions)
    if (mayBeUnlocked || !range || (await maySatisfy(version, range, ecosystem))) return null;
  return { name, kind: 'version', wanted: range, locked: [...new Set(versions)].slice(-3).join(', ') };
}

/** The packages that the repository has itself, which some lock files do not list. */
async function readOwnNames(snapshot: Snapshot, manifestName: string): Promise<(string | undefined)[]> {
  const paths = [...(await snapshot.list()).keys()].filter((path) => nameOf(path) === manifestName);
  return Promise.all(paths.map(async (path) => (await readManifest(snapshot, path))?.name));
}

/** Empty where either file cannot be read, or the lock file does not cover the manifest. */
async function findMismatches(
  snapshot: Snapshot,
  manifestPath: string,
  lockPath: string,
): Promise<Mismatch[]> {
  const ecosystem = LOCK_FORMATS.get(nameOf(lockPath))?.ecosystem;
  const manifest = await readManifest(snapshot, manifestPath);
  const lock = manifest && (await readLockFile(snapshot, lockPath));
  if (!ecosystem || !manifest || lock?.kind !== 'read') return [];
  const root = await readManifest(snapshot, joinPath(folderOf(lockPath), nameOf(manifestPath)));
  const folder = posix.relative(`/${folderOf(lockPath)}`, `/${folderOf(manifestPath)}`);
  if (!covers(lock, folder, manifest, root)) return [];

  const exempt = new Set([manifest.name, ...(lock.replaced ?? []), ...(root?.overridden ?? [])]);
  const byName = Map.groupBy(lock.packages, ({ name }) => name);
  const requested = lock.requested?.get(folder) ?? {};
  const mismatches: Mismatch[] = [];
  for (const dependency of manifest.dependencies) {
    const { name, range } = dependency;
    if (exempt.has(name) || NOT_BY_NAME.test(range)) continue;
    const versions = byName.get(name)?.map(({ version }) => version) ?? [];
    // A git dependency may be locked under the name in its own manifest.
    if (versions.length === 0 && /[:/]/.test(range) && requested[name] === range) continue;
    const mismatch = await compareDependency(dependency, versions, ecosystem);
    if (mismatch) mismatches.push(mismatch);
    // pnpm refuses to install unless the ranges are the same, letter for letter.
    else if (
      nameOf(lockPath) === 'pnpm-lock.yaml' &&
      range &&
      !dependency.mayBeUnlocked &&
      requested[name] !== range
    )
      mismatches.push({
        name,
        kind: requested[name] ? 'version' : 'missing',
        wanted: range,
        locked: requested[name] ?? '',
      });
  }
  const declared = new Set(manifest.dependencies.map(({ name }) => name));
  for (const [name, locked] of Object.entries(requested))
    if (!declared.has(name)) mismatches.push({ name, kind: 'removed', wanted: '', locked });
  const ownNames = mismatches.length > 0 ? await readOwnNames(snapshot, nameOf(manifestPath)) : [];
  return mismatches.filter(({ name }) => !ownNames.includes(name));
}

/** Each changed manifest with its nearest lock files, and each changed lock file with the manifest beside it. */
async function listPairs({ files, tip }: Change): Promise<[manifest: string, lock: string][]> {
  const entries = await tip.list();
  const pairs = new Map<string, [string, string]>();
  for (const { path } of files) {
    const beside = LOCK_FORMATS.get(nameOf(path))?.manifest;
    const manifest = beside ? joinPath(folderOf(path), beside) : path;
    const names = [...LOCK_FORMATS]
      .filter(([, format]) => format.manifest === nameOf(manifest))
      .map(([name]) => name);
    const locks = beside
      ? [path]
      : (names.length > 0 ? foldersAbove(path) : [])
          .map((folder) => names.map((name) => joinPath(folder, name)).filter((lock) => entries.has(lock)))
          .find((found) => found.length > 0);
    // Of two package managers' lock files, the one that the change leaves alone is a leftover.
    const edited = (locks ?? []).filter((lock) => files.some((file) => file.path === lock));
    for (const lock of edited.length > 0 ? edited : (locks ?? []))
      pairs.set(`${manifest}\0${lock}`, [manifest, lock]);
  }
  return [...pairs.values()];
}

/** The manifests that the change leaves at odds with their lock files, over packages on which the two agreed before. */
export async function findStaleLocks(change: Change): Promise<StaleLock[]> {
  const oldPathOf = (path: string): string =>
    change.files.find((file) => file.path === path)?.oldPath ?? path;
  const stale: StaleLock[] = [];
  for (const [manifest, lock] of await listPairs(change)) {
    const now = await findMismatches(change.tip, manifest, lock);
    const before =
      now.length > 0 ? await findMismatches(change.base, oldPathOf(manifest), oldPathOf(lock)) : [];
    const mismatches = now.filter(({ name }) => !before.some((old) => old.name === name));
    if (mismatches.length > 0) stale.push({ manifest, lock, mismatches });
  }
  return stale;
}
