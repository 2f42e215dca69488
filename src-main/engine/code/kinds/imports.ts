import type { Side } from '#contract/change.ts';
import type { Comparison } from '../symbols/changes/comparison.ts';
import { SIDES } from './edits.ts';
import { filesImported, meansTheSame } from './meanings.ts';
import { mentions, type ComparedFile, type FileMove } from './moves.ts';
import type { Binding, Unit } from './syntax/unit.ts';

const otherSide = (side: Side): Side => (side === 'base' ? 'tip' : 'base');

const bindingsOn = (file: ComparedFile, side: Side): Binding[] =>
  file[side]?.units.flatMap(({ bindings }) => bindings) ?? [];

/** For a name that is imported on this side alone: whether a moved definition needs it, or is what it names. */
async function followsMove(
  comparison: Comparison,
  moves: readonly FileMove[],
  file: ComparedFile,
  side: Side,
  { name, text }: Binding,
): Promise<boolean> {
  const { base, tip, [side]: version } = file;
  if (name === null || !version) return false;
  const isUsedOnBothSides = base && tip && mentions(base, name) && mentions(tip, name);
  if (isUsedOnBothSides && !(await meansTheSame(comparison, name, { base, tip }))) return false;
  if (moves.some((move) => move[side].file === file && move[side].unit.names.includes(name))) return true;

  const move = moves.find((one) => one.tip.unit.declares.includes(name));
  const [, original = name] = /(\w+)\}? \{?as\b/.exec(text) ?? [];
  if (!move || original !== name) return false;
  const isProvidedOtherwise =
    move[otherSide(side)].file === file || bindingsOn(file, otherSide(side)).some((one) => one.name === name);
  const home = move[side].version;
  const sources = await filesImported(comparison, side, version.source, name);
  if (!isProvidedOtherwise || !sources.includes(home.source.path)) return false;

  // The import makes that file load at another time, or not at all. Its code must not run, nor that of further files.
  const known = new Set(base ? await filesImported(comparison, 'base', base.source) : []);
  const existing = side === 'tip' && !known.has(home.source.path) ? move.tip.file.base : null;
  const further = existing ? await filesImported(comparison, 'base', existing.source) : [];
  const isForEffects = ({ bindings }: Unit): boolean => bindings.some((binding) => binding.name === null);
  return (
    !home.units.some((unit) => unit.runs || isForEffects(unit)) && further.every((path) => known.has(path))
  );
}

/** The unmatched import statements of a file that changed only as its moved definitions required. */
export async function findFollowingImports(
  comparison: Comparison,
  moves: readonly FileMove[],
  file: ComparedFile,
): Promise<Unit[]> {
  const [before = [], after = []] = SIDES.map((side) => bindingsOn(file, side).map(({ text }) => text));
  const kept = new Set(before).intersection(new Set(after));
  const orderOf = (texts: string[]): string => texts.filter((text) => kept.has(text)).join('\n');
  // Modules run when they are first imported, so sorting imports is not harmless.
  if (orderOf(before) !== orderOf(after)) return [];

  const following: Unit[] = [];
  let changed = 0;
  for (const side of SIDES) {
    const units = file[side]?.units ?? [];
    const firstRunning = units.findIndex(({ runs }) => runs);
    for (const unit of firstRunning === -1 ? units : units.slice(0, firstRunning)) {
      if (unit.role !== 'import' || !file.unmatched[side].includes(unit)) continue;
      const own = unit.bindings.filter(({ text }) => !kept.has(text));
      const verdicts = [];
      for (const binding of own) verdicts.push(await followsMove(comparison, moves, file, side, binding));
      if (!verdicts.every(Boolean)) continue;
      following.push(unit);
      changed += own.length;
    }
  }
  return changed > 0 ? following : [];
}
