import type { Side } from '#contract/change.ts';
import { count } from '#contract/wording.ts';
import type { SymbolMap, Symbols } from '../../code/symbols/index.ts';
import { fenced, type Source, snapshotOn } from '../../models/tools/index.ts';
import { piece, type Piece } from './piece.ts';

const CHARACTERS_PER_TOKEN = 3;
const LEAST_USEFUL_TOKENS = 100;
const LEGEND = 'Each file is followed by its symbols, as `line: signature`.';

async function buildMap(
  source: Source,
  symbols: Symbols,
  side: Side,
  tokens: number,
  { only, focus }: { only?: string[]; focus?: string[] },
): Promise<SymbolMap> {
  const snapshot = snapshotOn(source.subject, side);
  const paths = (only ?? [...(await snapshot.list()).keys()]).filter(
    (path) => source.whyWithheld(path) === null,
  );
  const maxChars = Math.floor(tokens * CHARACTERS_PER_TOKEN);
  const map = await (await symbols.at(snapshot)).map({ maxChars, only: paths, ...(focus && { focus }) });
  const lines: string[] = [];
  let path = '';
  for (const line of map.text.split('\n')) {
    if (!line.startsWith(' ')) path = line;
    lines.push(line === path ? line : await source.maskSignature(side, path, line));
  }
  return { ...map, text: lines.join('\n') };
}

function mapPiece(
  name: string,
  about: string,
  { text, symbols, omitted }: SymbolMap,
  notes: string[] = [],
): Piece {
  if (omitted > 0)
    notes.push(
      `${symbols.toLocaleString('en-US')} of ${count(symbols + omitted, 'symbol')}, the most used first`,
    );
  const note = notes.length > 0 ? `${name}: ${notes.join('; ')}` : undefined;
  return piece(name, symbols > 0 ? `# ${name}\n${about}\n${fenced(text)}` : '', { note });
}

const noRoomFor = (name: string): Piece => piece(name, '', { note: `${name}: left out for lack of room` });

/** The changed files come first. The ticks play no part, so the map stays cached while they change. */
export async function symbolMapPiece(source: Source, symbols: Symbols, tokens: number): Promise<Piece> {
  const name = 'Symbol map';
  if (tokens < LEAST_USEFUL_TOKENS) return noRoomFor(name);
  const { change } = source.subject;
  const map = await buildMap(source, symbols, 'tip', tokens, {
    focus: change?.files.map(({ path }) => path) ?? [],
  });
  return mapPiece(name, `${change ? 'The code after the change. ' : ''}${LEGEND}`, map);
}

/** The whole map where it fits, and otherwise that of the files which differ. */
export async function preChangeMapPiece(source: Source, symbols: Symbols, tokens: number): Promise<Piece> {
  const name = 'Pre-change symbol map';
  if (tokens < LEAST_USEFUL_TOKENS) return noRoomFor(name);
  const about = 'The code at the base, to compare with the symbol map above.';
  const whole = await buildMap(source, symbols, 'base', tokens, {});
  if (whole.omitted === 0) return mapPiece(name, about, whole);
  const only =
    source.subject.change?.files.flatMap((file) => (file.base ? [file.oldPath ?? file.path] : [])) ?? [];
  const differing = await buildMap(source, symbols, 'base', tokens, { only });
  return mapPiece(name, `${about} It holds only the files that differ.`, differing, [
    'only the changed files',
  ]);
}
