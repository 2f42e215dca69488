import { LOCAL, sourceAt, type Lock, type LockedPackage } from '../lock.ts';

const REMOTE = /^ {2}remote: (.+)/gm;
const GEM = /^ {4}(\S+) \(([^)-]+)(?:-[^)]+)?\)/gm;
const CHECKSUM = /^ {2}(\S+) \(([^)-]+)(-[^)]+)?\) (\w+)=(\w+)/gm;

/** A gem that is locked for several platforms is one package, with a hash for each. */
export function readBundlerLock(content: string): Lock {
  const packages = new Map<string, LockedPackage>();
  const checksums: RegExpExecArray[] = [];
  for (const section of content.split(/^(?=\S)/m).filter((part) => part.trim() !== '')) {
    const heading = section.split('\n', 1)[0]?.trim() ?? '';
    if (!/^[A-Z ]+$/.test(heading)) throw new Error('a line that is not indented is not a section’s name');
    if (heading === 'CHECKSUMS') checksums.push(...section.matchAll(CHECKSUM));
    const remotes = [...section.matchAll(REMOTE)].map(([, url]) => url);
    const source = heading === 'PATH' ? LOCAL : sourceAt(heading === 'GIT' ? 'git' : 'download', ...remotes);
    for (const [, name = '', version = ''] of section.matchAll(GEM)) {
      const key = `${name} ${version} ${remotes.join(' ')}`;
      packages.set(key, { name, version, source, hashes: {}, hasInstallScript: null });
    }
  }
  const byVersion = Map.groupBy(packages.values(), ({ name, version }) => `${name} ${version}`);
  for (const [, name, version, platform = '', algorithm, hash = ''] of checksums)
    for (const { hashes } of byVersion.get(`${name} ${version}`) ?? []) hashes[algorithm + platform] = hash;
  return { packages: [...packages.values()] };
}
