import type { SymbolsBuilder } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';

export function readImport(builder: SymbolsBuilder, statement: SyntaxNode): void {
  const from = statement.get('module_name');
  const star = statement.find('wildcard_import');
  if (from && star) builder.import({ module: from.text, name: '*', node: star, exported: true });

  for (const imported of statement.getAll('name')) {
    const node = imported.get('name') ?? imported;
    const alias = imported.get('alias')?.text;
    const { text } = node;
    if (from) {
      builder.import({ module: from.text, name: text, local: alias ?? text, node, exported: true });
    } else if (alias !== undefined || !text.includes('.')) {
      builder.import({ module: text, local: alias ?? text, node, exported: true });
    } else {
      // `import a.b` loads `a.b` and binds `a`.
      const root = text.slice(0, text.indexOf('.'));
      builder.import({ module: text, node });
      builder.import({ module: root, local: root, node, exported: true, implied: true });
    }
  }
}
