import { qualifiedName, type OutlineEntry } from '#contract/symbols.ts';
import type { Side } from '#contract/change.ts';
import type { Change, DiffedFile, Snapshot } from '../../../change/index.ts';
import { isCallable, isType, languageOf } from '../../languages/index.ts';
import { LineTable } from '../../languages/source-text.ts';
import type { ChangeSymbols, SnapshotSymbols } from '../../symbols/index.ts';
import { splitSource, type SourceParts } from '../source-parts.ts';
import { findAssertions, type Assertion } from './assertions.ts';
import { MARKERS, type MarkerKind } from './markers.ts';
import { endOfBrackets, indentOf } from './statements.ts';

/** A test, a group of tests, a helper function, or the whole file. */
export interface TestBlock {
  path: string;
  /** Empty for the whole file. */
  name: string;
  /** With the names of the blocks around it. */
  fullName: string;
  line: number;
  endLine: number;
  parent: TestBlock | undefined;
  /** Its own, and not those of the blocks inside it. They are not read where the change leaves it as it was. */
  assertions: Assertion[];
  markers: { kind: MarkerKind; line: number; text: string }[];
  /** Its lines, without strings and comments. */
  code: string;
}

/** One version of a file, with its blocks in order and the innermost block of each line. */
interface TestFile {
  parts: SourceParts;
  table: LineTable;
  blocks: TestBlock[];
  owners: TestBlock[];
}

/** Only so much of a line is searched for a marker. */
const LONGEST_LINE = 300;

type Span = Pick<TestBlock, 'name' | 'line' | 'endLine'>;

/** A test that is declared by a call, and not as a function. */
const TEST_CALL =
  /\b(?<=^[ \t]{0,80}(?:await |var _ = )?)(?:(?:RSpec\.|Deno\.)?[xf]?(?:it|test|describe|context|suite|specify|scenario|should)(?:\.\w+)*|skip(?= .*\bdo\b)|[FXP]?(?:It|Describe|Context|When)|TEST(?:_[FP]|_CASE)?|SECTION|t\.(?:Run|test))(?=\(|"| ["A-Z{]| do\b)/gm;

/** A block goes on while its lines are indented further, or start with a bracket of its own. */
function findLastLine(lines: string[], first: number): number {
  const indent = indentOf(lines[first - 1] ?? '');
  let last = first;
  for (let line = first + 1; line <= lines.length; line += 1) {
    const text = lines[line - 1] ?? '';
    if (indentOf(text) === -1) continue;
    if (indentOf(text) < indent || (indentOf(text) === indent && !/^\s*([)\]}{(]|end\b)/.test(text))) break;
    last = line;
  }
  return last;
}

