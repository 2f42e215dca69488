import { z } from 'zod';
import type { Side } from '#contract/change.ts';
import type { SkippedFile } from '#contract/finding.ts';
import { printableName } from '#contract/printable.ts';
import {
  qualifiedName,
  shownSymbol,
  type CodeSymbol,
  type Reference,
  type SymbolChange,
} from '#contract/symbols.ts';
import { count, listSome } from '#contract/wording.ts';
import type { ChangeSymbols, SnapshotSymbols } from '../../code/symbols/index.ts';
import type { Source } from './source.ts';
import { snapshotOn } from './subject.ts';
import { pathFilter } from './files.ts';
import { excerptRow, lineReader } from './grep.ts';
import type { Row } from './page.ts';
import { atSide, pathInput, requireChange, defineReviewTool, sideInput, type ToolContext } from './tool.ts';

const MAX_MATCHES = 60;

function symbolsOn(
  { source, symbols }: ToolContext,
  side: Side,
  signal?: AbortSignal,
): Promise<SnapshotSymbols> {
  return symbols.at(snapshotOn(source.subject, side), signal);
}

async function describeSymbol(source: Source, side: Side, symbol: CodeSymbol): Promise<string> {
  const { path, startLine, endLine, container, signature } = symbol;
  const declaration = await source.maskSignature(side, path, signature || symbol.name);
  return `${printableName(path)}:${startLine}-${endLine}${container ? ` in ${container}` : ''}: ${declaration}`;
}

function unparsedRows(skipped: readonly SkippedFile[]): Row[] {
  const paths = skipped.filter(({ kind }) => kind === 'failed').map(({ path }) => printableName(path));
  return paths.length > 0 ? [{ text: `[Not parsed, so not searched: ${listSome(paths)}.]` }] : [];
}

/** Each use with its masked line. Uses in files that cannot be read are only counted. */
async function* useRows(
  source: Source,
  side: Side,
  uses: readonly { use: Reference; mark: string }[],
): AsyncGenerator<Row> {
  const lineAt = lineReader(source, side);
  let hidden = 0;
  for (const { use, mark } of uses) {
    const text = await lineAt(use.path, use.line);
    if (text === undefined) hidden += 1;
    else yield excerptRow(use.path, use.line, text, `${use.within ? ` in ${use.within}` : ''}${mark}`);
  }
  if (hidden > 0) yield { text: `[${count(hidden, 'more use')} in files that cannot be read.]` };
}

const guessMark = ({ resolution }: Pick<Reference, 'resolution'>): string =>
  resolution === 'name-only' ? ' (same name only)' : '';

export const findSymbolsTool = defineReviewTool({
  name: 'find_symbols',
  description: 'Definitions by fuzzy name (save, Store.save), or all those in a path.',
  input: z.object({ query: z.string().optional(), path: pathInput.optional(), side: sideInput }),
  label: ({ query, path, side }) =>
    `Looked up ${query || 'symbols'}${path ? ` in ${path}` : ''}${atSide(side)}`,
  async *rows({ query = '', path, side = 'tip' }, context, signal) {
    const { source } = context;
    const { results, skipped } = await (await symbolsOn(context, side, signal)).search(query);
    const isWanted = pathFilter(path);
    const found = results.filter(
      (symbol) => isWanted(symbol.path) && source.whyWithheld(symbol.path) === null,
    );
    const shown = query === '' ? found : found.slice(0, MAX_MATCHES);
    yield* unparsedRows(skipped.filter((file) => isWanted(file.path)));
    for (const symbol of shown) yield { text: await describeSymbol(source, side, symbol) };
    if (shown.length < found.length)
      yield { text: `[Cut here. ${found.length - shown.length} poorer matches follow.]` };
  },
  whenCut: () => 'Give a name or a narrower path.',
  whenEmpty: 'No symbol matches. For a language that is not parsed, use grep.',
});

