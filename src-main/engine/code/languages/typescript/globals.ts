import type { Use } from '../file-symbols.ts';
import { exportsByName } from '../grouped.ts';
import { MISSING, UNKNOWN, type Meaning, type Project, type SourceFile } from '../language.ts';
import { foldersAbove, nameOf } from '../paths.ts';

/** From TypeScript's own libraries, where the `globals` package lists only what exists at run time. */
const GLOBAL_TYPES =
  /^(Awaited|Partial|Required|Readonly\w*|Record|Pick|Omit\w*|Exclude|Extract|NonNullable|\w*Parameters|(Return|Instance|This|ThisParameter)Type|NoInfer|(Upper|Lower)case|(Unc|C)apitalize|(Promise|Array|ArrayBuffer)Like|(Async)?(Iterable|IterableIterator|Iterator|Generator|Disposable)|Promise\w+|Property(Key|Descriptor)|(Request|Response|Headers|Body)(Init|Info)|ErrorOptions|NodeJS|JSX|React|Deno|Bun)$/;

const MAX_FILES_READ = 40;

interface Globals {
  common: Set<string>;
  /** Of every environment that linters know. */
  all: Set<string>;
}

let known: Promise<Globals> | undefined;

async function loadGlobals(): Promise<Globals> {
  const { default: globals } = await import('globals');
  const { builtin, browser, node, worker, jest, mocha, vitest } = globals;
  const namesIn = (lists: object[]): Set<string> => new Set(lists.flatMap((names) => Object.keys(names)));
  return {
    common: namesIn([builtin, browser, node, worker, jest, mocha, vitest]),
    all: namesIn(Object.values(globals)),
  };
}

/** Whether some common runtime has this name without an import. */
export async function isGlobal(name: string): Promise<boolean> {
  return GLOBAL_TYPES.test(name) || (await (known ??= loadGlobals())).common.has(name);
}

/** Bundlers and frameworks define names of these forms. */
const INJECTED = /^(\$|__|[A-Z\d_]+$|(cy|Cypress|gtag|Astro)$)/;
const LINTER_CONFIG = /^(\.eslintrc.*|eslint\.config\..*|\.jshintrc|biome\.jsonc?|package\.json)$/;

/** For a bare name that nothing defines or imports: is it a mistake, or a global from somewhere else? */
export async function confirmUndefinedName(
  project: Project,
  file: SourceFile,
  { name, call }: Use,
): Promise<Meaning> {
  if (INJECTED.test(name) || (await (known ??= loadGlobals())).all.has(name)) return UNKNOWN;
  const text = (await project.readText(file.path)) ?? '';
  // Declared for a linter, tested with `typeof`, or made by assigning to it.
  const word = name.replace(/\W/g, '\\$&');
  if (
    new RegExp(
      `(\\bglobals?\\b[^*\\n]*|typeof )\\b${word}\\b|\\b${word} ?=[^=>]|\\bvar\\b[^;\\n]*\\b${word}\\b`,
    ).test(text)
  )
    return UNKNOWN;
  const configs = foldersAbove(file.path)
    .flatMap((folder) => project.filesIn(folder) ?? [])
    .filter((path) => LINTER_CONFIG.test(nameOf(path)));
  if ((await project.mentioning(name, configs)).length > 0) return UNKNOWN;

  const makesGlobal = new RegExp(`\\b(global(This)?|window|self)\\b[^\\n;]*\\b${word}\\b`);
  let isExported = false;
  for (const path of (await project.mentioning(name)).slice(0, MAX_FILES_READ)) {
    if (makesGlobal.test((await project.readText(path)) ?? '')) return UNKNOWN;
    isExported ||= exportsByName((await project.file(path))?.exports, name).length > 0;
  }
  // Libraries declare too many global types and values to list. One that the repository exports is a forgotten import.
  if (!call && !isExported) return UNKNOWN;
  const isModule = file.imports.length > 0 || (file.exports?.length ?? 0) > 0;
  if (!call && !/\.[cm]?[jt]sx?$/.test(file.path)) return UNKNOWN;
  return call && (isModule || /\.tsx?$/.test(file.path))
    ? MISSING
    : { kind: 'missing', doubt: 'Another script or a library may define it as a global.' };
}
