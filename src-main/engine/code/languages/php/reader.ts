import grammars from 'tree-sitter-php';
import type { UseKind } from '#contract/symbols.ts';
import type { CallShape } from '../file-symbols.ts';
import type { Extractor } from '../language.ts';
import type { SymbolsBuilder } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { instanceOf, resultOf, superOf, type Value } from '../values.ts';
import {
  PhpContext,
  readFunction,
  readParameters,
  readTraitUse,
  readType,
  readValues,
} from './definitions.ts';
import { Names } from './names.ts';

const ASKS_FIRST = /\b((class|interface|trait|enum|function|method|property)_exists|is_callable|defined)\(/;

/** Undefined for `f(...)`, which makes a closure and calls nothing. */
function shapeOf(args: SyntaxNode | undefined): CallShape | undefined {
  if (args?.find('variadic_placeholder')) return undefined;
  const shape: CallShape = { positional: 0 };
  for (const argument of args?.children ?? []) {
    const name = argument.get('name');
    if (name) (shape.keywords ??= []).push(name.text);
    else if (argument.find('variadic_unpacking')) shape.spread = true;
    else shape.positional += 1;
  }
  return shape;
}

/** Walks statements and expressions. */
class PhpReader extends PhpContext {
  readonly #names: Names;

  constructor(builder: SymbolsBuilder) {
    super(builder);
    this.#names = new Names(builder);
  }

  read(node: SyntaxNode | undefined, kind: UseKind = 'value', call?: CallShape): Value {
    if (!node) return undefined;
    const { builder } = this;
    const [first, second] = node.children;
    switch (node.type) {
      case 'name':
      case 'relative_scope':
      case 'qualified_name':
      case 'relative_name':
        if (/^(self|static)$/i.test(node.text)) return this.type?.self;
        return node.text === 'parent' ? superOf(this.type?.self) : this.#names.read(node, kind, call);
      case 'variable_name':
        return builder.lookUp(node.text, node);
      case 'named_type':
        return this.read(first, 'type');
      case 'parenthesized_expression':
        return this.read(first);
      case 'argument':
        return this.read(node.children.at(-1));
      case 'member_access_expression':
      case 'nullsafe_member_access_expression':
        return this.#readMember(this.read(first), second, 'value');
      case 'class_constant_access_expression':
        return this.#readMember(
          this.read(first, 'type'),
          second?.text === 'class' ? undefined : second,
          'value',
        );
      case 'scoped_property_access_expression':
        return this.#readMember(this.read(first, 'type'), second?.find('name'), 'value');
      case 'member_call_expression':
      case 'nullsafe_member_call_expression':
      case 'scoped_call_expression': {
        const args = node.get('arguments');
        const on = this.read(first, node.get('scope') ? 'type' : 'value');
        const callee = this.#readMember(on, second, 'call', shapeOf(args));
        this.read(args);
        return resultOf(callee);
      }
      case 'function_call_expression':
      case 'object_creation_expression':
      case 'attribute':
        return this.#readCall(node);
      case 'binary_expression':
        if (!node.has('instanceof')) break;
        this.read(first);
        return void this.read(second, 'type');
      case 'assignment_expression': {
        const value = this.read(second);
        if (first?.type === 'variable_name') builder.local(first.text, value);
        else this.read(first);
        return value;
      }
      case 'anonymous_function':
      case 'arrow_function':
        return void builder.scope(() => {
          readParameters(this, node.get('parameters'));
          for (const child of node.children) if (child.field !== 'parameters') this.read(child);
        });
      case 'anonymous_class':
        return void builder.scope(() => this.within(undefined, () => this.readChildren(node)));
      case 'namespace_definition':
        this.#names.enter(node.get('name')?.text ?? '');
        return this.readChildren(node.get('body'));
      case 'namespace_use_declaration':
        return void this.#names.readUse(node);
      case 'include_expression':
      case 'include_once_expression':
      case 'require_expression':
      case 'require_once_expression':
        if (first)
          builder.import({ module: /['"]([^'"]+)['"]\)?$/.exec(first.text)?.[1] ?? first.text, node: first });
        break;
      case 'class_declaration':
      case 'interface_declaration':
      case 'trait_declaration':
      case 'enum_declaration':
        return void readType(this, node);
      case 'function_definition':
      case 'method_declaration':
        return void readFunction(this, node);
      case 'property_declaration':
        return void readValues(this, node, 'field');
      case 'const_declaration':
        return void readValues(this, node, 'constant');
      case 'enum_case':
        return void readValues(this, node, 'variant');
      case 'use_declaration':
        return void readTraitUse(this, node);
      case 'if_statement':
      case 'conditional_expression':
        if (ASKS_FIRST.test(first?.text ?? '')) builder.tolerate(node);
        break;
      case 'declare_directive':
      case 'goto_statement':
      case 'named_label_statement':
        return undefined;
    }
    return this.readChildren(node);
  }

  /** A name that is computed, as in `$a->$b`, is only an expression. */
  #readMember(on: Value, name: SyntaxNode | undefined, kind: UseKind, call?: CallShape): Value {
    return name?.type === 'name' ? this.builder.member(on, name, kind, call) : void this.read(name);
  }

  #readCall(node: SyntaxNode): Value {
    const [callee] = node.children;
    const args = node.find('arguments');
    const nameNode = args?.children[0]?.children[0]?.find('string_content');
    if (callee?.text === 'define' && nameNode && !this.builder.isLocal) {
      const body = args?.children[1];
      return void this.builder.define({ kind: 'constant', visibility: 'public', node, nameNode, body }, () =>
        this.read(body),
      );
    }
    const called = this.read(callee, 'call', shapeOf(args));
    this.read(args);
    return node.type === 'object_creation_expression' ? instanceOf(called) : resultOf(called);
  }
}

export const extractor: Extractor = {
  grammar: grammars.php,
  extract: (root, builder) => new PhpReader(builder).readChildren(root),
};
