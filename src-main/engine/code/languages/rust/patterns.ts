import type { SyntaxNode } from '../syntax-tree.ts';
import { instanceOf, type Value } from '../values.ts';
import type { RustContext } from './context.ts';

/** Binds a pattern's variables from an offset on. By convention a name with a capital is a constant or a variant. */
export function bindPattern(
  reader: RustContext,
  node: SyntaxNode | undefined,
  value: Value,
  from: number,
): void {
  if (!node) return;
  const [first, ...rest] = node.children;
  switch (node.type) {
    case 'identifier':
      return /^[A-Z]/.test(node.text) ? void reader.read(node) : reader.bind(node.text, value, from);
    case 'mut_pattern':
    case 'ref_pattern':
    case 'reference_pattern':
      return bindPattern(reader, node.children.at(-1), value, from);
    case 'tuple_struct_pattern': {
      const positional = rest.length + node.tokens.filter((token) => token === '_').length;
      const isOpen = rest.some(({ type }) => type === 'remaining_field_pattern' || type === 'range_pattern');
      reader.read(first, 'call', isOpen ? undefined : { positional });
      const content = first?.text === 'Some' || first?.text === 'Ok' ? value : undefined;
      return rest.forEach((inner) => bindPattern(reader, inner, content, from));
    }
    case 'struct_pattern': {
      const struct = instanceOf(reader.read(first, 'type'));
      for (const field of rest) {
        const [name, pattern] = [field.get('name'), field.get('pattern')];
        const held = name && reader.builder.member(struct, name);
        if (pattern) bindPattern(reader, pattern, held, from);
        else if (name) reader.bind(name.text, held, from);
      }
      return;
    }
    default:
      if (node.type.endsWith('_pattern'))
        for (const inner of node.children) bindPattern(reader, inner, undefined, from);
      else reader.read(node);
  }
}
