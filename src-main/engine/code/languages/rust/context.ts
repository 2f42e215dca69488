import type { UseKind } from '#contract/symbols.ts';
import type { CallShape } from '../file-symbols.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { TreeReader } from '../tree-reader.ts';
import { instanceOf, type Value } from '../values.ts';
import { POINTERS, WRAPPER_METHOD, WRAPPERS } from './built-ins.ts';
import { FORMS } from './forms.ts';

const ROOTS = /^(crate|\$crate|self|super)$/;
/** Variables are bound under a name of their own, since `config` does not hide the module in `config::load`. */
export const variable = (name: string): string => `let ${name}`;
export function partsOf(node: SyntaxNode): SyntaxNode[] {
  if (!node.type.startsWith('scoped_')) return [node];
  const [path, name] = [node.get('path'), node.get('name')];
  return [...(path ? partsOf(path) : []), ...(name ? [name] : [])];
}

/** Reads paths, members and types, for the functions that read items, patterns and macros. */
export abstract class RustContext extends TreeReader {
  #macros: Value;

  bind(name: string, value: Value, from: number): void {
    this.builder.local(variable(name), value, { from });
  }

  isVariable(node: SyntaxNode): boolean {
    return this.builder.currentScope.find(variable(node.text), node.start) !== undefined;
  }

  /** Reads a type, and gives a value of it. References and smart pointers count as what they point to. */
  valueOfType(node: SyntaxNode | undefined): Value {
    const inner = node?.get('type') ?? node?.get('trait');
    if (node?.type === 'reference_type' || node?.type === 'dynamic_type' || node?.type === 'abstract_type')
      return this.valueOfType(inner);
    const [content, ...others] =
      node?.get('type_arguments')?.children.filter(({ type }) => type !== 'lifetime') ?? [];
    const name = (inner && partsOf(inner).at(-1)?.text) ?? '';
    if (!content || !(POINTERS.has(name) || WRAPPERS.has(name))) return instanceOf(this.read(node, 'type'));
    for (const part of [inner, ...others]) this.read(part, 'type');
    return this.valueOfType(content);
  }

  /** Records a use of a field or a method of `on`, which `receiver` spells. */
  readMember(
    on: Value,
    receiver: SyntaxNode | undefined,
    name: SyntaxNode | undefined,
    kind: UseKind,
    call?: CallShape,
  ): Value {
    if (!name?.type.endsWith('identifier')) return undefined;
    const mayBeWrapper = kind === 'call' && receiver?.type !== 'self' && WRAPPER_METHOD.test(name.text);
    return this.builder.member(mayBeWrapper ? undefined : on, name, kind, call);
  }

  /** As a value, a constant or a unit struct is an instance, whose methods are called without a receiver. */
  readPath(path: SyntaxNode[], kind: UseKind, call?: CallShape): Value {
    const { builder } = this;
    const [head] = path;
    if (!head || head.text === '_') return undefined;
    const rooted = path.findLastIndex(({ text }) => ROOTS.test(text)) + 1;
    const isAbsolute = head.source.startsWith('::', head.start - 2);
    let value: Value;
    if (rooted > 0 || isAbsolute) {
      const module = path.slice(0, rooted).map(({ text }) => text.replace('$', ''));
      value = builder.import({ node: head, module: module.join('::') || '::', implied: true });
    }
    for (const [index, node] of path.entries()) {
      if (index < rooted) continue;
      const isLast = index === path.length - 1;
      // `Type::name` is a function, even where it is not called, and never the field of that name.
      const isFunction = kind === 'value' && index > 0 && /^[a-z]/.test(node.text);
      const [used, shape] = isLast ? [isFunction ? 'call' : kind, call] : ['type' as const];
      if (!node.type.endsWith('identifier')) value = this.read(node, 'type');
      else if (index === 0 && !isAbsolute) value = builder.name(node, used, shape);
      else value = builder.member(value, node, used, shape);
    }
    return kind === 'value' ? instanceOf(value) : value;
  }

  useMacro(path: SyntaxNode[]): void {
    const [node] = path;
    if (path.length > 1) this.readPath(path, 'call');
    else if (node) {
      this.#macros ??= this.builder.import({ node, module: '!', form: FORMS.macros, implied: true });
      this.builder.member(this.#macros, node, 'call');
    }
  }

  /** Records the names that a macro may define as a `*` import, which `Macros` resolves. */
  mayDefine(node: SyntaxNode, form: string, module: string): void {
    this.builder.import({ node, module, form, name: '*', implied: true, exported: true });
  }

  abstract readMacroCall(node: SyntaxNode, within?: string): void;
}
