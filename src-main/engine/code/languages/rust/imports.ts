import type { SymbolsBuilder } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { FORMS } from './forms.ts';

const KEYWORDS = new Set(['crate', 'self', 'super']);

/** A leading `::` is a first part with no node. */
type Path = (SyntaxNode | undefined)[];

function partsOf(node: SyntaxNode | undefined): Path {
  if (node?.type !== 'scoped_identifier') return [node];
  return [...partsOf(node.get('path')), node.get('name')];
}

function spell(path: Path): string {
  return path.length === 1 && !path[0] ? '::' : path.map((part) => part?.text ?? '').join('::');
}

/** Records a use of each module on the way, from `from` on, so that the loss of one is noticed. */
function passThrough(builder: SymbolsBuilder, path: Path, from: number): void {
  for (const [index, node] of path.entries()) {
    if (index < from || !node || KEYWORDS.has(node.type)) continue;
    builder.import({ node, module: spell(path.slice(0, index)), name: node.text, implied: true });
  }
}

/** Every import is exported, since even a private one is seen by the modules below. */
export function readUseTree(builder: SymbolsBuilder, node: SyntaxNode | undefined, prefix: Path = []): void {
  if (!node) return;
  if (node.type === 'use_list') return node.children.forEach((child) => readUseTree(builder, child, prefix));
  if (node.type === 'scoped_use_list' || node.type === 'use_wildcard') {
    const list = node.get('list');
    const head = list ? node.get('path') : node.children[0];
    const path = head || prefix.length === 0 ? [...prefix, ...partsOf(head)] : prefix;
    passThrough(builder, path, prefix.length);
    if (list) readUseTree(builder, list, path);
    else builder.import({ node, module: spell(path), name: '*', exported: true });
    return;
  }

  const alias = node.get('alias')?.text;
  const path = [...prefix, ...partsOf(alias ? node.get('path') : node)];
  const last = path.at(-1);
  if (!last) return;
  if (last.type === 'self' && path.length > 1) path.pop();
  const local = alias === '_' ? undefined : (alias ?? path.at(-1)?.text);
  if (KEYWORDS.has(last.type))
    return void builder.import({ node, module: spell(path), local, exported: true });
  passThrough(builder, path.slice(0, -1), prefix.length);
  builder.import({ node: last, module: spell(path.slice(0, -1)), name: last.text, local, exported: true });
}

export function readExternCrate(builder: SymbolsBuilder, item: SyntaxNode, attributes: string): void {
  const node = item.get('name');
  const local = (item.get('alias') ?? node)?.text;
  const form = attributes.includes('macro_use') ? FORMS.macroCrate : FORMS.crate;
  if (node) builder.import({ node, module: node.text, local, form, exported: true });
}

/** `mod name;`, once for each file that its attributes may choose. */
export function declareModule(builder: SymbolsBuilder, node: SyntaxNode, attributes: string): void {
  const spec = { node, local: node.text, exported: true };
  const paths = [...attributes.matchAll(/\bpath\s*=\s*"([^"]+)"/g)];
  for (const [, module = ''] of paths) builder.import({ ...spec, module, form: FORMS.path });
  if (!/\[\s*path\b/.test(attributes))
    builder.import({ ...spec, module: `self::${node.text}`, form: FORMS.module, implied: paths.length > 0 });
}
