import type { CodeSymbol, SymbolChange } from '#contract/symbols.ts';
import type { Snapshot } from '../../change/index.ts';
import { splitLines } from '../../git/index.ts';
import type { Codebase } from '../symbols/codebase.ts';
import type { ChangeSymbols } from '../symbols/index.ts';

/** A string with nothing put into it, a word, a line's indentation, or any other character but a space. */
const TOKEN = /(?<!\w)(["'])(?:\\.|(?!\1)[^\\\n$])*\1|[\p{L}\p{N}_$]+|\n[ \t]*|\S/gu;

const tokensOf = (text: string): string[] => text.match(TOKEN) ?? [];

async function readDefinition(
  snapshot: Snapshot,
  { path, startLine, endLine }: CodeSymbol,
): Promise<string[]> {
  const lines = splitLines((await snapshot.readText(path)) ?? '');
  return tokensOf(lines.slice(startLine - 1, endLine).join('\n'));
}

/** Whether the word there is a variable, and not a member, a key, a keyword argument or a shorthand property. */
function isVariable(tokens: string[], at: number): boolean {
  const [before = '', after = ''] = [
    tokens.findLast((token, index) => index < at && token.trim()),
    tokens[at + 1],
  ];
  if (before === '.') return false;
  if (!/^[({,]$/.test(before)) return true;
  if (after === ':' || (after === '=' && tokens[at + 2] !== '=')) return false;
  let depth = 0;
  const opening = tokens.findLastIndex(
    (token, index) =>
      index < at && (depth += Number(/^[([{]$/.test(token)) - Number(/^[)\]}]$/.test(token))) > 0,
  );
  const isInterpolation = /^[$#]$/.test(tokens[opening - 1] ?? '');
  return tokens[opening] !== '{' || isInterpolation || !/^[,}\n]/.test(after);
}

async function parametersOf(codebase: Codebase, { path, line, name }: CodeSymbol): Promise<string[]> {
  const definition = (await codebase.file(path))?.definitions.find(
    (one) => one.line === line && one.name === name,
  );
  return definition?.parameters?.map((parameter) => parameter.name) ?? [];
}

/**
 * The old names of a function's parameters, where renaming them is all that happened to it. This goes by its text, so
 * it serves to rank risks, and never to label a file.
 */
export async function findRenamedParameters(
  symbols: ChangeSymbols,
  { kind, base, tip }: SymbolChange,
): Promise<string[]> {
  if (kind !== 'signature' || !base || !tip) return [];
  const { change, ...sides } = await symbols.compare();
  const [old, current] = [
    await parametersOf(sides.base.codebase, base),
    await parametersOf(sides.tip.codebase, tip),
  ];
  const renames = new Map(
    old.flatMap((name, at) => (name === current[at] ? [] : [[name, current[at] ?? ''] as const])),
  );
  if (renames.size === 0) return [];
  const [before, after] = [await readDefinition(change.base, base), await readDefinition(change.tip, tip)];
  const taken = new Set(renames.values());
  const declared = new Set<string>();
  const isRenamedThroughout = before.every((was, at) => {
    const now = renames.get(was);
    if (taken.has(was) && isVariable(before, at)) return false;
    if (now === undefined) return after[at] === was;
    const isDeclaration = !declared.has(was) && after[at] === now;
    if (isDeclaration) declared.add(was);
    return isDeclaration || after[at] === (isVariable(before, at) ? now : was);
  });
  return isRenamedThroughout && before.length === after.length ? [...renames.keys()] : [];
}
