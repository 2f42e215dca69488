import type { Side } from '#contract/change.ts';
import type { UseKind } from '#contract/symbols.ts';
import { folderOf, TOP_LEVEL, type Located, type Meaning, type SourceFile } from '../languages/index.ts';
import type { Comparison } from '../symbols/changes/comparison.ts';
import { isAssignedAnywhere } from '../symbols/changes/outside-assignments.ts';
import { keyOf } from '../symbols/located.ts';
import type { FileUnits } from './syntax/unit.ts';

/** One side of a changed file. */
export interface Version extends FileUnits {
  source: SourceFile;
}

const USAGES: UseKind[] = ['value', 'type'];
const RELATIVE_IMPORT = /^from \.|"\.|\b(super|self) ::/;

/** The import statements that bind a name or, with none, those that may. */
function importsOf({ units }: Version, name: string): string[] {
  const bindings = units.flatMap((unit) => unit.bindings);
  const named = bindings.filter((binding) => binding.name === name);
  const open = bindings.filter((binding) => binding.name === null && /\*|^import \. /.test(binding.text));
  return (named.length > 0 ? named : open).map(({ text }) => text);
}

/** For names that lead out of the repository, or nowhere. */
function isImportedAlike(name: string, { base, tip }: Record<Side, Version>, isSameModule: boolean): boolean {
  const [before, after] = [importsOf(base, name), importsOf(tip, name)];
  const isDotted = (text: string): boolean => /^import \w+ \./.test(text);
  if (isSameModule && ![...before, ...after].some(isDotted)) return true;
  const isSamePlace =
    base.source.path === tip.source.path ||
    (folderOf(base.source.path) === folderOf(tip.source.path) && base.source.language.family !== 'rust');
  if (!isSamePlace && after.some((text) => RELATIVE_IMPORT.test(text))) return false;
  // Of several submodules of one package, the new place needs only those that it uses.
  return after.some(isDotted) ? after.every((text) => before.includes(text)) : before.join() === after.join();
}

/** Python's `from a import x` takes the value that `x` has then, and misses a later `a.x = …`. */
async function isCopiedByImport({ tip }: Comparison, { file, definition }: Located): Promise<boolean> {
  const isVariable = definition.kind === 'variable' || definition.kind === 'constant';
  return (
    file.language.family === 'python' &&
    isVariable &&
    isAssignedAnywhere(tip.codebase, definition.name, file.language)
  );
}

/** Whether a name at the top of one file of the base means what it does at the top of one file of the tip. */
export async function meansTheSame(
  comparison: Comparison,
  name: string,
  files: Record<Side, Version>,
): Promise<boolean> {
  if (files.base.rebound.includes(name) || files.tip.rebound.includes(name)) return false;
  const meaningOn = (side: Side, kind: UseKind): Promise<Meaning> =>
    comparison[side].meaningOf(files[side].source, { container: TOP_LEVEL, chain: [name], kind });
  const isDeclared = ({ units }: Version): boolean =>
    units.some(({ role, declares }) => role !== 'import' && declares.includes(name));
  let isResolved = false;
  for (const usage of USAGES) {
    const [before, after] = [await meaningOn('base', usage), await meaningOn('tip', usage)];
    if (before.kind === 'symbols' && after.kind === 'symbols') {
      const became = before.symbols.map((symbol) => {
        const pair = comparison.structure.pairOf(symbol);
        return pair ? pair.tip && keyOf(pair.tip) : keyOf(symbol);
      });
      if (became.join() !== after.symbols.map(keyOf).join()) return false;
      for (const symbol of after.symbols) if (await isCopiedByImport(comparison, symbol)) return false;
      isResolved = true;
    } else if (before.kind === 'module' && after.kind === 'module') {
      if (before.module.id !== after.module.id || !isImportedAlike(name, files, true)) return false;
      isResolved = true;
    } else if (before.kind !== after.kind) return false;
  }
  return (
    isResolved || (!isDeclared(files.base) && !isDeclared(files.tip) && isImportedAlike(name, files, false))
  );
}

/** The files that a file imports as it loads: all of them, or those that it takes `name` from. */
export async function filesImported(
  comparison: Comparison,
  side: Side,
  file: SourceFile,
  name?: string,
): Promise<string[]> {
  const paths: string[] = [];
  const text = file.language.family === 'python' ? await comparison[side].codebase.readText(file.path) : null;
  const lines = text?.split('\n') ?? [];
  const isOnlyForTypes = (line: number): boolean =>
    /^if (\w+\.)?TYPE_CHECKING:/.test(lines.slice(0, line).findLast((one) => /^[^\s#]/.test(one)) ?? '');
  for (const imported of file.imports.filter(({ line }) => !isOnlyForTypes(line))) {
    if (imported.container !== TOP_LEVEL || (name !== undefined && imported.name !== name)) continue;
    const meanings = [await comparison[side].moduleOf(file, imported)];
    // In `from package import module`, the name is a file too.
    if (name === undefined && imported.local)
      meanings.push(
        await comparison[side].meaningOf(file, {
          container: TOP_LEVEL,
          chain: [imported.local],
          kind: 'value',
        }),
      );
    for (const meaning of meanings) if (meaning.kind === 'module') paths.push(...meaning.module.files);
  }
  return paths;
}
