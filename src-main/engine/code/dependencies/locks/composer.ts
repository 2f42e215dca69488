import { z } from 'zod';
import { LOCAL, sourceAt, type Lock, type LockedPackage } from '../lock.ts';

const text = z.string().nullish();
const place = z.object({ type: text, url: text, reference: text, shasum: text }).nullish();
const names = z.record(z.string(), z.unknown()).default({});
const entry = z.object({
  name: z.string(),
  version: z.string(),
  type: text,
  source: place,
  dist: place,
  'notification-url': text,
  replace: names,
  provide: names,
});
const schema = z.object({ packages: z.array(entry), 'packages-dev': z.array(entry).nullish() });

function readPackage({ name, version, type, source, dist, ...rest }: z.infer<typeof entry>): LockedPackage {
  // Nearly every package names a git repository. One from a registry also names where to report the download.
  const isFromGit = source?.type === 'git' && !rest['notification-url'];
  // A branch moves while its version stays the same.
  const commit = !/^dev-|-dev$/.test(version) && (dist?.reference ?? source?.reference);
  return {
    name: name.toLowerCase(),
    version,
    source: dist?.type === 'path' ? LOCAL : sourceAt(isFromGit ? 'git' : 'download', source?.url, dist?.url),
    hashes: commit ? { commit, ...(dist?.shasum && { sha1: dist.shasum }) } : {},
    hasInstallScript: type === 'composer-plugin',
  };
}

export function readComposerLock(content: string): Lock {
  const lock = schema.parse(JSON.parse(content));
  const entries = [...lock.packages, ...(lock['packages-dev'] ?? [])];
  return {
    packages: entries.map(readPackage),
    replaced: entries.flatMap(({ replace, provide }) => Object.keys({ ...replace, ...provide })),
  };
}
