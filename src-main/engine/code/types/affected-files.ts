import { shownSymbol, type SymbolChange } from '#contract/symbols.ts';
import type { DiffedFile } from '../../change/index.ts';
import { folderOf, nameOf, stemOf } from '../languages/index.ts';
import type { RuleContext } from '../rules/index.ts';

/** Code that holds every one of these words may use something that changed. */
type Clue = string[];

/** The word by which other files import this one. */
export function moduleWordOf(path: string): string {
  return /^(index|__init__)$/.test(stemOf(path)) ? nameOf(folderOf(path)) : stemOf(path);
}

/** A decorator counts as part of the body, and can change how a function is used. */
function altersOnlyStatements({ kind, base, tip }: SymbolChange): boolean {
  if (kind !== 'body' || !base || !tip || !/function|method|constructor/.test(base.kind)) return false;
  return base.line - base.startLine === tip.line - tip.startLine;
}

function cluesTo(change: SymbolChange): Clue[] {
  if (altersOnlyStatements(change)) return [];
  const { name, container, kind, path, signature } = change.base ?? shownSymbol(change).symbol;
  const owner = container?.split('.').at(-1);
  if (change.kind === 'added') {
    // A new method can break only a class that extends its owner, and a new field only code that must supply it.
    const isOptional = kind === 'field' && (/=|\?:/.test(signature) || !signature.includes(':'));
    if (!owner || isOptional) return [];
    return kind === 'method' ? [[owner, 'class']] : [[owner]];
  }
  if (kind === 'constructor' || /^__\w+__$/.test(name)) return owner ? [[owner]] : [];
  if (change.kind === 'body') return [[name, owner ?? moduleWordOf(path)]];
  // A declared field may be given by position, with no mention of its name.
  return owner && kind === 'field' && signature.includes(':') ? [[name], [owner]] : [[name]];
}

/** Those of `candidates` that name something which the change alters in `files`. Nothing is parsed. */
export async function findAffectedFiles(
  { change, symbols, signal }: RuleContext,
  files: readonly DiffedFile[],
  candidates: readonly string[],
): Promise<string[]> {
  const paths = new Set(files.map(({ path }) => path));
  const structures = (await symbols.diff()).files.filter(({ path }) => paths.has(path));
  const clues: Clue[] = [
    ...structures.flatMap(({ changes }) => changes.flatMap(cluesTo)),
    ...structures.flatMap(({ path, importsDropped }) =>
      importsDropped.map(({ name }) => [moduleWordOf(path), ...(name && name !== '*' ? [name] : [])]),
    ),
    ...files
      .filter(({ tip, oldPath }) => !tip || oldPath)
      .map(({ path, oldPath }) => [moduleWordOf(oldPath ?? path)]),
  ];
  if (clues.length === 0) return [];
  const affected: string[] = [];
  for (const path of candidates) {
    signal?.throwIfAborted();
    const text = (await change.tip.readText(path)) ?? '';
    const words = new Set(text.match(/[\p{ID_Continue}$]+/gu));
    const holds = (word: string): boolean => words.has(word) || (/[-.]/.test(word) && text.includes(word));
    if (clues.some((clue) => clue.every(holds))) affected.push(path);
  }
  return affected;
}
