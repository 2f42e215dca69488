import { diffArrays } from 'diff';
import { Marked, type Token, type Tokens } from 'marked';
import type { Side } from '#contract/change.ts';

/** A paragraph, a list's item or the like. */
interface Block {
  source: string;
  /** Not yet sanitised. */
  html: string;
}

export interface BlockChange extends Block {
  kind: 'context' | 'removed' | 'added';
}

const FRONT_MATTER = /^---\n([^]*?\n)---(\n|$)/;

const marked = new Marked({ renderer: { checkbox: ({ checked }) => (checked ? '☑ ' : '☐ ') } });

/** Each item is a list of its own, so that one new line of a changelog does not mark all of it. */
function splitList(list: Tokens.List): Tokens.List[] {
  return list.items.map((item, index) => ({
    ...list,
    raw: item.raw,
    start: list.ordered ? Number(list.start) + index : '',
    items: [item],
  }));
}

function blocksOf(markdown: string): Block[] {
  const text = markdown.replaceAll('\r\n', '\n');
  const [header = '', settings] = FRONT_MATTER.exec(text) ?? [];
  const tokens: Token[] = [
    ...(settings ? [{ type: 'code', raw: header, lang: 'yaml', text: settings }] : []),
    ...marked.lexer(text.slice(header.length)),
  ];
  return tokens
    .filter(({ type }) => type !== 'space')
    .flatMap((token) => (token.type === 'list' ? splitList(token as Tokens.List) : token))
    .map((token) => ({ source: token.raw.trimEnd(), html: marked.parser([token]) }));
}

export function compareMarkdown(texts: Record<Side, string>): BlockChange[] {
  const parts = diffArrays(blocksOf(texts.base), blocksOf(texts.tip), {
    comparator: (a, b) => a.source === b.source,
  });
  return parts.flatMap(({ added, removed, value }) =>
    value.map((block): BlockChange => ({
      ...block,
      kind: added ? 'added' : removed ? 'removed' : 'context',
    })),
  );
}
