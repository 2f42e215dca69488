import type { ImportSpec } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import type { ScriptContext } from './context.ts';
import { isInNamespace, propertyName } from './nodes.ts';

/** The module of a `require('…')` or `import('…')`. */
export function loadedModule(call: SyntaxNode | undefined): ImportSpec | undefined {
  if (call?.type === 'await_expression') return loadedModule(call.children[0]);
  if (call?.type !== 'call_expression') return undefined;
  const callee = call.children[0];
  const isRequire = callee?.type === 'identifier' && callee.text === 'require';
  if (!isRequire && callee?.type !== 'import') return undefined;
  const node = call.get('arguments')?.children[0];
  if (node?.type !== 'string') return undefined;
  return { module: propertyName(node), node };
}

/** Reads `const a = require('…')`, `const { a, b: c } = await import('…')` and the like as imports. */
export function bindLoadedModule(reader: ScriptContext, pattern: SyntaxNode, initial: SyntaxNode): boolean {
  const property = initial.type === 'member_expression' ? initial.get('property') : undefined;
  const loaded = loadedModule(property ? initial.get('object') : initial);
  if (!loaded) return false;
  if (pattern.type === 'identifier') {
    const member = property && { name: property.text, node: property };
    reader.builder.import({ ...loaded, ...member, local: pattern.text });
    return true;
  }
  const isPlain = (part: SyntaxNode): boolean =>
    part.type === 'shorthand_property_identifier_pattern' || part.get('value')?.type === 'identifier';
  if (property || pattern.type !== 'object_pattern' || !pattern.children.every(isPlain)) return false;
  for (const part of pattern.children) {
    const node = part.get('key') ?? part;
    reader.builder.import({
      ...loaded,
      node,
      name: propertyName(node),
      local: (part.get('value') ?? part).text,
    });
  }
  return true;
}

export function readImport({ builder }: ScriptContext, statement: SyntaxNode): void {
  const required = statement.find('import_require_clause');
  const source = (required ?? statement).get('source');
  if (!source) return;
  const module = propertyName(source);
  const parts = statement.find('import_clause')?.children ?? [];
  if (required) builder.import({ module, node: source, local: required.children[0]?.text });
  else if (parts.length === 0) builder.import({ module, node: source });

  for (const part of parts) {
    if (part.type === 'identifier') builder.import({ module, node: part, name: 'default', local: part.text });
    if (part.type === 'namespace_import')
      builder.import({ module, node: source, local: part.children[0]?.text });
    for (const specifier of part.findAll('import_specifier')) {
      const node = specifier.get('name');
      if (node)
        builder.import({
          module,
          node,
          name: propertyName(node),
          local: (specifier.get('alias') ?? node).text,
        });
    }
  }
}

export function readExportedNames({ builder }: ScriptContext, statement: SyntaxNode): void {
  const source = statement.get('source');
  const module = source && propertyName(source);
  const clause = statement.find('export_clause');
  const exports = isInNamespace(statement) ? [] : (builder.exports ?? []);
  if (source && module !== undefined && !clause) {
    const namespace = statement.find('namespace_export')?.children[0];
    if (namespace)
      exports.push({ name: propertyName(namespace), value: builder.import({ module, node: source }) });
    else builder.import({ module, node: source, name: '*', exported: true });
  }
  for (const specifier of clause?.children ?? []) {
    const node = specifier.get('name');
    // The JavaScript grammar gives `default` no node of its own.
    const [name = '', , alias = name] = specifier.text.replace(/^type\s+(?!as\b)|['"]/g, '').split(/\s+/);
    const value =
      module === undefined
        ? node && builder.name(node)
        : builder.import({ module, node: node ?? specifier, name });
    exports.push({ name: alias, value });
  }
}
