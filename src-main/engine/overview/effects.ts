import type { LineSpan, Side } from '#contract/change.ts';
import type { ClassifiedFile, MovedDefinition } from '#contract/file-kinds.ts';
import {
  qualifiedName,
  shownSymbol,
  type CodeSymbol,
  type FileStructure,
  type SymbolChange,
  type SymbolKind,
} from '#contract/symbols.ts';
import { readSides, type Change, type DiffedFile } from '../change/index.ts';
import { everyHunkOf } from './chapter-file.ts';
import { isDependable, type Trace } from './traces.ts';

const DECISION =
  /^[\s})]*(if|elif|elsif|else|unless|for|foreach|while|until|loop|switch|match|case|when|guard|try|catch|except|rescue|finally|ensure|defer)\b|&&|\|\||\s(and|or|\?)\s/;
const ERROR_HANDLING = /^[\s})]*(throw|raise|catch|except|rescue|panic!?)\b|\berr != nil\b/;
const COMMENT = /^\s*(\/\/|\/?\*|#(\s|$))/;
export const RUNS_CODE: SymbolKind[] = ['function', 'method', 'constructor', 'class', 'macro'];
/** A single word, such as `id` or `close`, means too many things to link two files. */
const SEVERAL_WORDS = /[a-z\d][A-Z]|[A-Za-z\d]_[A-Za-z]/;
const NAME = /[\w$]+/g;
/** A call may be spread over a few lines, on each side. */
const LINES_PER_UPDATE = 4;

/** What the hunks of one file do. It orders and describes them, and proves nothing. */
export interface FileEffect {
  file: DiffedFile;
  /** Those that are to be read. */
  hunks: number[];
  /** In a file with moves, those of `hunks` that only change imports, or take out what now lives elsewhere. */
  leftovers: number[];
  /** The symbols that it changes of its own accord. */
  symbols: SymbolChange[];
  /** Names of symbols that were renamed, moved, removed or given a new signature, whose uses it brings up to date. */
  adaptsTo: string[];
  /** Names of several words that this file starts to use, each with the other files in which the change defines it. */
  takesUp: ReadonlyMap<string, readonly string[]>;
  /** Every line that it changes mentions a field or constant from `takesUp`, and none holds a condition. */
  onlyPassesOn: boolean;
  /** For each definition that left it, proved unchanged or not, the file that has it now. */
  movedTo: string[];
  /** All its edits are such updates of uses, or imports. */
  onlyAdapts: boolean;
  /** Changed lines that branch or loop. */
  decisions: number;
  /** How many fewer lines raise or catch an error. */
  lostErrorHandling: number;
}

export interface EffectContext {
  change: Change;
  structures: ReadonlyMap<string, FileStructure>;
  traces: readonly Trace[];
}

interface Line {
  side: Side;
  number: number;
  text: string;
}

const covers = (symbol: CodeSymbol | null, { number }: Line): boolean =>
  symbol !== null && symbol.startLine <= number && number <= symbol.endLine;
const tally = (lines: readonly Line[], side: Side, pattern: RegExp): number =>
  lines.filter((line) => line.side === side && pattern.test(line.text)).length;
const numbersFrom = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, offset) => first + offset);

/** `classified` is the file that the symbol is in now. */
export function hasOnlyMoved({ kind, tip }: SymbolChange, classified: ClassifiedFile | undefined): boolean {
  if (kind !== 'moved' || !tip || !classified) return false;
  const holdsIt = ({ tip: { path, line, endLine } }: MovedDefinition): boolean =>
    path === tip.path && line <= tip.line && tip.line <= endLine;
  return classified.kind === 'moved' || classified.moved.some(holdsIt);
}

function linesOf(edit: LineSpan, texts: Record<Side, string[]>): Line[] {
  return (['base', 'tip'] as const).flatMap((side) =>
    texts[side]
      .slice(edit[`${side}Start`] - 1, edit[`${side}Start`] - 1 + edit[`${side}Count`])
      .map((text, offset) => ({ side, number: edit[`${side}Start`] + offset, text }))
      .filter(({ text }) => text.trim() !== ''),
  );
}

/** For a file whose lines are not looked at. */
export function plainEffect(file: DiffedFile): FileEffect {
  const nothing = {
    leftovers: [],
    symbols: [],
    adaptsTo: [],
    takesUp: new Map(),
    onlyPassesOn: false,
    movedTo: [],
    onlyAdapts: false,
    decisions: 0,
    lostErrorHandling: 0,
  };
  return { file, hunks: everyHunkOf(file), ...nothing };
}

