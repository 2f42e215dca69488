import { parse } from 'smol-toml';
import { z } from 'zod';
import { LOCAL, sourceAt, type Lock } from '../lock.ts';

const text = z.string().optional();
const schema = z.object({
  package: z
    .array(z.object({ name: z.string(), version: z.string(), source: text, checksum: text }))
    .default([]),
  // Format 1 keeps the checksums here.
  metadata: z.record(z.string(), z.string()).default({}),
});

export function readCargoLock(content: string): Lock {
  const lock = schema.parse(parse(content));
  return {
    packages: lock.package.map(({ name, version, source, checksum }) => {
      const sha256 = checksum ?? lock.metadata[`checksum ${name} ${version} (${source})`];
      const kind = source?.startsWith('git+') ? 'git' : 'download';
      return {
        name,
        version,
        source: source ? sourceAt(kind, source.replace(/^\w+\+/, '')) : LOCAL,
        hashes: { ...(sha256 && { sha256 }) },
        hasInstallScript: null,
      };
    }),
  };
}
