import { remember } from '#contract/remember.ts';
import { addedLines, type Change, type DiffedFile, type Snapshot } from '../../change/index.ts';
import { splitLines } from '../../git/index.ts';
import { folderOf, foldersAbove, languageOf, nameOf } from '../languages/index.ts';
import type { ChangeSymbols, SnapshotSymbols } from '../symbols/index.ts';
import { IMPORTERS, type Importer } from './importers.ts';
import { readManifest, type Manifest } from './manifests.ts';
import { LOCK_FORMATS, readLockFile } from './read-lock.ts';

export interface UndeclaredImport {
  path: string;
  line: number;
  name: string;
  /** Where it would be declared. */
  manifest: string;
  /** It is installed all the same, because another package needs it. */
  isIndirect: boolean;
  /** It is a Python import inside a function or a condition, which is how an optional package is loaded. */
  isDeferred: boolean;
  /** The import is old, and the change removes its declaration. */
  wasDeclared: boolean;
}

/** A name that more files hold than this is searched for in only so many. */
const MOST_FILES_SEARCHED = 200;

/** `requirements/dev.txt` serves the folder above its own. */
const scopeOf = (manifest: string): string => folderOf(manifest.replace(/(^|\/)requirements\/.*/, '$1-'));

/** What one snapshot's manifests declare for one language. */
class Declarations {
  readonly #snapshot: Snapshot;
  readonly #symbols: SnapshotSymbols;
  readonly #importer: Importer;
  readonly #manifests = new Map<string, Promise<Manifest | null>>();
  #paths: Promise<string[]> | undefined;

  constructor(snapshot: Snapshot, symbols: SnapshotSymbols, importer: Importer) {
    this.#snapshot = snapshot;
    this.#symbols = symbols;
    this.#importer = importer;
  }

