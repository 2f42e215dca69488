import { extname } from 'node:path/posix';
import type { Side } from '#contract/change.ts';
import { rememberUnlessFailed } from '#contract/remember.ts';
import type { DiffedFile } from '../../change/index.ts';
import { folderOf, isTestFile } from '../languages/index.ts';
import type { Comparison } from '../symbols/changes/comparison.ts';
import type { Break } from '../symbols/changes/diagnosis.ts';
import { dependsOnOrder, sharesName, type Alignment } from './align.ts';
import { SIDES } from './edits.ts';
import { filesImported, meansTheSame, type Version } from './meanings.ts';
import type { Unit } from './syntax/unit.ts';

export interface ComparedFile extends Alignment, Record<Side, Version | null> {
  diff: DiffedFile;
}

interface End {
  file: ComparedFile;
  version: Version;
  unit: Unit;
}

/** A definition that left one file and arrived in another. */
export type FileMove = Record<Side, End>;

/** Go builds a file whose name ends in a system or a processor only for that one. */
const GO_PLATFORM =
  /(_(aix|android|darwin|dragonfly|freebsd|illumos|ios|js|linux|netbsd|openbsd|plan9|solaris|wasip1|windows|zos|386|amd64|arm(64)?|loong64|mips\w*|ppc64(le)?|riscv64|s390x|wasm))*\.go$/;

/** Frameworks and tools load these for their names, so that no import shows who uses them. */
const FOUND_BY_PATH =
  /(^|\/)((pages|routes|migrations?|management|plugins|settings|bin)\/|(\+[\w.@]+|route|page|layout|middleware|handler|settings|urls|models|conf|setup|manage|__main__|(nox|fab|gulp)file|[\w.-]+\.config)\.(py|[cm]?[jt]sx?)$)/;

/** What the path says about how a file is built. Test runners find tests and their fixtures by place. */
function isBuiltAlike({ base, tip }: Record<Side, Version>): boolean {
  const [before, after] = [base, tip].map(({ source: { path } }) =>
    path.endsWith('.go')
      ? `${folderOf(path)} ${/\/[_.][^/]*$/.test(`/${path}`)} ${GO_PLATFORM.exec(path)?.[0]}`
      : `${extname(path)} ${/\.d\.\w+$/.test(path)}`,
  );
  return (
    before === after &&
    base.settings === tip.settings &&
    [base, tip].every(
      ({ isDynamic, source }) => !isDynamic && !isTestFile(source.path) && !FOUND_BY_PATH.test(source.path),
    )
  );
}

export const mentions = (version: Version | null, name: string): boolean =>
  version?.units.some(({ names }) => names.includes(name)) ?? false;

/** Whether it is defined after all that it needs while its file loads, and before all that needs it. */
function isInLoadOrder({ version, unit }: End): boolean {
  const at = version.units.indexOf(unit);
  const [above, below] = [version.units.slice(0, at), version.units.slice(at + 1)];
  // A Go variable takes its value after those of its package's earlier files, which are not looked at.
  if (unit.readsState && (unit.hoisted || above.some(({ runs }) => runs))) return false;
  return (
    unit.hoisted ||
    (!above.some(({ earlyNames }) => sharesName(earlyNames, unit.declares)) &&
      !below.some(({ declares, hoisted }) => !hoisted && sharesName(declares, unit.earlyNames)))
  );
}

/** Proves that definitions mean in their new files what they meant in their old ones. */
export class MoveChecker {
  readonly #comparison: Comparison;
  readonly #findBreaks: () => Promise<Break[]>;
  readonly #imports = new Map<string, Promise<string[]>>();

  constructor(comparison: Comparison, findBreaks: () => Promise<Break[]>) {
    this.#comparison = comparison;
    this.#findBreaks = findBreaks;
  }

