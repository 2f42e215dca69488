import { remember } from '#contract/remember.ts';
import type { FileEffect } from './effects.ts';
import type { Importance } from './importance.ts';
import type { Dependencies } from './reading-order.ts';

const MOST_IN_CORE = 4;
/** Of the first file's weight: what another needs to join it in the core. */
const CORE_SHARE = 0.6;
/** Of the weight of the core and its followers: what other linked files need for a chapter of their own. */
const SEPARATE_SHARE = 0.25;
const MOST_SEPARATE_CHAPTERS = 2;

/** Every file is in exactly one of these. */
interface CodeGroups {
  /**
   * From the most important group of linked files: its most important file, and those nearly as important.
   * A new file that they build on comes first.
   */
  core: FileEffect[];
  /** Linked to the core by uses of changed symbols, by new names or by moves, however far, or only brought up to date. */
  follows: FileEffect[];
  /** Linked among themselves and not to the core, each with its weightiest file first. */
  separate: FileEffect[][];
  /** Weightiest first. */
  rest: FileEffect[];
}

const pathOf = ({ file }: FileEffect): string => file.path;

/** The files that it uses, takes a new name from, or moved code to. */
function targetsOf({ file, takesUp, movedTo }: FileEffect, dependencies: Dependencies): Set<string> {
  const used = dependencies.get(file.path)?.keys() ?? [];
  return new Set([...used, ...[...takesUp.values()].flat(), ...movedTo]);
}

function linksOf(files: readonly FileEffect[], dependencies: Dependencies): Map<string, string[]> {
  const paths = new Set(files.map(pathOf));
  const links = new Map<string, string[]>();
  for (const effect of files) {
    for (const path of targetsOf(effect, dependencies).intersection(paths)) {
      remember(links, pathOf(effect), () => []).push(path);
      remember(links, path, () => []).push(pathOf(effect));
    }
  }
  return links;
}

/** The sets of files that links join, each in the order of `files`. */
function clustersOf(files: readonly FileEffect[], links: ReadonlyMap<string, string[]>): FileEffect[][] {
  const heads = new Map<string, string>();
  for (const head of files.map(pathOf).filter((path) => links.has(path))) {
    if (heads.has(head)) continue;
    const reached = new Set([head]);
    for (const path of reached) for (const other of links.get(path) ?? []) reached.add(other);
    for (const path of reached) heads.set(path, head);
  }
  return [...Map.groupBy(files, (effect) => heads.get(pathOf(effect)) ?? pathOf(effect)).values()];
}

/** `files` come in reading order, which `follows` and `separate` keep. */
export function groupCode(
  files: readonly FileEffect[],
  dependencies: Dependencies,
  importance: Importance,
): CodeGroups {
  const weights = new Map(files.map((effect) => [effect, importance.ofFile(effect)]));
  const weightOf = (effect: FileEffect): number => weights.get(effect) ?? 0;
  const ranked = files.toSorted((a, b) => weightOf(b) - weightOf(a));
  // Each further file counts for less, so that many slight edits do not outweigh one that matters.
  const [main, ...others] = clustersOf(ranked, linksOf(files, dependencies))
    .map((members) => ({
      members,
      weight: members.reduce((sum, one, rank) => sum + weightOf(one) / 2 ** rank, 0),
    }))
    .sort((a, b) => b.weight - a.weight);
  const lead = main?.members[0];
  if (!main || !lead) return { core: [], follows: [], separate: [], rest: [] };

  const left = new Set(files);
  const take = (wanted: readonly FileEffect[]): FileEffect[] => {
    const isWanted = new Set(wanted);
    return [...left].filter((effect) => isWanted.has(effect) && left.delete(effect));
  };
  // In a change of a few files, what the first one needs is best read along with it.
  const isNeeded = (effect: FileEffect): boolean =>
    main.members.length <= MOST_IN_CORE && dependencies.get(pathOf(lead))?.has(pathOf(effect)) === true;
  const isPeer = (effect: FileEffect): boolean =>
    !effect.onlyAdapts && (weightOf(effect) >= CORE_SHARE * weightOf(lead) || isNeeded(effect));
  // A new file comes first if a commit's subject names it, and the lead file and at least one other use it.
  const isBasis = ({ file: { path, status } }: FileEffect): boolean => {
    if (status !== 'added' || !importance.isNamed(path)) return false;
    const users = main.members.filter((effect) => targetsOf(effect, dependencies).has(path));
    return users.length > 1 && users.includes(lead);
  };
  const first = main.members.find(isBasis) ?? lead;
  const core = [...new Set([first, lead, ...main.members.filter(isPeer)])].slice(0, MOST_IN_CORE);
  take(core);

  const alone = others.flatMap(({ members }) => (members.length === 1 ? members : []));
  const follows = [
    ...take(main.members.filter(({ onlyAdapts, onlyPassesOn }) => !onlyAdapts && !onlyPassesOn)),
    ...take([...main.members, ...alone.filter(({ onlyAdapts }) => onlyAdapts)]),
  ];
  const separate = others
    .filter(({ members, weight }) => members.length > 1 && weight >= SEPARATE_SHARE * main.weight)
    .slice(0, MOST_SEPARATE_CHAPTERS)
    .map(({ members }) => [...take(members.slice(0, 1)), ...take(members)]);
  return { core, follows, separate, rest: ranked.filter((effect) => left.has(effect)) };
}
