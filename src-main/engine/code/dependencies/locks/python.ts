import { parse } from 'smol-toml';
import { z } from 'zod';
import { LOCAL, normalisePythonName, sourceAt, type Lock, type PackageSource } from '../lock.ts';

const text = z.string().optional();
const archive = z.object({ url: text, file: text, filename: text, path: text, hash: text });
type Archive = z.infer<typeof archive>;

function hashesByFile(archives: Archive[]): Record<string, string> {
  return Object.fromEntries(
    archives.flatMap(({ url, file, filename, path, hash }) => {
      const name = (file ?? filename ?? url ?? path ?? '').split('/').at(-1);
      return hash ? [[`${name} ${/^\w+(?=:)/.exec(hash)?.[0] ?? ''}`, hash]] : [];
    }),
  );
}

const uvPackage = z.object({
  name: z.string(),
  version: text,
  source: z.object({ registry: text, git: text, url: text }),
  sdist: archive.optional(),
  wheels: z.array(archive).default([]),
});
const uvSchema = z.object({
  version: z.number(),
  package: z.array(uvPackage).default([]),
  manifest: z.object({ overrides: z.array(z.object({ name: z.string() })).optional() }).optional(),
});

function readUvSource(source: z.infer<typeof uvPackage>['source'], archives: Archive[]): PackageSource {
  if (source.git) return sourceAt('git', source.git);
  const addresses = [source.registry, source.url, ...archives.map(({ url }) => url)];
  // A registry may be a folder.
  const remote = addresses.filter((address) => address?.includes('://'));
  return remote.length > 0 ? sourceAt('download', ...remote) : LOCAL;
}

export function readUvLock(content: string): Lock {
  const lock = uvSchema.parse(parse(content));
  return {
    packages: lock.package.map(({ name, version = '', source, sdist, wheels }) => {
      const archives = sdist ? [sdist, ...wheels] : wheels;
      const hashes = hashesByFile(archives);
      return { name, version, source: readUvSource(source, archives), hashes, hasInstallScript: null };
    }),
    replaced: lock.manifest?.overrides?.map(({ name }) => name) ?? [],
  };
}

const poetryPackage = z.object({
  name: z.string(),
  version: z.string(),
  source: z.object({ type: text, url: text }).default({}),
  files: z.array(archive).optional(),
});
const poetrySchema = z.object({
  package: z.array(poetryPackage).default([]),
  // Before format 2, the hashes are kept apart from their packages.
  metadata: z.object({ files: z.record(z.string(), z.array(archive)).optional() }),
});

export function readPoetryLock(content: string): Lock {
  const lock = poetrySchema.parse(parse(content));
  return {
    packages: lock.package.map(({ name, version, source: { type, url }, files }) => ({
      name: normalisePythonName(name),
      version,
      source:
        type === 'directory' || type === 'file' ? LOCAL : sourceAt(type === 'git' ? 'git' : 'download', url),
      hashes: hashesByFile(files ?? lock.metadata.files?.[name] ?? []),
      hasInstallScript: null,
    })),
  };
}
