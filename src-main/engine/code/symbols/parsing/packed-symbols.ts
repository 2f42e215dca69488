import type { SkippedFile } from '#contract/finding.ts';
import type { UseKind } from '#contract/symbols.ts';
import type { CallShape, Chain, Declarations, FileSymbols, Use } from '../../languages/index.ts';

/** FileSymbols as they travel and are stored. Uses are most of them, so those are unpacked one name at a time. */
export interface PackedSymbols {
  symbolCount: number;
  /** JSON. */
  declarations: Buffer;
  /** A line for each name: the name as JSON, a tab, and its uses as JSON. */
  uses: Buffer;
}

/** A `transient` failure may not happen again, so it is not cached. */
export type SkipReason = Omit<SkippedFile, 'path'> & { transient?: boolean };

export type ParseResult = PackedSymbols | SkipReason;

/** A chain of 0 is the name alone, and a call that is a number has only positional arguments. */
type PackedUse = [
  line: number,
  column: number,
  kind: number,
  container: number,
  Chain | 0,
  (CallShape | number)?,
];

const KINDS: UseKind[] = ['value', 'call', 'type', 'import'];
const LINE_FEED = 10;
const TAB = 9;
const SCANS_WORTH_A_TABLE = 50;

export function packSymbols({ uses, ...declarations }: FileSymbols): PackedSymbols {
  const byName = new Map<string, PackedUse[]>();
  for (const { name, line, column, kind, container, chain, call } of uses) {
    const isBare = chain.length === 1 && chain[0] === name;
    const packed: PackedUse = [line, column, KINDS.indexOf(kind), container, isBare ? 0 : chain];
    if (call)
      packed.push(
        call.spread || call.trailing || call.types || call.keywords?.length ? call : call.positional,
      );
    const named = byName.get(name);
    if (named) named.push(packed);
    else byName.set(name, [packed]);
  }
  let lines = '\n';
  for (const [name, named] of byName) lines += `${JSON.stringify(name)}\t${JSON.stringify(named)}\n`;
  return {
    symbolCount: declarations.definitions.length,
    declarations: Buffer.from(JSON.stringify(declarations)),
    uses: Buffer.from(lines),
  };
}

export function unpackDeclarations({ declarations }: PackedSymbols): Declarations {
  return JSON.parse(declarations.toString()) as Declarations;
}

function* linesOf(uses: Buffer): Generator<[name: string, start: number]> {
  for (let start = 1; start < uses.length; start = uses.indexOf(LINE_FEED, start) + 1) {
    yield [JSON.parse(uses.toString('utf8', start, uses.indexOf(TAB, start))) as string, start];
  }
}

/** For each file, how often it has been scanned for a name, and after many scans a table of its names. */
const lookups = new WeakMap<Buffer, number | Map<string, number>>();

function findLine(uses: Buffer, name: string): number {
  let known = lookups.get(uses) ?? 0;
  if (typeof known === 'number') {
    known = known < SCANS_WORTH_A_TABLE ? known + 1 : new Map(linesOf(uses));
    lookups.set(uses, known);
  }
  return typeof known === 'number' ? uses.indexOf(`\n${JSON.stringify(name)}\t`) : (known.get(name) ?? -1);
}

function unpackUse(name: string, [line, column, kind, container, chain, call]: PackedUse): Use {
  return {
    name,
    line,
    column,
    kind: KINDS[kind] as UseKind,
    container,
    chain: chain || [name],
    call: typeof call === 'number' ? { positional: call } : call,
  };
}

export function unpackUses(uses: Buffer, name: string): Use[] {
  const found = findLine(uses, name);
  if (found === -1) return [];
  const start = uses.indexOf(TAB, found) + 1;
  const packed = JSON.parse(uses.toString('utf8', start, uses.indexOf(LINE_FEED, start))) as PackedUse[];
  return packed.map((use) => unpackUse(name, use));
}

export function unpackUsesOnLines(uses: Buffer, lines: ReadonlySet<number>): Use[] {
  const found: Use[] = [];
  for (const row of lines.size > 0 ? uses.toString().split('\n').slice(1, -1) : []) {
    const [name, packed] = JSON.parse(`[${row.replace('\t', ',')}]`) as [string, PackedUse[]];
    for (const use of packed) if (lines.has(use[0])) found.push(unpackUse(name, use));
  }
  return found;
}

export function usedNames(uses: Buffer): string[] {
  return Array.from(linesOf(uses), ([name]) => name);
}
