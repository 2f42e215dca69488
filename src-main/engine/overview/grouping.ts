import { remember } from '#contract/remember.ts';
import type { FileEffect } from './effects.ts';
import type { Dependencies } from './reading-order.ts';

const MOST_IN_CORE = 4;
/** Of the first file's weight: what another needs to join it in the core, or to head a chapter of its own. */
const CORE_SHARE = 0.6;
const MOST_SEPARATE_CHAPTERS = 2;

/** Every file is in exactly one of these. */
interface CodeGroups {
  /** The file that matters most, then those of like weight that are linked to it. */
  core: FileEffect[];
  /** Linked to the core by uses of changed symbols, however far, or only brought up to date. */
  follows: FileEffect[];
  /** Linked among themselves and not to the core, each with its weightiest file first. */
  separate: FileEffect[][];
  /** Weightiest first. */
  rest: FileEffect[];
}

function linksOf(dependencies: Dependencies, paths: ReadonlySet<string>): Map<string, string[]> {
  const links = new Map<string, string[]>();
  for (const [user, used] of dependencies) {
    for (const path of used.keys()) {
      if (!paths.has(user) || !paths.has(path)) continue;
      remember(links, user, () => []).push(path);
      remember(links, path, () => []).push(user);
    }
  }
  return links;
}

/** `files` come in reading order, which `follows` and `separate` keep. */
export function groupCode(
  files: readonly FileEffect[],
  dependencies: Dependencies,
  weigh: (effect: FileEffect) => number,
): CodeGroups {
  const pathOf = ({ file }: FileEffect): string => file.path;
  const weights = new Map(files.map((effect) => [effect, weigh(effect)]));
  const weightOf = (effect: FileEffect): number => weights.get(effect) ?? 0;
  const ranked = files.toSorted((a, b) => weightOf(b) - weightOf(a));
  const [lead] = ranked;
  if (!lead) return { core: [], follows: [], separate: [], rest: [] };

  const links = linksOf(dependencies, new Set(files.map(pathOf)));
  const reachedFrom = (start: FileEffect): Set<string> => {
    const reached = new Set([pathOf(start)]);
    for (const path of reached) for (const other of links.get(path) ?? []) reached.add(other);
    return reached;
  };
  const left = new Set(files);
  const take = (isWanted: (effect: FileEffect) => boolean): FileEffect[] =>
    [...left].filter((effect) => isWanted(effect) && left.delete(effect));
  const takeBehind = (first: FileEffect, isWanted: (effect: FileEffect) => boolean): FileEffect[] => [
    ...take((effect) => effect === first),
    ...take(isWanted),
  ];
  const isWeighty = (effect: FileEffect): boolean =>
    !effect.onlyAdapts && weightOf(effect) >= CORE_SHARE * weightOf(lead);

  const linked = reachedFrom(lead);
  // In a change of a few files, what the first one needs is best read along with it.
  const isNeeded = (effect: FileEffect): boolean =>
    linked.size <= MOST_IN_CORE &&
    !effect.onlyAdapts &&
    dependencies.get(pathOf(lead))?.has(pathOf(effect)) === true;
  const peers = ranked
    .filter(
      (effect) => effect === lead || (linked.has(pathOf(effect)) && (isWeighty(effect) || isNeeded(effect))),
    )
    .slice(0, MOST_IN_CORE);
  const core = peers.filter((effect) => left.delete(effect));
  const follows = [
    ...take((effect) => linked.has(pathOf(effect)) && !effect.onlyAdapts),
    ...take((effect) => effect.onlyAdapts && (linked.has(pathOf(effect)) || !links.has(pathOf(effect)))),
  ];

  const separate: FileEffect[][] = [];
  for (const head of ranked) {
    if (separate.length === MOST_SEPARATE_CHAPTERS || !isWeighty(head)) break;
    if (!left.has(head) || !links.has(pathOf(head))) continue;
    const own = reachedFrom(head);
    separate.push(takeBehind(head, (effect) => own.has(pathOf(effect))));
  }
  return { core, follows, separate, rest: ranked.filter((effect) => left.has(effect)) };
}
