import grammar from '@tree-sitter-grammars/tree-sitter-kotlin';
import type { UseKind } from '#contract/symbols.ts';
import { shapeOfNamed } from '../call-shape.ts';
import type { CallShape } from '../file-symbols.ts';
import type { Extractor } from '../language.ts';
import { SyntaxNode } from '../syntax-tree.ts';
import { freeName, instanceOf, resultOf, superOf, type Value } from '../values.ts';
import {
  KotlinContext,
  readClass,
  readCompanion,
  readConstructor,
  readFunction,
  readNamed,
  readProperty,
} from './declarations.ts';
import { prepare } from './prepare.ts';

/** The grammar takes these for names. */
const NOT_A_NAME = /^(it|null|true|false|class|field|break|continue)$/;

function shapeOf(args: SyntaxNode | undefined, trailing = false): CallShape {
  const all = args?.children ?? [];
  const shape = shapeOfNamed(all.map((one) => (one.has('=') ? one.children[0]?.text : undefined)));
  if (all.some((one) => one.find('spread_expression'))) shape.spread = true;
  return trailing ? { ...shape, trailing } : shape;
}

/** Walks declarations and expressions. */
class KotlinReader extends KotlinContext {
  read(node: SyntaxNode | undefined, kind: UseKind = 'value', call?: CallShape): Value {
    if (!node) return undefined;
    const { builder } = this;
    const [first, second] = node.children;
    const last = node.children.at(-1);
    switch (node.type) {
      case 'identifier':
        return NOT_A_NAME.test(node.text) ? undefined : builder.name(node, kind, call);
      case 'user_type':
        return this.#readTypeName(node, call);
      case 'nullable_type':
        return this.read(last);
      case 'constructor_invocation': {
        const type = this.read(first, 'call', shapeOf(second));
        this.read(second);
        return type;
      }
      case 'navigation_expression': {
        const on = this.read(first);
        if (last?.type !== 'identifier' || last === first || last.text === 'class') return undefined;
        // `A::b` may be a function or a property.
        return builder.member(on, last, node.has('::') ? 'call' : kind, call);
      }
      case 'callable_reference':
        if (first !== last) return void (last && builder.member(this.read(first), last, 'call'));
        return void this.read(first, 'call');
      case 'call_expression':
        return this.#readCall(node);
      case 'infix_expression':
        // The grammar reads `@A(b) annotation class C` as an expression.
        if (second?.text === 'class' && last)
          return void builder.define({ kind: 'class', visibility: 'public', node, nameNode: last });
        if (second) builder.member(this.read(first), second, 'call', { positional: 1 });
        return void this.read(last);
      case 'unary_expression':
        // The grammar reads `!a.f()` as `(!a).f()`.
        return this.read(last, kind, call);
      case 'parenthesized_expression':
        return this.read(first);
      case 'as_expression':
        this.read(first);
        return this.declaredValue(second);
      case 'this_expression':
        return first ? undefined : this.self;
      case 'super_expression':
        return superOf(this.type?.self);
      case 'return_expression':
        return void (last?.field !== 'label' && this.read(last));
      case 'value_argument':
      case 'parameter':
        return void this.read(last);
      case 'string_literal':
      case 'multiline_string_literal':
        return this.#readString(node);
      case 'variable_declaration':
      case 'type_parameter': {
        const name = node.find('identifier');
        const values = node.children.map((part) => part !== name && this.read(part));
        const type = node.type === 'variable_declaration' ? values.at(-1) || undefined : undefined;
        return void (name && builder.local(name.text, instanceOf(type), { from: node.start }));
      }
      case 'catch_block':
      case 'setter':
        return void builder.scope(() => {
          builder.local(node.find('identifier')?.text ?? '');
          this.readChildren(node);
        });
      case 'lambda_literal':
        // It may be run with a receiver of its own.
        return void builder.scope(() => this.withSelf(undefined, () => this.readChildren(node)));
      case 'block':
      case 'for_statement':
      case 'when_expression':
        return void builder.scope(() => this.readChildren(node));
      case 'object_literal':
        this.read(node.find('delegation_specifiers'));
        return void builder.scope(() => this.inType(undefined, node.find('class_body')));
      case 'package_header':
        return void (builder.package = first?.text);
      case 'import':
        return this.#readImport(node);
      case 'class_declaration':
      case 'object_declaration':
        return void readClass(this, node);
      case 'companion_object':
        return void readCompanion(this, node);
      case 'function_declaration':
      case 'anonymous_function':
        return void readFunction(this, node);
      case 'secondary_constructor':
        return void readConstructor(this, node);
      case 'property_declaration':
        return void readProperty(this, node);
      case 'enum_entry':
        return void readNamed(this, node, 'variant');
      case 'type_alias':
        return void readNamed(this, node, 'type');
      case 'ERROR':
        // It may have swallowed declarations, which the rest of the file still uses.
        if (node.text.includes('\n')) builder.tolerate({ start: 0, end: node.source.length });
        return void node.children.forEach((part) => part.type !== 'identifier' && this.read(part));
    }
    return this.readChildren(node);
  }

  #readTypeName(node: SyntaxNode, call: CallShape | undefined): Value {
    const names = node.findAll('identifier');
    for (const part of node.findAll('type_arguments')) this.read(part);
    let type: Value;
    for (const name of names) {
      const shape = name === names.at(-1) ? call : undefined;
      const kind = shape ? 'call' : 'type';
      type =
        name === names[0]
          ? this.builder.name(name, kind, shape)
          : this.builder.member(type, name, kind, shape);
    }
    return type;
  }

  /** `f(a) { … }` is parsed as a call of `f(a)`. */
  #readCall(node: SyntaxNode): Value {
    const lambda = node.find('annotated_lambda');
    const [first] = node.children;
    const isSplit = lambda && !node.find('value_arguments') && first?.type === 'call_expression';
    const inner = isSplit ? first : node;
    const [callee, ...rest] = inner.children;
    const called = this.read(callee, 'call', shapeOf(inner.find('value_arguments'), lambda !== undefined));
    for (const part of isSplit ? [...rest, lambda] : rest) this.read(part);
    return resultOf(called);
  }

  #readString(node: SyntaxNode): undefined {
    node.children.forEach((part, index) => {
      const name = node.children[index - 1]?.text === '$' && /^[A-Za-z_]\w*/.exec(part.text)?.[0];
      this.read(
        name ? new SyntaxNode('identifier', undefined, part.start, part.start + name.length, node) : part,
      );
    });
  }

  #readImport(node: SyntaxNode): undefined {
    const [path, alias] = node.children;
    const parts = path?.children ?? [];
    const name = parts.at(-1);
    if (!path || !name) return;
    if (node.has('*')) return void this.builder.import({ module: path.text, name: '*', node: path });
    const qualifiers = parts.slice(0, -1);
    for (const type of qualifiers.filter(({ text }) => /^[A-Z]/.test(text)))
      this.builder.use(type, type.text, freeName(type.text), 'import');
    const module = qualifiers.map(({ text }) => text).join('.');
    this.builder.import({ module, name: name.text, local: (alias ?? name).text, node: name });
  }
}

export const extractor: Extractor = {
  grammar,
  prepare,
  extract: (root, builder) => new KotlinReader(builder).readChildren(root),
};
