import type { FactsBuilder } from '../facts-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';

export function readImport(facts: FactsBuilder, statement: SyntaxNode): void {
  const from = statement.get('module_name');
  const star = statement.find('wildcard_import');
  if (from && star) facts.import({ module: from.text, name: '*', node: star, exported: true });

  for (const imported of statement.getAll('name')) {
    const node = imported.get('name') ?? imported;
    const alias = imported.get('alias')?.text;
    const { text } = node;
    if (from) {
      facts.import({ module: from.text, name: text, local: alias ?? text, node, exported: true });
    } else if (alias !== undefined || !text.includes('.')) {
      facts.import({ module: text, local: alias ?? text, node, exported: true });
    } else {
      // `import a.b` loads `a.b` and binds `a`.
      const root = text.slice(0, text.indexOf('.'));
      facts.import({ module: text, node });
      facts.import({ module: root, local: root, node, exported: true, implied: true });
    }
  }
}
