import { remember } from '#contract/remember.ts';
import { sourceAt, type Lock, type LockedPackage } from '../lock.ts';

const ENTRY = /^(\S+)\s+(v[^\s/]+)(\/go\.mod)?\s+(\w+:\S+)$/;

/** A version with a `go.mod` hash and no `module` hash was only consulted: its code is not built. */
export function readGoSum(content: string): Lock {
  const packages = new Map<string, LockedPackage>();
  for (const [index, line] of content.split('\n').entries()) {
    if (line.trim() === '') continue;
    const [, name, version, manifest, hash] = ENTRY.exec(line.trim()) ?? [];
    if (!name || !version || !hash)
      throw new Error(`line ${index + 1} is not a module, a version and a hash`);
    const { hashes } = remember(packages, `${name} ${version}`, () => ({
      name,
      version,
      source: sourceAt('download'),
      hashes: {},
      hasInstallScript: null,
    }));
    const key = manifest ? 'go.mod' : 'module';
    // A second hash must not hide the first.
    hashes[key] = hashes[key] && hashes[key] !== hash ? `${hashes[key]} ${hash}` : hash;
  }
  return { packages: [...packages.values()] };
}