function findTestCalls({ code, withStrings }: SourceParts, lines: string[], table: LineTable): Span[] {
  return [...code.matchAll(TEST_CALL)].flatMap(({ 0: callee, index }) => {
    let at = index + callee.length;
    // The title of `test.each(table)(title)` is in the second call.
    if (/\.(each|for|skipIf|runIf)$/.test(callee))
      at = code[at] === '(' ? endOfBrackets(code, at) : code.indexOf('(', at);
    const rest = withStrings.slice(at, at + 400).replace(/^[(\s]+/, '');
    const title = /^(["'`])((?:\\.|(?!\1).)*)/.exec(rest)?.[2];
    // Playwright skips a test from inside it with `test.skip(condition)`.
    if (title === undefined && /^test\.(skip|fixme|fail|slow|use|setTimeout)$|^f(it)$/.test(callee))
      return [];
    const name =
      title ??
      (/^TEST/.test(callee) ? /^[^)]*/ : /^[^,\n]*/).exec(rest)?.[0].replace(/DISABLED_| do\b.*/g, '');
    const { line } = table.position(index);
    return { name: name?.trim() || callee, line, endLine: findLastLine(lines, line) };
  });
}

function listFunctions(entries: OutlineEntry[]): Span[] {
  return entries.flatMap((entry) => [
    ...(isCallable(entry) || isType(entry)
      ? [{ ...entry, name: qualifiedName(entry).split('.').at(-1) ?? '' }]
      : []),
    ...listFunctions(entry.children),
  ]);
}

function nestBlocks(
  path: string,
  spans: Span[],
  text: string,
  table: LineTable,
): Pick<TestFile, 'blocks' | 'owners'> {
  const blocks: TestBlock[] = [];
  const owners: TestBlock[] = [];
  const whole = { name: '', line: 0, endLine: table.position(text.length).line };
  for (const { name, line, endLine } of [whole, ...spans.toSorted((a, b) => a.line - b.line)]) {
    const parent = owners[line];
    // A macro such as `TEST(a, b)` is seen both as a call and as a function.
    if (parent?.line === line) continue;
    const fullName = parent?.fullName ? `${parent.fullName} > ${name}` : name;
    const code = text.slice(table.startOf(Math.max(1, line)), table.startOf(endLine + 1) - 1);
    const block = { path, name, fullName, line, endLine, parent, assertions: [], markers: [], code };
    blocks.push(block);
    for (let at = line; at <= endLine; at += 1) owners[at] = block;
  }
  return { blocks, owners };
}

/** Whether a line inside a block runs only under some condition. */
function isGuarded(lines: string[], line: number, owner: TestBlock): boolean {
  const text = lines[line - 1] ?? '';
  const earlier = lines.slice(owner.line, line - 1);
  const outer = earlier.findLast((one) => indentOf(one) !== -1 && indentOf(one) < indentOf(text));
  const isInBranch = outer !== undefined && indentOf(outer) > indentOf(lines[owner.line - 1] ?? '');
  const mayHaveReturned = owner.name !== '' && earlier.some((one) => /\breturn\b/.test(one));
  return isInBranch || mayHaveReturned || /\b(if|unless)\b|&&|\|\|/.test(text);
}

/** Its blocks have their markers, and no assertions yet. Null where it is missing, or in an unknown language. */
async function readTestFile(
  snapshot: Snapshot,
  symbols: SnapshotSymbols,
  path: string,
): Promise<TestFile | null> {
  const language = languageOf(path);
  const text = await snapshot.readText(path);
  const parts = text === null ? null : splitSource(path, text);
  if (!language || !parts) return null;
  const lines = parts.code.split('\n');
  const written = parts.withStrings.split('\n');
  const table = new LineTable(parts.code);
  const calls = language.family === 'python' ? [] : findTestCalls(parts, lines, table);
  const { blocks, owners } = nestBlocks(
    path,
    [...calls, ...listFunctions((await symbols.outline(path)).symbols)],
    parts.code,
    table,
  );

  const patterns = MARKERS[language.id] ?? MARKERS[language.family] ?? [];
  for (const [index, code] of lines.entries()) {
    const line = index + 1;
    const marker = patterns.find(
      ({ place, pattern }) =>
        (place !== 'header' || owners[line]?.line === line) && pattern.test(code.slice(0, LONGEST_LINE)),
    );
    const owner = marker?.place === 'above' ? blocks.find((block) => block.line >= line) : owners[line];
    if (!marker || !owner) continue;
    const isSometimes = marker.place === 'body' && marker.kind === 'skip' && isGuarded(lines, line, owner);
    owner.markers.push({
      kind: isSometimes ? 'conditional' : marker.kind,
      line,
      text: written[index]?.trim() ?? '',
    });
  }
  return { parts, table, blocks, owners };
}

/** The text of each block whose name no other block has. */
function textsByName({ parts, table, blocks }: TestFile): Map<string, string> {
  const texts = new Map<string, string>();
  for (const [name, [block, namesake]] of Map.groupBy(blocks.slice(1), ({ fullName }) => fullName)) {
    if (!block || namesake) continue;
    texts.set(name, parts.withStrings.slice(table.startOf(block.line), table.startOf(block.endLine + 1)));
  }
  return texts;
}

/** Reads the assertions outside the blocks that are the same in the other version, which are most of a long file. */
function withAssertions(file: TestFile, other: TestFile | null): TestBlock[] {
  const { parts, table, blocks, owners } = file;
  const [own, others] = [textsByName(file), other && textsByName(other)];
  const ranges: [number, number][] = [];
  let from = 0;
  for (const { fullName, line, endLine } of blocks) {
    const isSame = own.has(fullName) && own.get(fullName) === others?.get(fullName);
    if (!isSame || table.startOf(line) < from) continue;
    ranges.push([from, table.startOf(line)]);
    from = table.startOf(endLine + 1);
  }
  ranges.push([from, Infinity]);
  for (const assertion of ranges.flatMap((range) => findAssertions(parts, table, range)))
    owners[assertion.line]?.assertions.push(assertion);
  return blocks;
}

/** On each side, the whole file comes first. */
export async function readTestBlocks(
  change: Change,
  symbols: ChangeSymbols,
  { path, oldPath = path }: DiffedFile,
): Promise<Record<Side, TestBlock[]>> {
  const base = await readTestFile(change.base, symbols.base, oldPath);
  const tip = await readTestFile(change.tip, symbols.tip, path);
  return { base: base ? withAssertions(base, tip) : [], tip: tip ? withAssertions(tip, base) : [] };
}
