import type { FileStatus } from '#contract/change.ts';
import type { PackageChange } from '#contract/file-kinds.ts';
import type { Chapter, ChapterRole, FileRole, ReadingStep } from '#contract/overview.ts';
import type { SymbolChange } from '#contract/symbols.ts';
import { capitalised, count } from '#contract/wording.ts';
import { nameOf } from '../code/languages/index.ts';
import { chapterFile } from './chapter-file.ts';
import { plainEffect, type FileEffect } from './effects.ts';
import { groupCode } from './grouping.ts';
import type { Importance } from './importance.ts';
import { describePackages, isManifest } from './packages.ts';
import { describeSymbols, joined, listNames, quoted } from './phrases.ts';
import type { Dependencies } from './reading-order.ts';

const SYMBOLS_IN_TITLE = 2;
const SYMBOLS_IN_NOTE = 2;
const MOCK =
  /(^|\/)(mock|fake)s?[/_.-]|[_.-](mock|fake)s?\.\w+$|(^|\/)(Mock|Fake)[A-Z]\w*\.\w+$|[a-z]Mocks?\.\w+$/;

export interface ChapterInput {
  /** Of the files that need reading, in reading order. */
  steps: readonly ReadingStep[];
  effects: ReadonlyMap<string, FileEffect>;
  /** Null where the code has not been parsed. */
  dependencies: Dependencies | null;
  importance: Importance;
  /** By a manifest's path, the packages that it asks for. */
  askedFor: ReadonlyMap<string, readonly PackageChange[]>;
}

function describeFiles(effects: readonly FileEffect[]): string {
  const areAll = (wanted: FileStatus): boolean => effects.every(({ file }) => file.status === wanted);
  const verb = areAll('added')
    ? 'adds'
    : areAll('deleted')
      ? 'removes'
      : areAll('renamed')
        ? 'renames'
        : 'changes';
  return `${verb} ${listNames(
    effects.map(({ file }) => nameOf(file.path)),
    'file',
  )}`;
}

/** "2 test files added and 1 changed". */
function tallyFiles(effects: readonly FileEffect[], noun: string): string {
  const byVerb = Map.groupBy(effects, ({ file: { status } }) => (status === 'modified' ? 'changed' : status));
  return joined(
    [...byVerb].map(([verb, { length }], at) => `${at === 0 ? count(length, noun) : length} ${verb}`),
  );
}

/** So that the core opens on what a file does differently, and not on the imports of a move. */
function splitOffLeftovers(effect: FileEffect): [FileEffect, FileEffect?] {
  const { file, hunks, leftovers } = effect;
  if (leftovers.length === 0 || leftovers.length === hunks.length) return [effect];
  return [
    { ...effect, hunks: hunks.filter((index) => !leftovers.includes(index)) },
    { ...plainEffect(file), hunks: leftovers, leftovers, onlyAdapts: true },
  ];
}

/** Writes the chapters of the files that need reading, from facts alone. */
class ChapterWriter {
  readonly #input: ChapterInput;
  readonly #steps: Map<string, ReadingStep>;

  constructor(input: ChapterInput) {
    this.#input = input;
    this.#steps = new Map(input.steps.map((step) => [step.path, step]));
  }

