import { isUtf8 } from 'node:buffer';
import type { Side } from '#contract/change.ts';
import type { MoveEnd } from '#contract/diff-aids.ts';
import type { ClassifiedFile, MovedDefinition, ReviewKind } from '#contract/file-kinds.ts';
import { exclusionOf, type Change, type DiffedFile, type Exclusion } from '../../change/index.ts';
import { isTestFile } from '../languages/index.ts';
import { isSample } from '../rules/paths.ts';
import type { Comparison } from '../symbols/changes/comparison.ts';
import type { ParsedChange } from '../symbols/changes/pairing.ts';
import type { ChangeSymbols } from '../symbols/index.ts';
import { alignUnits } from './align.ts';
import { compareRoughly, findCandidates } from './candidates.ts';
import { compareDataFile, DATA_FILE } from './data-files.ts';
import { countMovedLines, editsOf, SIDES } from './edits.ts';
import { findFollowingImports } from './imports.ts';
import type { Version } from './meanings.ts';
import { MoveChecker, type ComparedFile, type FileMove } from './moves.ts';
import { changesIn, everyChange } from './real-lines.ts';
import { roleOf } from './role.ts';
import type { Unit } from './syntax/unit.ts';

const KIND_OF_EXCLUDED: Record<Exclusion, ReviewKind> = {
  'larger than 50 MB': 'binary',
  binary: 'binary',
  submodule: 'code',
  'review report': 'generated',
  'lock file': 'lock',
  generated: 'generated',
};
/** The YAML parser runs in this process, and takes a second for a megabyte. */
const MAX_DATA_BYTES = 200_000;

function kindByPath(path: string): ReviewKind {
  const role = roleOf(path);
  return role === 'other' ? 'code' : role;
}

/** A test may compare its input byte for byte, and a new mode changes how a file runs. */
function mayBeProved({ path, kind, base, tip }: DiffedFile): boolean {
  return kind === 'text' && !isSample(path) && (!base || !tip || base.mode === tip.mode);
}

async function classifyData(change: Change, file: DiffedFile): Promise<ReviewKind | null> {
  if (file.status !== 'modified' || !DATA_FILE.test(file.path) || isTestFile(file.path)) return null;
  const [base, tip] = await Promise.all([change.base.read(file.path), change.tip.read(file.path)]);
  if (!base || !tip || [base, tip].some((content) => content.length > MAX_DATA_BYTES || !isUtf8(content)))
    return null;
  if (!(await compareRoughly(change, file)).isAlike()) return null;
  const texts = { base: base.toString(), tip: tip.toString() };
  return texts.base.startsWith('\uFEFF') === texts.tip.startsWith('\uFEFF')
    ? compareDataFile(file.path, texts)
    : null;
}

async function compare(comparison: Comparison, file: ParsedChange): Promise<ComparedFile | null> {
  const { diff } = file;
  const [base = null, tip = null] = await Promise.all(
    SIDES.map(async (side): Promise<Version | null> => {
      const source = file[side];
      const units = source && (await comparison[side].codebase.units(source));
      return source && units && { ...units, source };
    }),
  );
  if (Boolean(base) !== Boolean(diff.base) || Boolean(tip) !== Boolean(diff.tip)) return null;
  if (base && tip && (base.settings !== tip.settings || base.source.language !== tip.source.language))
    return null;
  const units = { base: base?.units ?? [], tip: tip?.units ?? [] };
  // Tests run in the order in which they are written.
  return { diff, base, tip, ...alignUnits(units, editsOf(diff), !isTestFile(diff.path)) };
}

function describeMove(paths: Record<Side, string>, units: Record<Side, Unit>): MovedDefinition {
  const endOn = (side: Side): MoveEnd => ({
    path: paths[side],
    line: units[side].commentLine,
    endLine: units[side].endLine,
  });
  return { name: units.tip.label, base: endOn('base'), tip: endOn('tip') };
}

async function classifyCompared(
  comparison: Comparison,
  checker: MoveChecker,
  allMoves: FileMove[],
  file: ComparedFile,
): Promise<Partial<ClassifiedFile>> {
  const { diff, base, tip, reordered } = file;
  const moves = allMoves.filter((move) => move.base.file === file || move.tip.file === file);
  const following = allMoves.length > 0 ? await findFollowingImports(comparison, allMoves, file) : [];
  const explained = new Set([...following, ...moves.flatMap((move) => [move.base.unit, move.tip.unit])]);
  // A move has shown that the settings of a new or deleted file are those of the other end.
  const isHeader = ({ role }: Unit): boolean =>
    !(base && tip) && moves.length > 0 && (role === 'setting' || role === 'docstring');
  const [removed = [], added = []] = SIDES.map((side) =>
    file.unmatched[side].filter((unit) => !explained.has(unit) && !isHeader(unit)),
  );
  const moved = [
    ...reordered
      .filter((pair) => pair.base.comments === pair.tip.comments)
      .map((pair) => describeMove({ base: diff.path, tip: diff.path }, pair)),
    ...moves.map((move) =>
      describeMove(
        { base: move.base.file.diff.path, tip: move.tip.file.diff.path },
        { base: move.base.unit, tip: move.tip.unit },
      ),
    ),
  ];
  const counted = moved.length > 0 && { movedLines: countMovedLines(diff.path, editsOf(diff), moved) };
  const found = { moved, ...counted, ...changesIn(diff, { base: removed, tip: added }) };
  if (removed.length + added.length > 0) return found;

  const hasMoves = moves.length + reordered.length + following.length > 0;
  if (!base || !tip) return hasMoves ? { ...found, kind: 'moved' } : {};
  if (diff.oldPath)
    return (await checker.survivesRenaming({ base, tip })) ? { ...found, kind: 'moved' } : found;
  return { ...found, kind: hasMoves ? 'moved' : base.comments === tip.comments ? 'formatting' : 'comments' };
}

async function classify(symbols: ChangeSymbols, eachHunk: boolean): Promise<ClassifiedFile[]> {
  const comparison = await symbols.compare();
  const { change } = comparison;
  const classified = new Map<string, ClassifiedFile>();
  const provable = new Set<string>();
  for (const file of change.files) {
    const { path } = file;
    const exclusion = await exclusionOf(change, file);
    if (!exclusion && mayBeProved(file)) provable.add(path);
    const proved = provable.has(path) ? await classifyData(change, file) : null;
    const kind = proved ?? (exclusion ? KIND_OF_EXCLUDED[exclusion] : kindByPath(path));
    classified.set(path, {
      path,
      kind,
      moved: [],
      ...(proved ? { realHunks: [], realLines: [] } : everyChange(file)),
    });
  }

  const candidates = await findCandidates(comparison, provable, eachHunk);
  const files = (await comparison.tip.codebase.each(candidates, (file) => compare(comparison, file))).filter(
    (file) => file !== null,
  );
  const checker = new MoveChecker(comparison, () => symbols.breaks());
  const moves = await checker.findMoves(files);
  for (const file of files) {
    Object.assign(
      classified.get(file.diff.path) ?? {},
      await classifyCompared(comparison, checker, moves, file),
    );
  }
  return [...classified.values()];
}

/** Every changed file, in the change's order: what it is, and what in it needs reading. */
export const classifyFiles = (symbols: ChangeSymbols): Promise<ClassifiedFile[]> => classify(symbols, true);

/** The kinds alone, by path, for which fewer files need parsing. */
export async function findFileKinds(symbols: ChangeSymbols): Promise<Map<string, ReviewKind>> {
  return new Map((await classify(symbols, false)).map(({ path, kind }) => [path, kind]));
}
