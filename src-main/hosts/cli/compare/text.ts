import type { ChangedFile } from '#contract/change.ts';
import {
  BRANCH_KEYS,
  describeMerge,
  otherBranch,
  type BranchComparison,
  type ComparedFile,
  type ComparedSymbol,
  type Conflict,
  type ConflictLines,
  type SymbolComparison,
  type TouchedBy,
} from '#contract/compare.ts';
import { printableName } from '#contract/printable.ts';
import { count, listSome, shortId } from '#contract/wording.ts';

const MOST_LISTED = 40;
const MOST_NAMED = 6;

function describeEdit({ status, path, oldPath, additions, deletions }: ChangedFile): string {
  const what = oldPath === undefined ? status : `renamed to ${printableName(path)}`;
  return additions === null ? `${what}, binary` : `${what} +${additions} -${deletions}`;
}

function describeLines({ line, count: lines }: ConflictLines): string {
  if (lines === 0) return `before ${line}`;
  return lines === 1 ? `${line}` : `${line}-${line + lines - 1}`;
}

function conflictEntry({ path, message, regions }: Conflict, limit: number): string {
  const places = regions.map(({ a, b }) => `A ${describeLines(a)} with B ${describeLines(b)}`);
  return `${printableName(path)}  ${message}${places.length > 0 ? `\n      ${listSome(places, limit)}` : ''}`;
}

function fileEntry(file: ComparedFile, symbols: readonly ComparedSymbol[], limit: number): string {
  const { a, b, identical } = file;
  const edits =
    a && b && !identical
      ? `A: ${describeEdit(a)}; B: ${describeEdit(b)}`
      : `${describeEdit((a ?? b) as ChangedFile)}${identical ? ', the same in both' : ''}`;
  const groups = [...Map.groupBy(symbols, ({ touchedBy }) => touchedBy)].sort(([one], [other]) =>
    one === 'both' ? -1 : other === 'both' ? 1 : one.localeCompare(other),
  );
  const lines = groups.map(([by, own]) => {
    const names = own.map(
      ({ name, a, b }) => `${name} (${[...new Set([a?.change, b?.change])].filter(Boolean).join(' / ')})`,
    );
    const label = file.touchedBy !== 'both' ? '' : by === 'both' ? 'both: ' : `${by.toUpperCase()}: `;
    return `\n      ${label}${listSome(names, limit)}`;
  });
  return `${printableName(file.path)}  ${edits}${lines.join('')}`;
}

function gapsIn(symbols: SymbolComparison | null): string[] {
  if (!symbols) return ['Symbols were not compared, so one branch may still break the other.'];
  const failed = symbols.skipped.filter(({ kind }) => kind === 'failed');
  const excluded = symbols.skipped.length - failed.length;
  return [
    ...(excluded > 0 ? [`Not parsed, so compared by lines only: ${count(excluded, 'file')}.`] : []),
    ...failed.map(({ path, reason }) => `Could not parse ${printableName(path)}: ${reason}`),
  ];
}

export function formatComparison(
  comparison: BranchComparison,
  symbols: SymbolComparison | null,
  all: boolean,
): string {
  if (comparison.relation === 'same') return describeMerge(comparison);
  const [mostListed, mostNamed] = all ? [Infinity, Infinity] : [MOST_LISTED, MOST_NAMED];
  const section = (title: string, entries: readonly string[]): string[] => {
    const rest =
      entries.length > mostListed ? [`and ${entries.length - mostListed} more (--all lists them)`] : [];
    const lines = [...entries.slice(0, mostListed), ...rest].map((entry) => `\n  ${entry}`);
    return entries.length > 0 ? [`${title} (${entries.length})${lines.join('')}`] : [];
  };
  const symbolsIn = Map.groupBy(symbols?.symbols ?? [], ({ path }) => path);
  const files = (by: TouchedBy): string[] =>
    comparison.files
      .filter(({ touchedBy }) => touchedBy === by)
      .map((file) => fileEntry(file, symbolsIn.get(file.path) ?? [], mostNamed));
  const heads = BRANCH_KEYS.map((key) => {
    const { name, commit, base, commits, files, additions, deletions } = comparison[key];
    const size = `${count(commits.length, 'commit')}, ${count(files, 'file')}, +${additions} -${deletions}`;
    const since = base === comparison.base ? '' : `, since it left the trunk at ${shortId(base)}`;
    return `${key.toUpperCase()}  ${name} (${shortId(commit)})  ${size}${since}`;
  });
  const clashes = (symbols?.clashes ?? []).map(
    ({ usedBy, path, line, title, certain }) =>
      `${printableName(path)}:${line} in ${usedBy.toUpperCase()}, ${certain ? '' : 'perhaps '}broken by ${otherBranch(usedBy).toUpperCase()}: ${title}`,
  );
  const { merge, conflicts } = comparison;
  return [
    [...heads, `Common base ${shortId(comparison.base)}`].join('\n'),
    describeMerge(comparison) + (merge.state === 'unknown' ? ` ${merge.problem.hint}` : ''),
    ...section(
      'Conflicts',
      conflicts.map((conflict) => conflictEntry(conflict, mostNamed)),
    ),
    ...section('Would break once merged', clashes),
    ...section('Touched by both', files('both')),
    ...BRANCH_KEYS.flatMap((key) =>
      section(`Only in ${key.toUpperCase()}, ${comparison[key].name}`, files(key)),
    ),
    gapsIn(symbols).join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