  write(): Chapter[] {
    const { code, mocks } = this.#splitOffMocks(this.#withRole('code'));
    const [tests, docs] = [[...this.#withRole('test'), ...mocks], this.#withRole('docs')];
    const settings = this.#riskiestFirst(this.#withRole('other')).sort(
      (a, b) => Number(isManifest(b.file.path)) - Number(isManifest(a.file.path)),
    );
    const packages = this.#packagesOf(settings);
    const ofTests = this.#chapter('tests', tallyFiles(tests, 'test file'), this.#testsInOrder(tests));
    const ofDocs = this.#chapter('support', describeFiles(docs), docs);
    const title = packages || describeFiles([...settings, ...docs]);

    const chapters = this.#isAboutSettings(settings, code, tests)
      ? [
          this.#chapter('core', packages || describeFiles(settings), settings),
          this.#chapter('follows', this.#describe(code), code),
          ofTests,
          ofDocs,
        ]
      : [...this.#ofCode(code), ofTests, this.#chapter('support', title, [...settings, ...docs])];
    return chapters.filter(({ files }) => files.length > 0);
  }

  /** A file that is named as a mock goes with the tests, unless other changed code uses it, or there is none. */
  #splitOffMocks(all: readonly FileEffect[]): Record<'code' | 'mocks', FileEffect[]> {
    const others = all.filter(({ file }) => !MOCK.test(file.path));
    const used = new Set(others.flatMap(({ file }) => this.#steps.get(file.path)?.uses ?? []));
    const { code = [], mocks = [] } = Object.groupBy(all, ({ file: { path } }) =>
      others.length > 0 && MOCK.test(path) && !used.has(path) ? 'mocks' : 'code',
    );
    return { code, mocks };
  }

  /** The author says that it updates a package, or there is more configuration than code, and that has no logic. */
  #isAboutSettings(settings: FileEffect[], code: FileEffect[], tests: FileEffect[]): boolean {
    const { askedFor, importance, dependencies } = this.#input;
    const packages = [...askedFor.values()].flat();
    if (code.length === 0 && packages.length > 0) return true;
    if (packages.some(({ name, from, to }) => from !== null && to !== null && importance.isUpdateOf(name)))
      return true;
    const isSlight = ({ symbols, decisions }: FileEffect): boolean =>
      dependencies !== null && symbols.length + decisions === 0;
    return settings.length > code.length + tests.length && code.every(isSlight);
  }

  #ofCode(code: readonly FileEffect[]): Chapter[] {
    const { dependencies, importance } = this.#input;
    if (!dependencies)
      return [this.#chapter('core', tallyFiles(code, 'code file'), this.#riskiestFirst(code))];
    const { core, follows, separate, rest } = groupCode(code, dependencies, importance);
    const parts = core.map(splitOffLeftovers);
    const after = [...follows, ...parts.flatMap(([, leftovers]) => leftovers ?? [])];
    return [
      this.#chapter(
        'core',
        this.#describe(core),
        parts.map(([own]) => own),
      ),
      this.#chapter('follows', this.#describeFollowers(after), after),
      ...[...separate, rest].map((group) => this.#chapter('separate', this.#describe(group), group)),
    ];
  }

  #chapter(role: ChapterRole, title: string, effects: readonly FileEffect[]): Chapter {
    const files = effects.map((effect) => chapterFile(effect.file, effect.hunks, this.#noteOn(effect)));
    return { role, title: capitalised(title), summary: '', isNarrated: false, files };
  }

  /** The first file's weightiest symbol leads, since that file is where to start. */
  #describe(group: readonly FileEffect[]): string {
    // The files' notes say which of them have a new signature.
    const brief = (change: SymbolChange): SymbolChange =>
      change.kind === 'signature' ? { ...change, kind: 'body' } : change;
    const lead = this.#ranked(group.slice(0, 1)).slice(0, 1);
    return (
      describeSymbols([...lead, ...this.#ranked(group)].map(brief), SYMBOLS_IN_TITLE) || describeFiles(group)
    );
  }

  #describeFollowers(follows: readonly FileEffect[]): string {
    const adapting = follows.filter(({ onlyAdapts }) => onlyAdapts);
    const names = adapting.flatMap(({ adaptsTo }) => adaptsTo);
    if (names.length > 0 && adapting.length >= follows.length / 2)
      return `updates the uses of ${listNames(names, 'definition')}`;
    if (adapting.length === follows.length) return 'updates imports';
    const takers = follows.filter(({ symbols }) => symbols.every(({ kind }) => kind === 'body'));
    const [commonest = []] = [
      ...Map.groupBy(
        takers.flatMap(({ takesUp }) => [...takesUp.keys()]),
        (name) => name,
      ).values(),
    ].sort((a, b) => b.length - a.length);
    return commonest.length > Math.max(1, follows.length / 2)
      ? `uses the new ${listNames(commonest, 'name')} in ${count(commonest.length, 'file')}`
      : this.#describe(follows);
  }

  #noteOn(effect: FileEffect): string {
    const { file, adaptsTo, movedTo, onlyAdapts, leftovers } = effect;
    if (onlyAdapts && leftovers.length > 0) return 'imports, and code that now lives elsewhere';
    if (movedTo.length > 0 && effect.symbols.length === 0)
      return `${count(movedTo.length, 'definition')} moved to ${listNames(movedTo.map(nameOf), 'file')}`;
    if (onlyAdapts)
      return adaptsTo.length > 0
        ? `updates its uses of ${listNames(adaptsTo, 'definition')}`
        : 'only imports changed';
    const { role, tests = null } = this.#steps.get(file.path) ?? {};
    return (
      describeSymbols(this.#ranked([effect]), role === 'test' ? 1 : SYMBOLS_IN_NOTE) ||
      this.#packagesOf([effect]) ||
      (tests === null ? '' : `tests ${quoted(nameOf(tests))}`) ||
      (file.oldPath === undefined ? '' : `renamed from ${quoted(file.oldPath)}`)
    );
  }

  /** Tests that were lost come first, then new ones from the longest down, and last those that were only brought up to date. */
  #testsInOrder(tests: readonly FileEffect[]): FileEffect[] {
    const rank = ({ file: { additions, deletions }, onlyAdapts }: FileEffect): number =>
      onlyAdapts ? 2 : (additions ?? 0) > 2 * (deletions ?? 0) ? 0 : 1;
    const size = ({ file }: FileEffect): number => file.additions ?? 0;
    return this.#riskiestFirst(tests.toSorted((a, b) => rank(a) - rank(b) || size(b) - size(a)));
  }

  #packagesOf(effects: readonly FileEffect[]): string {
    return describePackages(effects.flatMap(({ file }) => this.#input.askedFor.get(file.path) ?? []));
  }

  #ranked(effects: readonly FileEffect[]): SymbolChange[] {
    return effects
      .flatMap(({ symbols }) => symbols)
      .map((change) => ({ change, weight: this.#input.importance.ofSymbol(change) }))
      .sort((a, b) => b.weight - a.weight)
      .map(({ change }) => change);
  }

  #withRole(wanted: FileRole): FileEffect[] {
    const { steps, effects } = this.#input;
    return steps.filter(({ role }) => role === wanted).flatMap(({ path }) => effects.get(path) ?? []);
  }

  #riskiestFirst(effects: readonly FileEffect[]): FileEffect[] {
    const { importance } = this.#input;
    return effects.toSorted((a, b) => importance.riskOf(b.file.path) - importance.riskOf(a.file.path));
  }
}

/** The core, what follows from it, other code, tests, and then configuration and docs. None is empty. */
export function writeChapters(input: ChapterInput): Chapter[] {
  return new ChapterWriter(input).write();
}