export const findReferencesTool = defineReviewTool({
  name: 'find_references',
  description:
    'Uses of a symbol (save, Store.save), followed through imports; path narrows where it is defined.',
  input: z.object({ name: z.string().min(1), path: pathInput.optional(), side: sideInput }),
  label: ({ name, side }) => `Found the uses of ${name}${atSide(side)}`,
  async *rows({ name, path, side = 'tip' }, context, signal) {
    const { source } = context;
    const symbols = await symbolsOn(context, side, signal);
    const all = await symbols.referencesByName(name);
    const isWanted = pathFilter(path);
    const defined = all.symbols.filter((one) => isWanted(one.path) && source.whyWithheld(one.path) === null);
    if (defined.length === 0) return;
    const found =
      defined.length === all.symbols.length
        ? [all]
        : await Promise.all(defined.map((one) => symbols.references(one)));
    const uses = found.flatMap(({ results }) => results);
    for (const symbol of defined) yield { text: `Defined at ${await describeSymbol(source, side, symbol)}` };
    yield* [...unparsedRows(all.skipped), { text: `${count(uses.length, 'use')}.` }];
    yield* useRows(
      source,
      side,
      uses.map((use) => ({ use, mark: guessMark(use) })),
    );
  },
  whenCut: () => 'Narrow it with a qualified name or a path, or use grep.',
  whenEmpty: 'Nothing with that name is defined there. Try find_symbols, the other side, or grep.',
});

export function isWithheld(source: Source, { base, tip }: SymbolChange): boolean {
  return [base, tip].some((symbol) => symbol !== null && source.whyWithheld(symbol.path) !== null);
}

export async function changeRow(source: Source, change: SymbolChange): Promise<Row> {
  const { side, symbol } = shownSymbol(change);
  const was = change.base && change.tip && change.kind !== 'body' ? change.base : null;
  const before = was ? `\n  was ${await describeSymbol(source, 'base', was)}` : '';
  return { text: `${change.kind}: ${await describeSymbol(source, side, symbol)}${before}` };
}

async function* userRows(source: Source, changes: ChangeSymbols, { id }: SymbolChange): AsyncGenerator<Row> {
  const { side, users, truncated } = await changes.impact(id);
  yield {
    text: `${count(users.length, 'user')}${truncated ? ' before the search stopped' : ''}${atSide(side)}.`,
  };
  const uses = users.map((user) => {
    const facts = [
      user.depth > 1 && `${user.depth} steps away`,
      !user.inDiff && 'file unchanged',
      user.isTest && 'test',
    ];
    const listed = facts.filter(Boolean).join(', ');
    return { use: user.use, mark: `${listed && ` (${listed})`}${guessMark(user)}` };
  });
  yield* useRows(source, side, uses);
}

export const impactTool = defineReviewTool({
  name: 'get_impact',
  description:
    'The symbols that the change alters. With a name, all that depends on that one, tests included.',
  input: z.object({ name: z.string().optional(), path: pathInput.optional() }),
  label: ({ name, path }) =>
    name ? `Traced the impact of ${name}` : `Listed the changed symbols${path ? ` in ${path}` : ''}`,
  async *rows({ name, path }, { source, symbols }, signal) {
    const changes = await symbols.of(requireChange(source), signal);
    const { files, skipped } = await changes.diff();
    const isWanted = pathFilter(path);
    yield* unparsedRows(skipped.filter((file) => isWanted(file.path)));
    for (const one of files.filter((file) => isWanted(file.path)).flatMap((file) => file.changes)) {
      const versions = [one.base, one.tip].filter((symbol) => symbol !== null);
      if (isWithheld(source, one)) continue;
      if (name && !versions.some((symbol) => `.${qualifiedName(symbol)}`.endsWith(`.${name}`))) continue;
      yield await changeRow(source, one);
      if (name) yield* userRows(source, changes, one);
    }
  },
  whenCut: () => 'Give a qualified name or a narrower path.',
  whenEmpty: 'No changed symbol matches. For one that did not change, use find_references.',
});
