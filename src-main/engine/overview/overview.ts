import type { Analysis, ReadingPlan } from '#contract/overview.ts';
import { exclusionOf, type Change, type DiffedFile } from '../change/index.ts';
import { findRealBreaks, type RuleContext } from '../code/rules/index.ts';
import { impactSources } from './impact.ts';
import { readingOrder } from './reading-order.ts';
import { risksOf } from './risks.ts';
import { fileDependencies, traceChanges } from './traces.ts';

async function foldAway(change: Change): Promise<{ read: DiffedFile[]; folded: ReadingPlan['folded'] }> {
  const read: DiffedFile[] = [];
  const folded: ReadingPlan['folded'] = [];
  for (const file of change.files) {
    // A submodule's new commit is one line, but it can bring in any amount of code.
    const reason = file.kind === 'submodule' ? null : await exclusionOf(change, file);
    if (reason === null) read.push(file);
    else folded.push({ path: file.path, reason });
  }
  return { read, folded };
}

const pathsOf = (files: readonly { path: string }[]): string[] => files.map(({ path }) => path);

export async function sketchChange(change: Change): Promise<ReadingPlan> {
  const { read, folded } = await foldAway(change);
  return { order: readingOrder(pathsOf(read), new Map()), folded, risks: risksOf(read, [], []) };
}

export async function analyseChange(context: RuleContext): Promise<Analysis> {
  const { change, symbols } = context;
  const { read, folded } = await foldAway(change);
  const isRead = new Set(pathsOf(read));
  const structure = await symbols.diff();
  const changes = structure.files.filter(({ path }) => isRead.has(path)).flatMap((file) => file.changes);
  const { traces, untraced } = await traceChanges(context, changes);
  const impact = impactSources(change, traces, await findRealBreaks(context));
  const byKind = Map.groupBy(changes, ({ kind }) => kind);
  return {
    order: readingOrder(pathsOf(read), fileDependencies(traces)),
    folded,
    risks: risksOf(read, traces, impact),
    symbolCounts: Object.fromEntries(byKind.entries().map(([kind, { length }]) => [kind, length])),
    impact,
    untraced,
    unparsed: [...structure.skipped, ...symbols.unreadOutside].filter(({ kind }) => kind === 'failed'),
  };
}
