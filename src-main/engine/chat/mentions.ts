import { basename, dirname } from 'node:path/posix';
import Fuse from 'fuse.js';
import type { Mention } from '#contract/chat-context.ts';
import type { Selection } from '#contract/chat-message.ts';
import { qualifiedName, type CodeSymbol } from '#contract/symbols.ts';
import type { ChatContext } from './context/chat-context.ts';

const CODE = /```[^]*?(?:```|$)|`[^`\n]*`/g;
const MENTION = /(?<![^\s(])@(?:"([^"\n]+)"|([^\s"]+))/g;
const MAX_COMPLETIONS = 12;
const LEAST_SYMBOL_QUERY = 2;
const MAX_FUZZY_CANDIDATES = 2000;

interface Mentioned {
  files: string[];
  symbols: (Selection & { symbol: string })[];
  notices: string[];
}

const insertFor = (target: string): string => (/\s/.test(target) ? `@"${target}"` : `@${target}`);

/** The changed files first. Deleted ones count, as their diff can be sent. */
async function mentionablePaths({ source }: ChatContext): Promise<{ changed: string[]; all: string[] }> {
  const { tip, change } = source.subject;
  const changed = change?.files.map(({ path }) => path) ?? [];
  return { changed, all: [...new Set([...changed, ...(await tip.list()).keys()])] };
}

/** A path, the end of just one path, or a folder, which stands for the changed files in it. */
async function filesNamed(context: ChatContext, name: string): Promise<string[]> {
  const { changed, all } = await mentionablePaths(context);
  if (all.includes(name)) return [name];
  const ending = all.filter((path) => path.endsWith(`/${name}`));
  if (ending.length === 1) return ending;
  return changed.filter((path) => path.startsWith(name.replace(/\/?$/, '/')));
}

async function searchSymbols({ source, symbols }: ChatContext, query: string): Promise<CodeSymbol[]> {
  const [, path = '', name = ''] = /^(?:(.*)#)?(.*)$/s.exec(query) ?? [];
  const { results } = await (await symbols.at(source.subject.tip)).search(name);
  return results.filter((symbol) => symbol.path.endsWith(path) && source.whyWithheld(symbol.path) === null);
}

/** `name`, `Type.name` or `path#name`. A name that several files define is too vague to quote. */
async function symbolsNamed(context: ChatContext, query: string): Promise<Mentioned['symbols']> {
  const name = query.slice(query.lastIndexOf('#') + 1);
  const found = (await searchSymbols(context, query)).filter((one) =>
    `.${qualifiedName(one)}`.endsWith(`.${name}`),
  );
  const inNamedFile = found.filter(({ path }) => query.startsWith(`${path}#`));
  const meant = inNamedFile.length > 0 ? inNamedFile : found;
  if (new Set(meant.map(({ path }) => path)).size > 1) return [];
  return meant.map((one) => ({
    path: one.path,
    side: 'tip',
    first: one.startLine,
    last: one.endLine,
    symbol: qualifiedName(one),
  }));
}

/** An `@` inside code is a decorator or an address, and no mention. */
export async function resolveMentions(context: ChatContext, text: string): Promise<Mentioned> {
  const mentioned: Mentioned = { files: [], symbols: [], notices: [] };
  const matches = text.replace(CODE, ' ').matchAll(MENTION);
  for (const name of new Set(
    matches.map(([, quoted, bare = '']) => quoted ?? bare.replace(/('s)?[.,;:!?)]*$/, '')),
  )) {
    const files = await filesNamed(context, name);
    mentioned.files.push(...files);
    const symbols = files.length > 0 ? [] : await symbolsNamed(context, name);
    mentioned.symbols.push(...symbols);
    if (files.length + symbols.length === 0)
      mentioned.notices.push(`@${name} names no single file or symbol.`);
  }
  return mentioned;
}

function matchPaths(paths: readonly string[], query: string): string[] {
  const wanted = query.toLowerCase();
  const rank = (path: string): number => {
    const name = basename(path).toLowerCase();
    return name.startsWith(wanted) ? 0 : name.includes(wanted) ? 1 : 2;
  };
  const holding = paths.filter((path) => path.toLowerCase().includes(wanted));
  if (holding.length > 0) return holding.sort((a, b) => rank(a) - rank(b));
  const hasLetters = (path: string): boolean =>
    [...wanted].every((letter) => path.toLowerCase().includes(letter));
  const fuse = new Fuse(paths.filter(hasLetters).slice(0, MAX_FUZZY_CANDIDATES), {
    ignoreLocation: true,
    threshold: 0.4,
  });
  return fuse.search(query, { limit: MAX_COMPLETIONS }).map(({ item }) => item);
}

function fileMention(path: string): Mention {
  return {
    kind: 'file',
    label: basename(path),
    detail: dirname(path).replace(/^\.$/, ''),
    insert: insertFor(path),
  };
}

function symbolMention(symbol: CodeSymbol): Mention {
  const { kind, path, line } = symbol;
  const label = qualifiedName(symbol);
  return {
    kind: 'symbol',
    label,
    detail: `${kind} in ${path}:${line}`,
    insert: insertFor(`${path}#${label}`),
  };
}

/** Files, then symbols, each with half of the list. Files that match only loosely come last. */
export async function completeMention(
  context: ChatContext,
  { query, filesOnly }: { query: string; filesOnly: boolean },
): Promise<Mention[]> {
  const { changed, all } = await mentionablePaths(context);
  const matched =
    query === '' && changed.length > 0 ? changed : query.includes('#') ? [] : matchPaths(all, query);
  const paths = matched.filter((path) => context.source.whyWithheld(path) === null).slice(0, MAX_COMPLETIONS);
  const symbols = filesOnly || query.length < LEAST_SYMBOL_QUERY ? [] : await searchSymbols(context, query);
  const close = paths.filter((path) => path.toLowerCase().includes(query.toLowerCase()));
  const leading = close.slice(0, Math.max(MAX_COMPLETIONS / 2, MAX_COMPLETIONS - symbols.length));
  return [
    ...leading.map(fileMention),
    ...symbols.slice(0, MAX_COMPLETIONS).map(symbolMention),
    ...paths.slice(leading.length).map(fileMention),
  ].slice(0, MAX_COMPLETIONS);
}
