import type { SyntaxNode } from '../syntax-tree.ts';
import type { Scope, Value } from '../values.ts';
import type { ScriptContext } from './context.ts';

/** Calls `bind` for each name in a pattern, with the part of `value` that it takes. */
export function walkPattern(
  reader: ScriptContext,
  pattern: SyntaxNode | undefined,
  value: Value,
  bind: (name: SyntaxNode, value: Value) => void,
): void {
  switch (pattern?.type) {
    case undefined:
    case 'this':
      return;
    case 'identifier':
      return bind(pattern, value);
    case 'shorthand_property_identifier_pattern':
      return bind(pattern, reader.builder.member(value, pattern));
    case 'pair_pattern': {
      const key = pattern.get('key');
      const part =
        key?.type === 'property_identifier' ? reader.builder.member(value, key) : void reader.read(key);
      return walkPattern(reader, pattern.get('value'), part, bind);
    }
    case 'assignment_pattern':
    case 'object_assignment_pattern':
      reader.read(pattern.get('right'));
      return walkPattern(reader, pattern.get('left'), value, bind);
    default:
      for (const part of pattern?.children ?? []) {
        walkPattern(reader, part, pattern?.type === 'object_pattern' ? value : undefined, bind);
      }
  }
}

export function bindPattern(reader: ScriptContext, pattern: SyntaxNode, value: Value, scope?: Scope): void {
  walkPattern(reader, pattern, value, (name, part) => reader.builder.local(name.text, part, { scope }));
}
