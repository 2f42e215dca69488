import type { ImpactSource, ImpactUser, Link } from '#contract/overview.ts';
import { remember } from '#contract/remember.ts';
import { qualifiedName, shownSymbol, type CodeSymbol, type SymbolChange } from '#contract/symbols.ts';
import type { Change } from '../change/index.ts';
import { isTestFile } from '../code/languages/index.ts';
import type { Break } from '../code/symbols/index.ts';
import type { Trace } from './traces.ts';

const USERS_KEPT = 12;
const LINKS: Link[] = ['broken', 'doubtful', 'resolved', 'name-only'];

type Source = Omit<ImpactSource, 'users' | 'userCount' | 'brokenCount' | 'breaks'>;

const idOf = (path: string, name: string | null): string => JSON.stringify([path, name]);
const placeOf = ({ path, line, column }: CodeSymbol): string => `${line}:${column}:${path}`;

function sourceOf(change: SymbolChange): Source {
  const { side, symbol } = shownSymbol(change);
  const { path, line, column, kind } = symbol;
  const name = qualifiedName(symbol);
  const formerName = change.base ? qualifiedName(change.base) : name;
  const renaming = formerName !== name && { formerName };
  return { id: idOf(path, name), name, path, side, line, column, kind, change: change.kind, ...renaming };
}

/** For a break whose cause is not listed as a change: a module, or a member that went with its class. */
function causeOf({ cause }: Break): Source {
  if (cause.kind !== 'module') {
    const kind = cause.kind === 'call' ? 'signature' : cause.now ? 'moved' : 'removed';
    return sourceOf({ id: '', kind, base: cause.was, tip: cause.now });
  }
  const place = { path: cause.was, side: 'base', line: 1, column: 1 } as const;
  return {
    id: idOf(cause.was, ''),
    name: null,
    ...place,
    kind: 'module',
    change: cause.now ? 'moved' : 'removed',
  };
}

/** One for each symbol that holds a use. The top of a file, mostly its imports, counts only where it adds something. */
function distinct(users: readonly ImpactUser[]): ImpactUser[] {
  const ranked = users.toSorted(
    (a, b) =>
      LINKS.indexOf(a.link) - LINKS.indexOf(b.link) ||
      Number(a.isTest) - Number(b.isTest) ||
      Number(a.inDiff) - Number(b.inDiff),
  );
  const named = new Set(ranked.filter(({ name }) => name !== null).map(({ link, path }) => link + path));
  const seen = new Set<string>();
  return ranked
    .filter(({ id }) => !seen.has(id) && seen.add(id))
    .filter(({ name, link, path }) => name !== null || !named.has(link + path));
}

/** Broken users count most, then users that the change does not show, and tests and guesses least. */
function impactScore({ change }: Source, users: readonly ImpactUser[]): number {
  const weight = ({ link, inDiff, isTest }: ImpactUser): number =>
    link === 'name-only' ? 0.01 : isTest ? 0.1 : inDiff ? 1 : 3;
  const isReshaped = change !== 'body' && change !== 'added';
  return users.reduce((sum, user) => sum + weight(user), 0) * (isReshaped ? 2 : 1);
}

export function impactSources(
  { files }: Change,
  traces: readonly Trace[],
  breaks: readonly Break[],
): ImpactSource[] {
  const touched = new Set(files.map(({ path }) => path));
  const found = new Map<string, { source: Source; users: ImpactUser[] }>();
  const usersOf = (source: Source): ImpactUser[] =>
    remember(found, source.id, () => ({ source, users: [] })).users;
  const user = (path: string, line: number, column: number, name: string | null, link: Link): ImpactUser => {
    const facts = { link, inDiff: touched.has(path), isTest: isTestFile(path) };
    return { id: idOf(path, name), name, path, side: 'tip', line, column, ...facts };
  };

  // Each former use of a removed symbol is either gone, or listed as a break.
  for (const { change, uses } of traces.filter(({ change }) => change.tip)) {
    const users = usersOf(sourceOf(change));
    for (const use of uses.toSorted((a, b) => Number(a.kind === 'import') - Number(b.kind === 'import')))
      users.push(user(use.path, use.line, use.column, use.within, use.resolution));
  }
  const byBase = new Map(traces.map(({ change }) => [change.base && placeOf(change.base), change]));
  for (const one of breaks) {
    const change = one.cause.kind === 'module' ? undefined : byBase.get(placeOf(one.cause.was));
    const link = one.doubt || one.resolution === 'name-only' ? 'doubtful' : 'broken';
    usersOf(change ? sourceOf(change) : causeOf(one)).push(
      user(one.path, one.line, 1, one.within || null, link),
    );
  }

  return [...found.values()]
    .map(({ source, users: all }) => {
      const users = distinct(all).filter(({ id }) => id !== source.id);
      const tally = (wanted: Link): number => users.filter(({ link }) => link === wanted).length;
      return {
        source,
        users,
        breaks: all
          .filter(({ link }) => link === 'broken' || link === 'doubtful')
          .map(({ id, path, line }) => ({ userId: id, path, line })),
        broken: tally('broken'),
        doubtful: tally('doubtful'),
        reach: impactScore(source, users),
      };
    })
    .filter(({ users }) => users.length > 0)
    .sort((a, b) => b.broken - a.broken || b.doubtful - a.doubtful || b.reach - a.reach)
    .map(({ source, users, broken, breaks }) => ({
      ...source,
      users: users.slice(0, USERS_KEPT),
      userCount: users.length,
      brokenCount: broken,
      breaks,
    }));
}
