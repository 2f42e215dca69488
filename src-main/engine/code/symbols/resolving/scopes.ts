import {
  exportsByName,
  EXTERNAL,
  groupedBy,
  isType,
  MISSING,
  TOP_LEVEL,
  UNKNOWN,
  type Definition,
  type Import,
  type Meaning,
  type Module,
  type Site,
  type SourceFile,
  type Usage,
} from '../../languages/index.ts';
import { definitionsNamed, locate } from '../located.ts';
import { either, found, INHERITED, isDoubted, isFound, preferFound } from './meanings.ts';
import type { Walk } from './walk.ts';

const importsByLocal = groupedBy(({ local }: Import) => local);
const importsByName = groupedBy(({ name }: Import) => name);

export function accepts({ language }: SourceFile, definition: Definition, usage: Usage): boolean {
  return usage === 'import' || (language.accepts?.(definition, usage) ?? true);
}

/** What one scope defines or imports by name. From `outside`, only exported imports count. */
export async function lookUpInScope(
  walk: Walk,
  site: Site,
  name: string,
  usage: Usage,
  outside: boolean,
): Promise<Meaning> {
  const { file, container } = site;
  const definitions = definitionsNamed(file, name).filter(
    (one) => one.container === container && !one.owner && accepts(file, one, usage),
  );
  const meanings = [found(definitions.map((definition) => ({ file, definition })))];
  for (const imported of importsByLocal(file.imports, name)) {
    if (imported.container !== container || (outside && !imported.exported)) continue;
    meanings.push(await walk.imported(site, imported, usage));
  }
  return either(meanings);
}

export async function lookUpInStarImports(
  walk: Walk,
  site: Site,
  name: string,
  usage: Usage,
  outside: boolean,
): Promise<Meaning> {
  const stars = importsByName(site.file.imports, '*');
  if (stars.length === 0) return MISSING;
  // A package's index may pass on hundreds of modules, and each of its importers asks for the same names.
  return walk.share(site.file, `${site.container} ${outside} ${usage} ${name}`, async () => {
    const meanings: Meaning[] = [];
    for (const imported of stars) {
      if (imported.container !== site.container || (outside && !imported.exported)) continue;
      const module = await walk.moduleOf(site, imported);
      meanings.push(module.kind === 'external' ? UNKNOWN : await walk.member(module, name, usage));
    }
    return preferFound(meanings);
  });
}

/** Whether a file may hold the name in a part that did not parse. */
export async function mayDefineUnparsed(walk: Walk, file: SourceFile, name: string): Promise<boolean> {
  return file.errors.length > 0 && (await walk.codebase.mentioning(name, [file.path])).length > 0;
}

async function lookUpExport(walk: Walk, file: SourceFile, name: string, usage: Usage): Promise<Meaning> {
  const site = { file, container: TOP_LEVEL };
  const meanings = file.exports ? [] : [await lookUpInScope(walk, site, name, usage, true)];
  for (const exported of exportsByName(file.exports, name)) {
    const meaning = await walk.evaluate(site, exported.value, usage);
    // An export of something that is gone is reported where it stands, and not again at each importer.
    meanings.push(meaning.kind === 'missing' ? EXTERNAL : meaning);
  }
  const named = either(meanings);
  if (named.kind !== 'missing') return named;
  const starred =
    name === 'default' && file.exports ? MISSING : await lookUpInStarImports(walk, site, name, usage, true);
  return starred.kind === 'missing' && (file.open || (await mayDefineUnparsed(walk, file, name)))
    ? UNKNOWN
    : starred;
}

async function lookUpInFiles(walk: Walk, module: Module, name: string, usage: Usage): Promise<Meaning> {
  const { codebase } = walk;
  // One file may supply a name through a `*` without holding it. Among many, parsing them all would cost too much.
  const paths = module.files.length > 1 ? await codebase.mentioning(name, module.files) : module.files;
  const files = await codebase.files(paths);
  const meanings = files.length < paths.length || module.open ? [UNKNOWN] : [];
  for (const file of files) meanings.push(await lookUpExport(walk, file, name, usage));
  return preferFound(meanings);
}

export async function lookUpInModule(
  walk: Walk,
  module: Module,
  name: string,
  usage: Usage,
): Promise<Meaning> {
  const own = await walk.guard(`module ${module.id} ${name}`, () => lookUpInFiles(walk, module, name, usage));
  if (isFound(own) || own.kind === 'external') return own;
  const below = async (): Promise<Meaning> =>
    (await walk.modules?.submodule?.(module, name, walk)) ?? MISSING;
  const submodule = await walk.guard(`below ${module.id} ${name}`, below);
  return own.kind === 'missing' ? submodule : either([own, submodule]);
}

async function lookUpInEnclosingType(walk: Walk, site: Site, name: string, usage: Usage): Promise<Meaning> {
  const symbol = locate(site.file, site.container);
  if (!symbol || !site.file.language.implicitMembers) return MISSING;
  const { definition } = symbol;
  if (!isType(definition) && !definition.owner) return MISSING;
  const type = definition.owner ? await walk.follow(symbol, definition.owner, 'type') : found([symbol]);
  return type.kind === 'symbols'
    ? walk.member({ kind: 'instance', types: type.symbols }, name, usage)
    : INHERITED;
}

/** A broken import still hides a built-in of its name. Not so where types and values have separate names. */
function isBoundByImport(walk: Walk, { imports, language }: SourceFile, name: string): boolean {
  const binds = (one: Import): boolean => one.container === TOP_LEVEL && !walk.isFollowing(one);
  return !language.accepts && importsByLocal(imports, name).some(binds);
}

/** A bare name, from the innermost scope outward. */
export async function lookUpName(walk: Walk, from: Site, name: string, usage: Usage): Promise<Meaning> {
  const { file } = from;
  const { modules } = walk;
  const doubts: Meaning[] = [];
  const settles = (meaning: Meaning): boolean => {
    if (meaning.kind === 'unknown') doubts.push(meaning);
    return meaning.kind !== 'unknown' && meaning.kind !== 'missing';
  };

  for (let container = from.container; ; container = file.definitions[container]?.container ?? TOP_LEVEL) {
    const site = { file, container };
    const isModule = container === TOP_LEVEL || file.definitions[container]?.kind === 'module';
    const own = isModule
      ? await lookUpInScope(walk, site, name, usage, false)
      : await lookUpInEnclosingType(walk, site, name, usage);
    if (settles(own) && container !== TOP_LEVEL) return own;

    if (container === TOP_LEVEL) {
      // Files of one package may each define the name, as overloads or for different platforms.
      const isDefinedHere = definitionsNamed(file, name).some(
        (one) => one.container === TOP_LEVEL && !one.owner,
      );
      if (!isDefinedHere && (own.kind !== 'missing' || isBoundByImport(walk, file, name))) return own;
      const meanings = [own];
      for (const module of (await modules?.implicit?.(file)) ?? [])
        meanings.push(await walk.member({ kind: 'module', module }, name, usage));
      const shared = preferFound(meanings);
      if (settles(shared)) return shared;
    }
    const starred = await lookUpInStarImports(walk, site, name, usage, false);
    if (settles(starred)) return starred;
    if (container === TOP_LEVEL) break;
  }

  if (!modules) return UNKNOWN;
  const global = await walk.guard(`global ${file.path} ${name}`, () =>
    modules.global(from, name, walk, usage),
  );
  if (settles(global)) return global;
  if (file.open || file.errors.length > 0) return UNKNOWN;
  return isDoubted(global) && !doubts.includes(UNKNOWN) ? global : either(doubts);
}
