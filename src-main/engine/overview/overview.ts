import { needsNoReading, type ClassifiedFile, type PackageChange } from '#contract/file-kinds.ts';
import {
  inChapterOrder,
  type Analysis,
  type Chapter,
  type FileRisk,
  type ImpactSource,
  type ReadingPlan,
} from '#contract/overview.ts';
import { shownSymbol } from '#contract/symbols.ts';
import { exclusionOf, type Change, type DiffedFile } from '../change/index.ts';
import { readLockChanges } from '../code/dependencies/index.ts';
import { roleOf } from '../code/kinds/index.ts';
import { findRealBreaks, type RuleContext } from '../code/rules/index.ts';
import { everyHunkOf, withMovedLines } from './chapter-file.ts';
import { writeChapters } from './chapters.ts';
import { effectReader, hasOnlyMoved, plainEffect, type FileEffect } from './effects.ts';
import { impactSources } from './impact.ts';
import { Importance } from './importance.ts';
import { mechanicalChapter, type MechanicalPart } from './mechanical.ts';
import { findAskedFor, isManifest } from './packages.ts';
import { readingOrder } from './reading-order.ts';
import { risksOf, risksOfLock } from './risks.ts';
import { fileDependencies, traceChanges, type Trace } from './traces.ts';

/** What is known of a change. `traces` is null where its code has not been parsed. */
interface Facts {
  effects: FileEffect[];
  mechanical: MechanicalPart[];
  folded: ReadingPlan['folded'];
  risks: FileRisk[];
  traces: Trace[] | null;
}

async function planReading(
  change: Change,
  { effects, mechanical, folded, risks, traces }: Facts,
): Promise<ReadingPlan> {
  const byPath = new Map(effects.map((effect) => [effect.file.path, effect]));
  const dependencies = traces && fileDependencies(traces);
  const steps = readingOrder([...byPath.keys()], dependencies ?? new Map());
  const locked = mechanical.flatMap(({ lock }) => (lock?.kind === 'packages' ? lock.changes : []));
  const askedFor = new Map<string, PackageChange[]>();
  for (const { file } of effects.filter(({ file }) => isManifest(file.path)))
    askedFor.set(file.path, await findAskedFor(change, file, locked));

  const importance = new Importance(change, traces ?? [], risks);
  const chapters = [
    ...writeChapters({ steps, effects: byPath, dependencies, importance, askedFor }),
    mechanicalChapter(mechanical),
  ].filter((chapter) => chapter !== null);
  return { chapters, order: inChapterOrder(steps, chapters), folded, risks };
}

/** A submodule's new commit is one line, but it can bring in any amount of code. */
const whyUnread = (change: Change, file: DiffedFile): ReturnType<typeof exclusionOf> | null =>
  file.kind === 'submodule' ? null : exclusionOf(change, file);

export async function sketchChange(change: Change): Promise<ReadingPlan> {
  const facts: Facts = { effects: [], mechanical: [], folded: [], risks: [], traces: null };
  for (const file of change.files) {
    const [{ path }, reason] = [file, await whyUnread(change, file)];
    if (reason === null) {
      facts.effects.push(plainEffect(file));
      continue;
    }
    const kind =
      reason === 'lock file' ? 'lock' : file.kind === 'text' && !file.tooLarge ? 'generated' : 'binary';
    const classified: ClassifiedFile = { path, kind, moved: [], realHunks: [], realLines: [] };
    facts.folded.push({ path, reason });
    facts.mechanical.push({ file, hunks: everyHunkOf(file), classified });
  }
  return planReading(change, { ...facts, risks: risksOf(facts.effects, [], []) });
}

/** Breaks stay first. Then come the symbols of the first chapter, and last those that only moved. */
function inOrderOfInterest(sources: readonly ImpactSource[], chapters: readonly Chapter[]): ImpactSource[] {
  const first = chapters[0]?.files.map(({ path }) => path) ?? [];
  const rank = ({ breaks, onlyMoved, path }: ImpactSource): number => {
    if (breaks.length > 0) return -1;
    return first.includes(path) && !onlyMoved
      ? first.indexOf(path)
      : first.length + Number(onlyMoved ?? false);
  };
  return sources.toSorted((a, b) => rank(a) - rank(b));
}

/** `classified` has every changed file. */
export async function analyseChange(
  context: RuleContext,
  classified: readonly ClassifiedFile[],
): Promise<Analysis> {
  const { change, symbols, signal } = context;
  const kinds = new Map(classified.map((file) => [file.path, file]));
  const structure = await symbols.diff();
  const parsed = structure.files.filter(({ path }) => kinds.get(path)?.kind !== 'generated');
  const changes = parsed.flatMap((file) => file.changes);
  const { traces, untraced } = await traceChanges(context, changes);
  const impact = impactSources(change, traces, await findRealBreaks(context));
  const readEffect = effectReader({
    change,
    traces,
    structures: new Map(parsed.map((file) => [file.path, file])),
  });

  const facts: Facts = { effects: [], mechanical: [], folded: [], risks: [], traces };
  for (const file of change.files) {
    signal?.throwIfAborted();
    const own = kinds.get(file.path) as ClassifiedFile;
    const isCode = ['code', 'test'].includes(roleOf(file.path));
    const effect = needsNoReading(own.kind) ? null : isCode ? await readEffect(file, own) : plainEffect(file);
    const toRead = new Set(effect?.hunks);
    const hunks = everyHunkOf(file).filter((index) => !toRead.has(index));
    const lock = own.kind === 'lock' ? await readLockChanges(change, file) : undefined;
    if (effect) facts.effects.push(effect);
    else facts.folded.push({ path: file.path, reason: (await whyUnread(change, file)) ?? own.kind });
    if (!effect || hunks.length > 0) facts.mechanical.push({ file, hunks, classified: own, lock });
  }

  const moves = traces.filter((trace) => hasOnlyMoved(trace.change, kinds.get(trace.path)));
  const risks = [
    ...risksOf(facts.effects, traces, impact),
    ...facts.mechanical
      .map(({ file, lock }) => ({ path: file.path, reasons: risksOfLock(lock) }))
      .filter(({ reasons }) => reasons.length > 0),
  ];
  const plan = await planReading(change, { ...facts, risks });
  const placeOf = ({ path, line }: { path: string; line: number }): string => `${line} ${path}`;
  const movedPlaces = new Set(moves.map((trace) => placeOf(shownSymbol(trace.change).symbol)));
  const marked = impact.map((source): ImpactSource =>
    movedPlaces.has(placeOf(source)) ? { ...source, onlyMoved: true } : source,
  );
  const byKind = Map.groupBy(changes, ({ kind }) => kind);
  return {
    ...plan,
    chapters: withMovedLines(plan.chapters, change.files, kinds),
    symbolCounts: Object.fromEntries(byKind.entries().map(([kind, { length }]) => [kind, length])),
    impact: inOrderOfInterest(marked, plan.chapters),
    untraced,
    unparsed: [...structure.skipped, ...symbols.unreadOutside].filter(({ kind }) => kind === 'failed'),
  };
}