/** Returns what works out the effect of a file of this change. */
export function effectReader({
  change,
  structures,
  traces,
}: EffectContext): (file: DiffedFile, classified: ClassifiedFile) => Promise<FileEffect> {
  const reshapedUses = Map.groupBy(
    traces
      .filter(({ change: { kind } }) => kind !== 'body' && kind !== 'added')
      .flatMap((trace) =>
        trace.uses.filter(isDependable).map((use) => ({ ...use, of: shownSymbol(trace.change) })),
      ),
    ({ path }) => path,
  );

  const movedFrom = Map.groupBy(
    [...structures.values()]
      .flatMap(({ changes }) => changes)
      .filter(({ kind, base, tip }) => kind === 'moved' && base?.path !== tip?.path),
    ({ base }) => base?.path,
  );
  const addedByName = Map.groupBy(
    traces.filter(({ change: { kind, tip } }) => kind === 'added' && SEVERAL_WORDS.test(tip?.name ?? '')),
    ({ change }) => change.tip?.name,
  );

  const isData = (name: string): boolean =>
    addedByName.get(name)?.every(({ change }) => !RUNS_CODE.includes(shownSymbol(change).symbol.kind)) ??
    false;

  /** A new field is often passed on as a key or a named argument, which is no reference to its definition. */
  function findTakenUp(path: string, own: readonly Line[], base: readonly string[]): FileEffect['takesUp'] {
    const names = new Set(own.flatMap(({ side, text }) => (side === 'tip' && text.match(NAME)) || []));
    const added = [...names].filter((name) => addedByName.has(name));
    const before = new Set(added.length > 0 ? base.join('\n').match(NAME) : []);
    const definersOf = (name: string): string[] => addedByName.get(name)?.map((trace) => trace.path) ?? [];
    return new Map(
      added
        .filter((name) => !before.has(name) && !definersOf(name).includes(path))
        .map((name) => [name, definersOf(name)]),
    );
  }

  return async (file, classified) => {
    const texts = file.kind === 'text' ? await readSides(change, file) : null;
    if (!texts) return plainEffect(file);
    const { moved, realHunks, realLines } = classified;
    const structure = structures.get(file.path);
    const imports = { base: structure?.importsDropped, tip: structure?.importsAdded };
    const uses = Map.groupBy(reshapedUses.get(file.path) ?? [], ({ of, line }) => `${of.side} ${line}`);
    const usesOn = ({ side, number }: Line): string[] =>
      uses.get(`${side} ${number}`)?.map(({ of }) => qualifiedName(of.symbol)) ?? [];
    const isImport = ({ side, number }: Line): boolean =>
      imports[side]?.some(({ line }) => line === number) ?? false;
    /** It replaces uses of reshaped symbols, and decides nothing new. */
    const isUpdate = (lines: readonly Line[]): boolean =>
      lines.some(({ side }) => side === 'base') &&
      lines.length <= LINES_PER_UPDATE * lines.filter((line) => usesOn(line).length > 0).length &&
      tally(lines, 'base', DECISION) === tally(lines, 'tip', DECISION);

    const real = new Set(
      realLines.flatMap(({ side, line, endLine }) => numbersFrom(line, endLine).map((at) => side + at)),
    );
    const hasLeft = (line: Line): boolean =>
      line.side === 'base' && (movedFrom.get(file.path)?.some(({ base }) => covers(base, line)) ?? false);
    const byHunk = realHunks.map((index) =>
      (file.hunks[index]?.edits ?? []).map((edit) =>
        linesOf(edit, texts).filter(
          ({ side, number, text }) => real.has(side + number) && !COMMENT.test(text),
        ),
      ),
    );
    const isForeign = (line: Line): boolean => isImport(line) || hasLeft(line);
    const edits = byHunk.flat();
    const own = edits
      .map((lines) => lines.filter((line) => !isForeign(line)))
      .filter((lines) => !isUpdate(lines))
      .flat();
    const symbols = (structure?.changes ?? []).filter((one) =>
      one.kind === 'body' ? own.some((line) => covers(one[line.side], line)) : !hasOnlyMoved(one, classified),
    );
    const takesUp = findTakenUp(file.path, own, texts.base);
    const passesOn = ({ text }: Line): boolean =>
      !DECISION.test(text) && (text.match(NAME)?.some((name) => takesUp.has(name) && isData(name)) ?? false);
    return {
      file,
      // A new comment is read with the code around it. Only the hunks of a move are worth setting apart.
      hunks: moved.length > 0 && realHunks.length > 0 ? realHunks : everyHunkOf(file),
      leftovers: realHunks.filter((_, at) => moved.length > 0 && byHunk[at]?.flat().every(isForeign)),
      symbols,
      adaptsTo: [...new Set(edits.flat().flatMap(usesOn))],
      takesUp,
      onlyPassesOn: own.length > 0 && own.every(passesOn),
      movedTo: movedFrom.get(file.path)?.flatMap(({ tip }) => tip?.path ?? []) ?? [],
      onlyAdapts: own.length + symbols.length === 0 && edits.flat().length > 0,
      decisions: Math.max(tally(own, 'base', DECISION), tally(own, 'tip', DECISION)),
      lostErrorHandling: tally(own, 'base', ERROR_HANDLING) - tally(own, 'tip', ERROR_HANDLING),
    };
  };
}
