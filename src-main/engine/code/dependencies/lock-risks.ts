import type { Change, DiffedFile, Snapshot } from '../../change/index.ts';
import { nameOf } from '../languages/index.ts';
import type { Ecosystem, LockedPackage } from './lock.ts';
import { LOCK_FORMATS, readLockFile } from './read-lock.ts';

/** Something that a change does to a lock file, and that an ordinary update does not. */
export interface LockRisk {
  kind: 'new-host' | 'git-source' | 'other-archive' | 'new-hash' | 'install-script';
  package: LockedPackage;
  /** The host, the repository, the archive or the hash. An address is without its credentials. */
  detail: string;
  /** The base had a package of this name. */
  isKnown: boolean;
}

/** Stands for the registry that a lock file does not name. */
const UNNAMED_HOST = '';
const MANY_PACKAGES = 20;

const withoutCredentials = (url: string): string => url.replace(/^([^/]*\/\/)[^/]*@/, '$1');

/** With the protocol where that is not HTTPS. Cargo names a registry by its index, which shares a host with others. */
function hostOf(url: string, ecosystem: Ecosystem): string {
  const parsed = URL.parse(url.replace(/^git@([^:/]+):/, 'https://$1/'));
  if (!parsed?.host) return withoutCredentials(url);
  const protocol = parsed.protocol === 'https:' ? '' : `${parsed.protocol}//`;
  return protocol + parsed.host + (ecosystem === 'cargo' ? parsed.pathname : '');
}

/** The same for every protocol and commit of one repository. */
function repositoryOf(url: string): string {
  return withoutCredentials(url)
    .replace(/^(github|gitlab):/, '$1.com/')
    .replace(/^bitbucket:/, 'bitbucket.org/')
    .replace(/^[\w+]+:\/\/|^git@|[?#].*/g, '')
    .replace(/^(?:codeload|api)\.(github\.com)(?:\/repos)?(\/[^/]+\/[^/]+).*/, '$1$2')
    .replace(/:(?!\d)/, '/')
    .replace(/(\.git)?\/?$/, '')
    .toLowerCase();
}

function hostsOf({ source }: LockedPackage, ecosystem: Ecosystem): string[] {
  if (source.kind !== 'download') return [];
  return source.urls.length === 0
    ? [UNNAMED_HOST]
    : [...new Set(source.urls.map((url) => hostOf(url, ecosystem)))];
}

function repositoriesOf({ source }: LockedPackage): string[] {
  return source.kind === 'git' ? source.urls.map(repositoryOf) : [];
}

/** An npm registry keeps a package's archives under its name. */
function findOtherArchive({ name, source }: LockedPackage): string | undefined {
  const url = source.urls.find((one) => {
    const [, folder] = /^(.*)\/-\/.*\.tgz$/.exec(URL.parse(one)?.pathname ?? '') ?? [];
    return folder !== undefined && !folder.replace(/%2f/gi, '/').replaceAll('%40', '@').endsWith(`/${name}`);
  });
  return url && withoutCredentials(url).replace(/[?#].*/, '');
}

function findNewHash(now: LockedPackage, before: LockedPackage[]): string | undefined {
  const sameVersion = before.filter(
    ({ version, source }) => version === now.version && source.kind === 'download',
  );
  return Object.entries(now.hashes).find(([key, hash]) => {
    const earlier = sameVersion.flatMap(({ hashes }) => hashes[key] ?? []);
    return earlier.length > 0 && !earlier.includes(hash);
  })?.[1];
}

async function readPackages(snapshot: Snapshot, paths: string[]): Promise<LockedPackage[]> {
  const locks = await Promise.all(paths.map((path) => readLockFile(snapshot, path)));
  return locks.flatMap((lock) => (lock?.kind === 'read' ? lock.packages : []));
}

/** The hosts that most packages use, and any that many do: npm leaves the host out of some entries and not others. */
function findUsualHosts(packages: LockedPackage[], ecosystem: Ecosystem): string[] {
  const hosts = packages.map((one) => hostsOf(one, ecosystem)).filter((some) => some.length > 0);
  const groups = [...Map.groupBy(hosts, (some) => some.join(' ')).values()];
  return groups
    .toSorted((a, b) => b.length - a.length)
    .filter((group, rank) => rank === 0 || group.length >= MANY_PACKAGES)
    .flatMap(([some = []]) => some);
}

export interface LockComparison {
  risks: LockRisk[];
  /** The base locks nothing of this kind, so the hosts that most packages use were taken on trust. */
  isFirst: boolean;
}

/**
 * Compares a changed lock file with its base or, if it is new, with the base's other lock files of its ecosystem.
 * Null where the tip's cannot be read, or is not a lock file in a known format.
 */
export async function compareLockFile(
  { base, tip }: Change,
  file: DiffedFile,
): Promise<LockComparison | null> {
  const ecosystem = LOCK_FORMATS.get(nameOf(file.path))?.ecosystem;
  const now = await readLockFile(tip, file.path);
  if (!ecosystem || now?.kind !== 'read') return null;

  const own = await readPackages(base, [file.oldPath ?? file.path]);
  const isOwnEnough = own.some(({ source }) => source.kind === 'download');
  const others = isOwnEnough
    ? []
    : [...(await base.list()).keys()].filter(
        (path) => LOCK_FORMATS.get(nameOf(path))?.ecosystem === ecosystem,
      );
  const before = isOwnEnough ? own : await readPackages(base, others);
  const knownHosts = before.flatMap((one) => hostsOf(one, ecosystem));
  // Each package manager has its own way to name the usual registry.
  const isFirst =
    !isOwnEnough && (knownHosts.length === 0 || !others.some((path) => nameOf(path) === nameOf(file.path)));
  const hosts = new Set([
    UNNAMED_HOST,
    ...knownHosts,
    ...(isFirst ? findUsualHosts(now.packages, ecosystem) : []),
  ]);
  const repositories = new Set(before.flatMap(repositoriesOf));
  const byName = Map.groupBy(before, ({ name }) => name);
  const scriptsWereListed = own.some(({ hasInstallScript }) => hasInstallScript !== null);

  const risks: LockRisk[] = [];
  for (const one of now.packages) {
    const earlier = byName.get(one.name) ?? [];
    const add = (kind: LockRisk['kind'], detail: string | undefined): void => {
      if (detail !== undefined) risks.push({ kind, package: one, detail, isKnown: earlier.length > 0 });
    };
    const newHost = hostsOf(one, ecosystem).find((host) => !hosts.has(host));
    add('new-host', newHost);
    add(
      'git-source',
      repositoriesOf(one).find((repository) => !repositories.has(repository)),
    );
    if (one.source.kind === 'download' && newHost === undefined) {
      const archive = ecosystem === 'npm' ? findOtherArchive(one) : undefined;
      if (archive && !earlier.some((old) => findOtherArchive(old) === archive)) add('other-archive', archive);
      else add('new-hash', findNewHash(one, earlier));
    }
    if (one.hasInstallScript && scriptsWereListed && !earlier.some((old) => old.hasInstallScript))
      add('install-script', '');
  }
  return { risks, isFirst };
}
