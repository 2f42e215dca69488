import type { Parameter } from '../file-symbols.ts';
import type { SymbolsBuilder } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';

const TOKEN = /\/\/.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\d[\w.]*|\w+|##|->|::|[^\s\\]/g;
const KEYWORD =
  /^(if|else|do|while|for|switch|case|default|break|continue|return|goto|sizeof|struct|union|enum|static|extern|inline|const|void|char|short|int|long|float|double|signed|unsigned|__VA_ARGS__)$/;

/** The grammar leaves a macro's body as text. As tokens, its names are seen and its layout is not. */
export function splitMacroBody(body: SyntaxNode): boolean {
  for (const { 0: text, index } of body.text.matchAll(TOKEN)) {
    const start = body.start + index;
    if (!text.startsWith('//'))
      body.append(/^[A-Za-z_]/.test(text) ? 'identifier' : 'token', undefined, start, start + text.length);
  }
  return true;
}

function readMacroBody(builder: SymbolsBuilder, tokens: readonly SyntaxNode[]): void {
  tokens.forEach((token, at) => {
    const [before = '', after = ''] = [tokens[at - 1]?.text, tokens[at + 1]?.text];
    if (token.type !== 'identifier' || KEYWORD.test(token.text) || before.startsWith('#') || after === '##')
      return;
    const kind = after === '(' ? 'call' : 'value';
    if (before === '.' || before === '->') builder.member(undefined, token, kind);
    else if (before !== '::' || tokens[at - 2]?.text !== 'std') builder.name(token, kind);
  });
}

/** An include guard or, if it has a body, a fallback for what a system header may define. */
function isFallback({ parent }: SyntaxNode, name: SyntaxNode): boolean {
  return parent?.has('#ifndef') === true && parent.get('name')?.text === name.text;
}

export function readMacro(builder: SymbolsBuilder, node: SyntaxNode): void {
  const [nameNode, list, body] = [node.get('name'), node.get('parameters'), node.get('value')];
  if (!nameNode || (!body && !list && isFallback(node, nameNode))) return;
  const overrides = isFallback(node, nameNode);
  const parameters = list?.children.map(({ text }): Parameter => ({ name: text, only: 'position' }));
  if (list?.text.includes('...')) {
    // In `args...` the last name is the variadic one.
    if (/\w\s*\.\.\./.test(list.text)) parameters?.pop();
    parameters?.push({ name: '...', variadic: true, only: 'position' });
  }
  builder.define(
    { kind: 'macro', visibility: 'private', node, nameNode, body, parameters, overrides },
    () => {
      for (const { text } of list?.children ?? []) builder.local(text);
      readMacroBody(builder, body?.children ?? []);
    },
  );
}

export function readInclude(builder: SymbolsBuilder, node: SyntaxNode): void {
  const path = node.get('path');
  if (path) builder.import({ module: path.text.replace(/^["<]|[">]$/g, ''), node: path });
}
