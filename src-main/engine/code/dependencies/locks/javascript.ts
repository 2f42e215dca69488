import { z } from 'zod';
import { LOCAL, sourceAt, type Lock, type LockedPackage, type PackageSource } from '../lock.ts';

const GIT_ADDRESS =
  /^(git(\+\w+)?:|ssh:|git@|(github|gitlab|bitbucket):)|\.git(#|$)|#commit=|^https:\/\/codeload\.github\.com\//;

/** A path or a plain version has no protocol. */
function readSource(address: string | undefined): PackageSource {
  if (!address || /^(npm:|\d)/.test(address)) return sourceAt('download');
  if (GIT_ADDRESS.test(address)) return sourceAt('git', address);
  // An archive in the repository is binary, so nobody reviews it.
  if (/^file:.*\.(tgz|tar(\.gz)?)$/.test(address)) return sourceAt('download', address);
  const isLocal = /^(file|link|portal|workspace|patch):/.test(address) || !/:|^\/\//.test(address);
  return isLocal ? LOCAL : sourceAt('download', address);
}

/** `sha512-… sha1-…`, by algorithm. */
function readIntegrity(integrity = ''): Record<string, string> {
  return Object.fromEntries([...integrity.matchAll(/(\w+)-\S+/g)].map(([hash, kind]) => [kind, hash]));
}

/** `@scope/name@rest`. */
function splitName(text: string): [name: string, rest: string] {
  const at = text.indexOf('@', 1);
  return at === -1 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}

const text = z.string().optional();

type Section = 'dependencies' | 'devDependencies' | 'optionalDependencies';

function sectionsOf<Schema>(schema: Schema): Record<Section, Schema> {
  return { dependencies: schema, devDependencies: schema, optionalDependencies: schema };
}

function requestsOf<Range>(entry: Partial<Record<Section, Record<string, Range>>>): Record<string, Range> {
  return { ...entry.devDependencies, ...entry.dependencies, ...entry.optionalDependencies };
}

const npmEntry = z.object({
  name: text,
  version: text,
  // npm 6 wrote `false` for a bundled package.
  resolved: z.union([z.string(), z.literal(false).transform(() => undefined)]).optional(),
  integrity: text,
});
const nestedEntry = npmEntry.extend({
  get dependencies(): z.ZodOptional<z.ZodRecord<z.ZodString, typeof nestedEntry>> {
    return z.record(z.string(), nestedEntry).optional();
  },
});
const flatEntry = npmEntry.extend({
  ...sectionsOf(z.record(z.string(), z.string()).optional()),
  link: z.boolean().optional(),
  hasInstallScript: z.boolean().optional(),
});
const npmSchema = z.object({
  packages: z.record(z.string(), flatEntry).optional(),
  dependencies: z.record(z.string(), nestedEntry).optional(),
});

/** Format 1, which keeps an alias, a git address or a path in `version`. */
function readNested(dependencies: z.infer<typeof nestedEntry>['dependencies'] = {}): LockedPackage[] {
  return Object.entries(dependencies).flatMap(([key, entry]) => {
    const { version: written = '', resolved, integrity } = entry;
    const [name, version] = written.startsWith('npm:') ? splitName(written.slice(4)) : [key, written];
    const source = readSource(resolved ?? version);
    const own = { name, version, source, hashes: readIntegrity(integrity), hasInstallScript: null };
    return [own, ...readNested(entry.dependencies)];
  });
}

export function readNpmLock(content: string): Lock {
  const { packages, dependencies } = npmSchema.parse(JSON.parse(content));
  if (!packages) return { packages: readNested(dependencies) };
  const lock: Required<Lock> = { packages: [], requested: new Map(), replaced: [] };
  for (const [path, entry] of Object.entries(packages)) {
    const installedAs = /^(?:.*\/)?node_modules\/(.+)$/.exec(path)?.[1];
    if (installedAs === undefined) lock.requested.set(path, requestsOf(entry));
    else {
      lock.packages.push({
        name: entry.name ?? installedAs,
        version: entry.version ?? '',
        source: entry.link ? LOCAL : readSource(entry.resolved),
        hashes: readIntegrity(entry.integrity),
        hasInstallScript: entry.hasInstallScript ?? false,
      });
    }
  }
  return lock;
}

const pnpmRange = z.union([z.string(), z.object({ specifier: z.string() })]);
const pnpmImporter = z.object({
  ...sectionsOf(z.record(z.string(), pnpmRange).optional()),
  specifiers: z.record(z.string(), z.string()).optional(),
});
const pnpmEntry = z.object({
  name: text,
  version: text,
  requiresBuild: text,
  resolution: z.object({ integrity: text, tarball: text, repo: text, directory: text }),
});
const pnpmSchema = pnpmImporter.extend({
  lockfileVersion: z.string(),
  importers: z.record(z.string(), pnpmImporter).optional(),
  overrides: z.record(z.string(), z.string()).optional(),
  packages: z.record(z.string(), pnpmEntry).optional(),
});

/** Keys are `/name/1.0.0_peers` in format 5, `/name@1.0.0(peers)` in format 6, and `name@1.0.0` from 9. */
function readPnpmPackage(key: string, entry: z.infer<typeof pnpmEntry>, format: number): LockedPackage {
  const pattern = format < 6 ? /^\/?((?:@[^/]+\/)?[^/]+)\/([^_]*)/ : /^\/?(.[^@]*)@([^(]*)/;
  const [, name = key, version = ''] = pattern.exec(key) ?? [];
  const { integrity, tarball, repo, directory } = entry.resolution;
  return {
    name: entry.name ?? name,
    version: entry.version ?? version,
    source: repo ? sourceAt('git', repo) : directory ? LOCAL : readSource(tarball),
    hashes: readIntegrity(integrity),
    hasInstallScript: format < 9 ? entry.requiresBuild === 'true' : null,
  };
}

/** Yarn's parser reads YAML too, every value as a string, and is several times as quick as `yaml` on a long file. */
async function parseLockYaml(content: string): Promise<Record<string, unknown>> {
  return (await import('@yarnpkg/parsers')).parseSyml(content);
}

export async function readPnpmLock(content: string): Promise<Lock> {
  const lock: Required<Lock> = { packages: [], requested: new Map(), replaced: [] };
  // Where there are two documents, the first locks pnpm itself.
  for (const document of content.split(/^---\r?$/m).filter((part) => part.trim() !== '')) {
    const parsed = pnpmSchema.parse(await parseLockYaml(document));
    for (const [key, entry] of Object.entries(parsed.packages ?? {}))
      lock.packages.push(readPnpmPackage(key, entry, Number.parseFloat(parsed.lockfileVersion)));
    for (const [folder, importer] of Object.entries(parsed.importers ?? { '.': parsed })) {
      const ranges = Object.entries(importer.specifiers ?? requestsOf(importer)).map(
        ([name, range]) => [name, typeof range === 'string' ? range : range.specifier] as const,
      );
      lock.requested.set(folder === '.' ? '' : folder, Object.fromEntries(ranges));
    }
    lock.replaced.push(...Object.keys(parsed.overrides ?? {}).map((key) => splitName(key)[0]));
  }
  return lock;
}

const yarnSchema = z.record(
  z.string(),
  z.object({
    version: z.string(),
    resolved: text,
    integrity: text,
    resolution: text,
    checksum: text,
    cacheKey: text,
  }),
);
type YarnEntry = z.infer<typeof yarnSchema>[string];

function readClassicPackage(key: string, { version, resolved, integrity }: YarnEntry): LockedPackage {
  const [alias, range] = splitName(key.split(', ')[0] ?? '');
  const source = readSource(resolved ?? range);
  const fragment = source.kind === 'download' && /#([0-9a-f]{40})$/.exec(resolved ?? '')?.[1];
  return {
    name: range.startsWith('npm:') ? splitName(range.slice(4))[0] : alias,
    version,
    source,
    hashes: { ...readIntegrity(integrity), ...(fragment && { fragment }) },
    hasInstallScript: null,
  };
}

/** A checksum is of Yarn's own archive, which differs between cache formats. */
function readModernPackage({ version, resolution = '', checksum }: YarnEntry, cacheKey = ''): LockedPackage {
  const [name, reference] = splitName(resolution);
  const archive = new URLSearchParams(reference.split('::')[1]).get('__archiveUrl');
  const [hash, format = cacheKey] = checksum?.split('/').reverse() ?? [];
  const source = readSource(archive ?? reference);
  return { name, version, source, hashes: hash ? { [format]: hash } : {}, hasInstallScript: null };
}

export async function readYarnLock(content: string): Promise<Lock> {
  const { __metadata: metadata, ...entries } = yarnSchema.parse(await parseLockYaml(content));
  return {
    packages: Object.entries(entries).map(([key, entry]) =>
      metadata ? readModernPackage(entry, metadata.cacheKey) : readClassicPackage(key, entry),
    ),
  };
}
