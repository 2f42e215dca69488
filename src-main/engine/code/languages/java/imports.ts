import type { SymbolsBuilder } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';

/** The `form` of an `import static`. */
export const STATIC = 'static';

/** By convention, which is all that tells a package from a type whose source is not in the repository. */
export function isPackageName(name: string): boolean {
  return /^[a-z]/.test(name);
}

export function dotted(node: SyntaxNode | undefined): string {
  return node?.children.length ? node.children.map(dotted).join('.') : (node?.text ?? '');
}

/** `import static a.B.c` also uses `B`. */
function readQualifier(builder: SymbolsBuilder, path: SyntaxNode | undefined): void {
  const [scope, node] = path?.children ?? [];
  if (!node || isPackageName(node.text)) return;
  readQualifier(builder, scope);
  builder.import({ module: dotted(scope), name: node.text, node, implied: true });
}

export function readImport(builder: SymbolsBuilder, declaration: SyntaxNode): void {
  const [path, star] = declaration.children;
  const [scope, node] = path?.children ?? [];
  const form = declaration.has('static') ? STATIC : undefined;
  readQualifier(builder, star ? path : scope);
  if (star) builder.import({ module: dotted(path), name: '*', node: star, form });
  else if (node) builder.import({ module: dotted(scope), name: node.text, local: node.text, node, form });
}