  /** Among the units that are unmatched in their own files. */
  async findMoves(files: readonly ComparedFile[]): Promise<FileMove[]> {
    const [left, arrived] = SIDES.map((side) =>
      Map.groupBy(
        files.flatMap((file): End[] => {
          const version = file[side];
          if (!version) return [];
          const unmatched = new Set(file.unmatched[side]);
          return version.units
            .filter((unit) => unit.role === 'definition' && unmatched.has(unit))
            .map((unit) => ({ file, version, unit }));
        }),
        ({ unit }) => `${unit.portableCode} ${unit.comments}`,
      ),
    );
    const moves: FileMove[] = [];
    for (const [key, [base, ...others]] of left ?? []) {
      const [tip, ...copies] = arrived?.get(key) ?? [];
      if (!base || !tip || others.length + copies.length > 0 || base.file === tip.file) continue;
      if (await this.#isHarmless({ base, tip })) moves.push({ base, tip });
    }
    return moves;
  }

  /** Whether a renamed file holds only definitions, and they all mean what they did. */
  async survivesRenaming({ base, tip }: Record<Side, Version>): Promise<boolean> {
    const isPortable = ({ role, runs, tiedToFile, bindings }: Unit): boolean =>
      role === 'import' ? bindings.every(({ name }) => name !== null) : !runs && !tiedToFile;
    if (!isBuiltAlike({ base, tip }) || !base.units.every(isPortable)) return false;
    if (
      !base.units.some(({ role }) => role === 'definition') ||
      /(^|\/)(__\w+__|index|mod|lib)\.\w+$/.test(base.source.path)
    )
      return false;
    const names = base.units.flatMap(({ names, bindings }) => [
      ...names,
      ...bindings.flatMap(({ name }) => name ?? []),
    ]);
    return (await this.#allMeanTheSame(names, { base, tip })) && !(await this.#breaksUsers(base.source.path));
  }

  async #isHarmless(move: FileMove): Promise<boolean> {
    const { base, tip } = move;
    const { unit } = tip;
    const ends = { base: base.version, tip: tip.version };
    if (unit.runs || unit.tiedToFile || !isBuiltAlike(ends) || !isInLoadOrder(base) || !isInLoadOrder(tip))
      return false;

    for (const { file } of [base, tip]) {
      const users = file === base.file ? file.tip : file.base;
      const used = unit.declares.filter((name) => mentions(users, name));
      if (used.length === 0 || !file.base || !file.tip) continue;
      if (!(await this.#allMeanTheSame(used, { base: file.base, tip: file.tip }))) return false;
      // What used to import it may now run before it is defined.
      const above = tip.version.units.slice(0, tip.version.units.indexOf(unit));
      if (
        file === tip.file &&
        !unit.hoisted &&
        above.some(
          (one) =>
            one.role !== 'import' &&
            one.role !== 'setting' &&
            one.role !== 'docstring' &&
            dependsOnOrder(one),
        )
      )
        return false;
    }
    return (
      (await this.#allMeanTheSame(unit.names, ends)) &&
      !(await this.#loadsInCircle(move)) &&
      !(await this.#breaksUsers(base.version.source.path, unit.declares))
    );
  }

  async #allMeanTheSame(names: readonly string[], files: Record<Side, Version>): Promise<boolean> {
    for (const name of new Set(names)) if (!(await meansTheSame(this.#comparison, name, files))) return false;
    return true;
  }

  async #breaksUsers(path: string, names?: readonly string[]): Promise<boolean> {
    return (await this.#findBreaks()).some(({ cause }) =>
      cause.kind === 'module'
        ? cause.was === path
        : cause.was.path === path &&
          (!names || sharesName(names, [cause.was.name, cause.was.container ?? ''])),
    );
  }

  /** Whether its new file imports itself through changed files, so that one of them may run half loaded. */
  async #loadsInCircle({ tip: { version, unit } }: FileMove): Promise<boolean> {
    const { family } = version.source.language;
    if (family !== 'python' && (family !== 'script' || unit.hoisted)) return false;
    const comparison = this.#comparison;
    const importsOf = (path: string): Promise<string[]> =>
      rememberUnlessFailed(this.#imports, path, async () => {
        const file = await comparison.tip.codebase.file(path);
        const paths = file ? await filesImported(comparison, 'tip', file) : [];
        return paths.filter((other) => other !== path && comparison.touches(other));
      });
    const reached = new Set(await importsOf(version.source.path));
    for (const path of reached) for (const next of await importsOf(path)) reached.add(next);
    return reached.has(version.source.path);
  }
}
