import type { SkippedFile } from '#contract/finding.ts';
import type {
  FileStructure,
  ImportChange,
  StructuralDiff,
  SymbolChange,
  SymbolChangeKind,
} from '#contract/symbols.ts';
import type { Change, DiffedFile } from '../../../change/index.ts';
import type { Import, Located, SourceFile } from '../../languages/index.ts';
import type { Codebase } from '../codebase.ts';
import { describe, keyOf, ownerName, parentOf } from '../located.ts';
import { pairDefinitions, type Pair, type ParsedChange } from './pairing.ts';

export interface ChangedPair extends Pair {
  kind: SymbolChangeKind;
}

/** A change, read as symbols. */
export class Structure {
  readonly files: ParsedChange[];
  readonly skipped: SkippedFile[];
  readonly pairs: Pair[];
  /** A member that came, went or moved along with its container is not listed. */
  readonly changed: ChangedPair[];
  readonly #byBase: Map<string, Pair>;
  readonly #byTip: Map<string, Pair>;
  readonly #byOldName: Map<string | undefined, Pair[]>;
  readonly #byTipPath: Map<string | undefined, ParsedChange>;

  constructor(files: ParsedChange[], skipped: SkippedFile[], pairs: Pair[]) {
    this.files = files;
    this.skipped = skipped;
    this.pairs = pairs;
    this.#byTipPath = new Map(files.map((file) => [file.tip?.path, file]));
    this.#byBase = new Map(this.pairs.flatMap((pair) => (pair.base ? [[keyOf(pair.base), pair]] : [])));
    this.#byTip = new Map(this.pairs.flatMap((pair) => (pair.tip ? [[keyOf(pair.tip), pair]] : [])));
    this.#byOldName = Map.groupBy(this.pairs, ({ base }) => base?.definition.name);
    this.changed = this.pairs.flatMap((pair) => {
      const kind = this.#kindOf(pair);
      return kind ? [{ ...pair, kind }] : [];
    });
  }

  /** What became of a symbol of the base. Undefined when its file did not change. */
  pairOf(base: Located): Pair | undefined {
    return this.#byBase.get(keyOf(base));
  }

  /** The change that led to a file of the tip. */
  changeOf({ path }: SourceFile): ParsedChange | undefined {
    return this.#byTipPath.get(path);
  }

  /** By their name on the base. */
  pairsNamed(name: string): Pair[] {
    return this.#byOldName.get(name) ?? [];
  }

  /** Whether a symbol of the tip was added, renamed or moved to where it is. */
  isNewHere(tip: Located): boolean {
    const pair = this.#byTip.get(keyOf(tip));
    const kind = pair && this.#kindOf(pair);
    return kind === 'added' || kind === 'renamed' || kind === 'moved';
  }

  #kindOf({ base, tip }: Pair): SymbolChangeKind | undefined {
    const [baseParent, tipParent] = [base && parentOf(base), tip && parentOf(tip)];
    if (!base) return tipParent && !this.#byTip.get(keyOf(tipParent))?.base ? undefined : 'added';
    const parentNow = baseParent && this.pairOf(baseParent)?.tip;
    if (!tip) return baseParent && !parentNow ? undefined : 'removed';

    const [before, after] = [base.definition, tip.definition];
    if (before.name !== after.name && before.kind !== 'constructor') return 'renamed';
    const stays =
      baseParent || tipParent
        ? parentNow && tipParent && keyOf(parentNow) === keyOf(tipParent)
        : base.file.path === tip.file.path && ownerName(base) === ownerName(tip);
    if (!stays) return 'moved';
    if (before.signatureHash !== after.signatureHash || before.visibility !== after.visibility)
      return 'signature';
    return before.bodyHash === after.bodyHash ? undefined : 'body';
  }
}

function whyNotParsed({ path, kind }: DiffedFile, ...sides: Codebase[]): SkippedFile {
  const refused = sides.map((side) => side.whySkipped(path)).find(Boolean);
  return (
    refused ?? {
      path,
      kind: 'excluded',
      reason: kind === 'text' ? 'no parser for its symbols' : `${kind} file`,
    }
  );
}

export async function readStructure(change: Change, base: Codebase, tip: Codebase): Promise<Structure> {
  const read = await tip.each(change.files, async (diff): Promise<ParsedChange | SkippedFile> => {
    const oldPath = diff.oldPath ?? diff.path;
    const [before, after] = await Promise.all([
      diff.base && base.file(oldPath),
      diff.tip && tip.file(diff.path),
    ]);
    if (diff.tip ? !after : !before) return whyNotParsed(diff, tip, base);
    // Against a base that could not be read, every symbol would look new.
    const skipReason = before ? undefined : base.whySkipped(oldPath);
    if (skipReason?.kind === 'failed')
      return { ...skipReason, path: diff.path, reason: `its base version: ${skipReason.reason}` };
    return { diff, base: before, tip: after };
  });
  const files = read.filter((one) => 'diff' in one);
  const skipped = read.filter((one) => 'reason' in one);
  return new Structure(files, skipped, await pairDefinitions(files, () => tip.pause()));
}

/** The imports of `file` that `other` lacks. */
export function importsOnlyIn(file: SourceFile | null, other: SourceFile | null): Import[] {
  const identity = ({ module, name, alias, exported }: Import): string =>
    JSON.stringify([module, name, alias, exported]);
  const seen = new Set(other?.imports.map(identity));
  return (file?.imports ?? []).filter(
    (one) => !one.implied && !seen.has(identity(one)) && seen.add(identity(one)),
  );
}

export function idOf({ base, tip }: Pair): string {
  return tip ? `tip:${keyOf(tip)}` : `base:${keyOf(base as Located)}`;
}

export function describeChange(pair: ChangedPair): SymbolChange {
  const { kind, base, tip } = pair;
  return { id: idOf(pair), kind, base: base && describe(base), tip: tip && describe(tip) };
}

export function describeStructure({ files, changed, skipped }: Structure): StructuralDiff {
  const byFile = Map.groupBy(changed, ({ base, tip }) => (tip ?? base)?.file);
  const line = ({ base, tip }: Pair): number => (tip ?? base)?.definition.line ?? 0;
  const show = ({ module, name, line }: Import): ImportChange => ({ module, name: name ?? null, line });
  const describeFile = ({ diff, base, tip }: ParsedChange): FileStructure => ({
    path: diff.path,
    changes: [base, tip]
      .flatMap((file) => (file && byFile.get(file)) ?? [])
      .sort((a, b) => line(a) - line(b))
      .map(describeChange),
    importsAdded: importsOnlyIn(tip, base).map(show),
    importsDropped: importsOnlyIn(base, tip).map(show),
  });
  return { files: files.map(describeFile), skipped };
}
