import { readTexts, type Change, type DiffedFile } from '../../change/index.ts';
import type { Located } from '../languages/index.ts';
import type { Comparison } from '../symbols/changes/comparison.ts';
import type { ParsedChange } from '../symbols/changes/pairing.ts';
import type { Structure } from '../symbols/changes/structure.ts';
import { editAt, editsOf } from './edits.ts';
import { DIALECTS } from './syntax/dialects.ts';

/** What is never closed runs to the end, or each opening mark would start another search through the file. */
const STRING = /("""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)/.source;
const HASH_COMMENT = new RegExp(`${STRING}|#.*`, 'g');
/** A hunk may start inside a block comment, so a line that starts with `* ` is taken for a part of one. */
const SLASH_COMMENT = new RegExp(
  `${STRING}|//.*|/\\*[^]*?(?:\\*/|(?![^]))|^[ \\t]*(?:/?\\*+(?:[ /]|$)|# ).*`,
  'gm',
);

const withoutLayout = (text: string): string => text.replace(/[\s'"(),;\\]+/g, '');

/** Equal for texts that may differ only in comments and layout. It only decides what is worth parsing. */
function roughCode(path: string, text: string): string {
  const comment = /\.(pyi?|rb|rake|gemspec|ru|ya?ml)$/.test(path) ? HASH_COMMENT : SLASH_COMMENT;
  return withoutLayout(text.replace(comment, '$1'));
}

/** The changed files, by path, that may have lost or gained a definition that is the same elsewhere, or that import one. */
function findMoveCandidates({ files, pairs }: Structure, eachHunk: boolean): Set<string> {
  const changes = new Map(
    files.flatMap(({ diff, base, tip }) =>
      [base, tip].map((file) => [file, { path: diff.path, edits: editsOf(diff) }] as const),
    ),
  );
  const paths = new Set<string>();
  const names = new Set<string | undefined>();
  const placeOf = ({ file, definition }: Located, side: 'base' | 'tip'): [string, unknown] => {
    const { path = '', edits = [] } = changes.get(file) ?? {};
    return [path, editAt(edits, side, definition.line)];
  };
  for (const { base, tip } of pairs) {
    if (!base || !tip || base.definition.name !== tip.definition.name) continue;
    if (base.definition.bodyHash !== tip.definition.bodyHash) continue;
    const [[from, removal], [to, addition]] = [placeOf(base, 'base'), placeOf(tip, 'tip')];
    if (removal === addition || !removal || !addition) continue;
    paths.add(from).add(to);
    if (from !== to) names.add(tip.definition.name);
  }
  for (const { diff, base, tip } of names.size > 0 ? files : []) {
    // A new file with definitions of its own is code, whatever its imports are.
    if (!eachHunk && !base && tip?.definitions.length) continue;
    const edits = editsOf(diff);
    if (tip?.imports.some(({ name }) => name !== undefined && names.has(name)) && edits.length > 0)
      paths.add(diff.path);
  }
  return paths;
}

/** Whether a file, and each of its hunks, may differ only in comments and layout. Each answer is worked out on demand. */
export async function compareRoughly(
  change: Change,
  file: DiffedFile,
): Promise<{ isAlike(): boolean; hunks(): IteratorObject<boolean> }> {
  const { base, tip } = await readTexts(change, file);
  // The second test is for a hunk that starts inside a string, where comments cannot be told.
  const isAlike = (before: string, after: string): boolean =>
    roughCode(file.path, before) === roughCode(file.path, after) ||
    withoutLayout(before) === withoutLayout(after);
  const cut = (lines: string[], start: number, count: number): string =>
    lines.slice(start - 1, start - 1 + count).join('\n');
  return {
    isAlike: () => isAlike(base, tip),
    hunks() {
      const [before, after] = [base.split('\n'), tip.split('\n')];
      return file.hunks
        .values()
        .map(({ baseStart, baseCount, tipStart, tipCount }) =>
          isAlike(cut(before, baseStart, baseCount), cut(after, tipStart, tipCount)),
        );
    },
  };
}

/** The files that are worth parsing again. With `eachHunk`, also those in which only some hunks may be harmless. */
export async function findCandidates(
  { change, structure, tip: { codebase } }: Comparison,
  paths: ReadonlySet<string>,
  eachHunk: boolean,
): Promise<ParsedChange[]> {
  const moving = findMoveCandidates(structure, eachHunk);
  const edited = new Set(structure.changed.flatMap(({ base, tip }) => [base?.file, tip?.file]));
  const isWorthParsing = async ({ diff, base, tip }: ParsedChange): Promise<boolean> => {
    if (moving.has(diff.path)) return true;
    if (!base || !tip) return false;
    const rough = await compareRoughly(change, diff);
    if (eachHunk && rough.hunks().some(Boolean)) return true;
    // Where a symbol changed, the first hunk nearly always settles it.
    return ((!edited.has(base) && !edited.has(tip)) || rough.hunks().every(Boolean)) && rough.isAlike();
  };
  const candidates: ParsedChange[] = [];
  for (const file of structure.files) {
    if (!paths.has(file.diff.path) || !DIALECTS[(file.tip ?? file.base)?.language.id ?? '']) continue;
    await codebase.pause();
    if (await isWorthParsing(file)) candidates.push(file);
  }
  return candidates;
}
