import type { FileRisk } from '#contract/overview.ts';
import { shownSymbol, type SymbolChange, type SymbolChangeKind } from '#contract/symbols.ts';
import type { Change } from '../change/index.ts';
import { stemOf } from '../code/languages/index.ts';
import { RUNS_CODE, type FileEffect } from './effects.ts';
import { isDependable, type Trace } from './traces.ts';

const BY_CHANGE: Record<SymbolChangeKind, number> = {
  signature: 4,
  body: 4,
  moved: 2,
  added: 3,
  renamed: 3,
  removed: 2,
};
/** A small edit to something that is used everywhere must not outrank what the change is for. */
const MOST_FOR_RISK = 5;
const UPDATING = /\b(bump|upgrade|update)/i;
const FOR_A_WORD = 1.5;
const MOST_WORDS = 3;
/** They are in many commit subjects, and say nothing of where to look. */
const EMPTY_WORDS = new Set(
  'the and for with from when not into add fix feat use new get set update remove make support test'.split(
    ' ',
  ),
);

function wordsOf(text: string): string[] {
  return (text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [])
    .map((word) => word.toLowerCase().replace(/(?<=...)s$/, ''))
    .filter((word) => word.length > 2 && !EMPTY_WORDS.has(word));
}

/** How much a symbol or a file says about a change. The figures are only for ranking, and no line count enters them. */
export class Importance {
  readonly #subjects: string[];
  readonly #subjectWords: Set<string>;
  readonly #userFiles: Map<string, number>;
  readonly #risks: Map<string, number>;

  constructor({ commits, files }: Change, traces: readonly Trace[], risks: readonly FileRisk[]) {
    this.#subjects = commits.map(({ subject }) => subject);
    // A word that most of the changed paths share tells none of them apart.
    const inPaths = Map.groupBy(
      files.flatMap(({ path }) => [...new Set(wordsOf(path))]),
      (word) => word,
    );
    const isTelling = (word: string): boolean =>
      (inPaths.get(word)?.length ?? 0) <= Math.max(2, files.length / 2);
    this.#subjectWords = new Set(this.#subjects.flatMap(wordsOf).filter(isTelling));
    this.#userFiles = new Map(
      // The users of a moved symbol are in the change only because they import it.
      traces
        .filter(({ change }) => change.kind !== 'moved')
        .map(({ change, path: own, uses }) => [
          change.id,
          new Set(
            uses.filter((use) => use.inDiff && use.path !== own && isDependable(use)).map(({ path }) => path),
          ).size,
        ]),
    );
    // A break is a finding, and says nothing of what the change is for.
    this.#risks = new Map(
      risks.map(({ path, reasons }) => [
        path,
        reasons.reduce((sum, { weight, isBreak }) => sum + (isBreak ? 0 : weight), 0),
      ]),
    );
  }

  ofSymbol(change: SymbolChange): number {
    const { kind, name } = shownSymbol(change).symbol;
    return (
      BY_CHANGE[change.kind] * (RUNS_CODE.includes(kind) ? 1 : 0.4) +
      Math.log2(1 + (this.#userFiles.get(change.id) ?? 0)) +
      this.#ofName(name)
    );
  }

  ofFile({ file, symbols, decisions, onlyAdapts, onlyPassesOn }: FileEffect): number {
    const risk = Math.min(MOST_FOR_RISK, this.riskOf(file.path) / 4);
    if (onlyAdapts || onlyPassesOn) return risk / 10;
    const weights = symbols.map((change) => this.ofSymbol(change)).sort((a, b) => b - a);
    // Each further symbol counts half as much, so that many small ones do not add up to one that matters.
    const ofSymbols = weights.reduce((sum, weight, rank) => sum + weight / 2 ** rank, 0);
    // Logic that was there before has callers that rely on it.
    const ofLogic = (file.base ? 2 : 1) * Math.log2(1 + decisions);
    return 1 + ofSymbols + ofLogic + risk + this.#ofName(stemOf(file.path));
  }

  /** Whether the file's name shares a word with a commit's subject. */
  isNamed(path: string): boolean {
    return this.#ofName(stemOf(path)) > 0;
  }

  /** Whether a commit's subject says that this package is being updated. */
  isUpdateOf(packageName: string): boolean {
    return this.#subjects.some((subject) => UPDATING.test(subject) && subject.includes(packageName));
  }

  riskOf(path: string): number {
    return this.#risks.get(path) ?? 0;
  }

  /** For the words that it shares with the commits' subjects. */
  #ofName(name: string): number {
    const shared = new Set(wordsOf(name)).intersection(this.#subjectWords);
    return FOR_A_WORD * Math.min(shared.size, MOST_WORDS);
  }
}