  /** The first import of each package that a file imports, where its manifests can be read and do not declare it. */
  async findUndeclared(
    path: string,
  ): Promise<{ name: string; module: string; line: number; manifest: string }[]> {
    const importer = this.#importer;
    const all = await (this.#paths ??= this.#snapshot
      .list()
      .then((entries) => [...entries.keys()].filter((one) => importer.isManifest(one))));
    const above = foldersAbove(path).flatMap((folder) => all.filter((one) => scopeOf(one) === folder));
    // Python projects share an environment in too many ways to say which lists apply.
    const applying =
      importer.ecosystem === 'python' ? all : importer.isNearestOnly ? above.slice(0, 1) : above;
    const manifests = await Promise.all(
      applying.map((one) => remember(this.#manifests, one, () => readManifest(this.#snapshot, one))),
    );
    const own = above.map((one) => ({ path: one, manifest: manifests[applying.indexOf(one)] }));
    if (own.some(({ manifest }) => manifest === null)) return [];
    // A pyproject.toml may hold only the settings of tools.
    const declaring = own.filter(
      ({ manifest }) => importer.ecosystem !== 'python' || manifest?.name || manifest?.dependencies.length,
    );
    const nearest = declaring.filter((one) => scopeOf(one.path) === scopeOf(declaring[0]?.path ?? ''));
    const manifest = (
      nearest.find((one) => one.manifest?.name) ??
      nearest.find((one) => nameOf(one.path) === 'requirements.txt') ??
      nearest[0]
    )?.path;
    if (manifest === undefined) return [];

    const declared = manifests.flatMap((one) => [
      one?.name,
      ...(one?.dependencies ?? []).flatMap(({ name, alias }) => [name, alias]),
    ]);
    const found = new Map<string, { name: string; module: string; line: number; manifest: string }>();
    for (const imported of await this.#symbols.outsideImports(path)) {
      const name = importer.packageOf(imported);
      if (
        name === undefined ||
        found.has(name) ||
        declared.some((one) => one && importer.provides(one, name))
      )
        continue;
      if (imported.isTolerated && !(await this.#onlySilencesTypes(path, imported.line))) continue;
      found.set(name, { name, module: imported.module, line: imported.line, manifest });
    }
    return [...found.values()];
  }

  /** `@ts-ignore` above an import quiets the compiler, and the import must still load. */
  async #onlySilencesTypes(path: string, line: number): Promise<boolean> {
    return splitLines((await this.#snapshot.readText(path)) ?? '')[line - 2]?.includes('@ts-') ?? false;
  }

  /** Whether any file that the manifest serves imports the package without declaring it. */
  async isAlreadyUndeclared(name: string, manifest: string, family: string): Promise<boolean> {
    const paths = (await this.#symbols.filesMentioning(name, family)).filter((path) =>
      path.startsWith(scopeOf(manifest)),
    );
    for (const path of paths.slice(0, MOST_FILES_SEARCHED))
      if ((await this.findUndeclared(path)).some((one) => one.name === name)) return true;
    return false;
  }

  async isIndirect(name: string, path: string): Promise<boolean> {
    const importer = this.#importer;
    for (const manifest of this.#manifests.values())
      if ((await manifest)?.dependencies.some((one) => importer.bringsAlong?.(one.name, name))) return true;
    // Cargo and Go refuse to build with a package that only another one declares.
    if (importer.isNearestOnly) return false;
    const above = foldersAbove(path);
    for (const one of (await this.#snapshot.list()).keys()) {
      if (LOCK_FORMATS.get(nameOf(one))?.ecosystem !== importer.ecosystem || !above.includes(folderOf(one)))
        continue;
      const lock = await readLockFile(this.#snapshot, one);
      if (lock?.kind === 'read' && lock.packages.some((locked) => importer.provides(locked.name, name)))
        return true;
    }
    return false;
  }
}

/** The files that may import a package which the change takes out of a manifest. */
async function findUsersOfRemoved(
  { files, base, tip }: Change,
  symbols: SnapshotSymbols,
  family: string,
  importer: Importer,
): Promise<string[]> {
  const paths: string[] = [];
  for (const { path, oldPath = path } of files.filter(
    (file) => file.deletions && importer.isManifest(file.path),
  )) {
    const [before, now] = [await readManifest(base, oldPath), await readManifest(tip, path)];
    const kept = new Set(now?.dependencies.map(({ name }) => name));
    for (const { name } of now ? (before?.dependencies ?? []).filter((one) => !kept.has(one.name)) : []) {
      const words =
        family === 'python' || family === 'rust'
          ? name.replace(/^py(thon-)?(?=yaml|jwt|\w+$)/, '').replaceAll('-', '_')
          : name;
      for (const word of new Set([name, words]))
        paths.push(...(await symbols.filesMentioning(word, family)).slice(0, MOST_FILES_SEARCHED));
    }
  }
  return paths;
}

/** The imports in `files` of packages that no manifest declares, and the old imports whose declaration is removed. */
export async function findUndeclaredImports(
  change: Change,
  symbols: ChangeSymbols,
  files: DiffedFile[],
): Promise<UndeclaredImport[]> {
  const found: UndeclaredImport[] = [];
  for (const [family, importer] of IMPORTERS) {
    const base = new Declarations(change.base, symbols.base, importer);
    const tip = new Declarations(change.tip, symbols.tip, importer);
    const edited = new Map(
      files
        .filter(({ path, additions }) => additions && languageOf(path)?.family === family)
        .map((file) => [file.path, file]),
    );
    const users = new Set(await findUsersOfRemoved(change, symbols.tip, family, importer));
    const isOld = new Map<string, Promise<boolean>>();
    for (const path of new Set([...edited.keys(), ...users])) {
      const file = edited.get(path);
      const added = file && addedLines(file);
      for (const { name, module, line, manifest } of await tip.findUndeclared(path)) {
        const isAdded = added?.has(line) ?? false;
        if (!isAdded && !users.has(path)) continue;
        if (
          await remember(isOld, `${name} ${manifest}`, () => base.isAlreadyUndeclared(name, manifest, family))
        )
          continue;
        // What the base supplied by itself and the change removes is a broken reference.
        const site = { path, root: scopeOf(manifest) };
        if (await importer.isSupplied({ ...site, snapshot: change.tip }, name, module)) continue;
        if (await importer.isSupplied({ ...site, snapshot: change.base }, name, module)) continue;
        const lines = family === 'python' ? splitLines((await change.tip.readText(path)) ?? '') : [];
        found.push({
          path,
          line,
          name,
          manifest,
          isDeferred: /^\s+(import|from) /.test(lines[line - 1] ?? ''),
          isIndirect: await tip.isIndirect(name, path),
          wasDeclared: !isAdded,
        });
      }
    }
  }
  return found;
}
