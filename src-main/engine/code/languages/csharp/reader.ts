// In full, since Node warns about the package's own entry point.
import grammar from 'tree-sitter-c-sharp/bindings/node/index.js';
import type { UseKind } from '#contract/symbols.ts';
import { shapeOfNamed } from '../call-shape.ts';
import type { CallShape } from '../file-symbols.ts';
import type { Extractor } from '../language.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { instanceOf, resultOf, superOf, type Value } from '../values.ts';
import { flattenConditionals } from './conditionals.ts';
import {
  CSharpContext,
  readFields,
  readMethod,
  readParameters,
  readProperty,
  readType,
  TYPE_KINDS,
} from './declarations.ts';

function shapeOf(args: SyntaxNode | undefined): CallShape {
  return shapeOfNamed(args?.findAll('argument').map((one) => one.get('name')?.text) ?? []);
}

/** Walks declarations, statements and expressions. */
class CSharpReader extends CSharpContext {
  read(
    node: SyntaxNode | undefined,
    kind: UseKind = node?.field === 'type' ? 'type' : 'value',
    call?: CallShape,
  ): Value {
    if (!node) return undefined;
    const { builder } = this;
    const [first, second] = node.children;
    const last = node.children.at(-1);
    switch (node.type) {
      case 'identifier':
        return builder.name(node, kind, call);
      case 'generic_name':
        this.read(second);
        return this.read(first, kind, call);
      case 'nullable_type':
      case 'parenthesized_expression':
        return this.read(first);
      case 'type_argument_list':
        return void node.children.forEach((type) => this.read(type, 'type'));
      case 'qualified_name':
        return this.#readMember(this.read(first, 'type'), last, kind, call);
      case 'alias_qualified_name':
        return this.read(last, kind, call);
      case 'member_access_expression': {
        const { self } = this.type ?? {};
        const on = node.has('this') ? instanceOf(self) : node.has('base') ? superOf(self) : this.read(first);
        return this.#readMember(on, last, kind, call);
      }
      case 'conditional_access_expression':
        if (last?.type !== 'member_binding_expression') break;
        return this.#readMember(first === last ? undefined : this.read(first), last.get('name'), kind, call);
      case 'invocation_expression': {
        const args = node.get('arguments');
        const called = first?.text === 'nameof' ? undefined : this.read(first, 'call', shapeOf(args));
        this.read(args);
        return resultOf(called);
      }
      case 'object_creation_expression': {
        const made = instanceOf(this.read(node.get('type'), 'call', shapeOf(node.get('arguments'))));
        this.read(node.get('arguments'));
        this.#readInitializer(node.get('initializer'), made);
        return made;
      }
      case 'initializer_expression':
        return void this.#readInitializer(node, undefined);
      case 'with_initializer':
      case 'subpattern':
        if (first === last || first?.type !== 'identifier') break;
        this.#readMember(undefined, first, 'value');
        return void this.read(last);
      case 'anonymous_object_creation_expression':
        return void node.children.forEach((part) => {
          if (!/^\s*=[^=>]/.test(node.source.slice(part.end, node.end))) this.read(part);
        });
      case 'cast_expression':
        this.read(second);
        return this.declaredValue(first);
      case 'argument':
      case 'attribute_argument':
      case 'labeled_statement':
        return void (last?.field !== 'name' && this.read(last));
      case 'attribute':
        this.read(first, 'type');
        return void this.read(second);
      case 'variable_declaration':
        return this.#readLocals(node);
      case 'declaration_expression':
      case 'declaration_pattern':
      case 'recursive_pattern':
      case 'var_pattern':
      case 'tuple_pattern':
      case 'parenthesized_variable_designation':
      case 'catch_declaration':
      case 'from_clause':
      case 'type_parameter':
      case 'receiver_parameter':
        return this.#readBinding(node, node.getAll('name'));
      case 'let_clause':
      case 'join_clause':
      case 'join_into_clause':
        return this.#readBinding(node, node.findAll('identifier').slice(0, 1));
      case 'foreach_statement': {
        const names = node.getAll('left').filter(({ type }) => type === 'identifier');
        return void builder.scope(() => this.#readBinding(node, names));
      }
      case 'implicit_parameter':
        return void builder.local(node.text);
      case 'parameter_list':
      case 'bracketed_parameter_list':
        return void readParameters(this, node);
      case 'block':
      case 'for_statement':
      case 'using_statement':
      case 'catch_clause':
      case 'switch_expression_arm':
      case 'query_expression':
      case 'lambda_expression':
      case 'anonymous_method_expression':
      case 'operator_declaration':
      case 'conversion_operator_declaration':
      case 'indexer_declaration':
        return void builder.scope(() => this.readChildren(node));
      case 'extension_declaration':
        return void builder.scope(() => this.readChildren(node), false);
      case 'tuple_element':
        return void this.read(first);
      case 'destructor_declaration':
        return void this.read(node.get('body'));
      case 'preproc_if':
      case 'preproc_elif':
        return void node.children.slice(1).forEach((part) => this.read(part));
      case 'goto_statement':
      case 'preproc_pragma':
        return undefined;
      case 'namespace_declaration':
      case 'file_scoped_namespace_declaration':
        builder.package ??= first?.text;
        return void this.read(node.get('body'));
      case 'using_directive':
        return this.#readUsing(node);
      case 'method_declaration':
        return void readMethod(this, node, 'method');
      case 'constructor_declaration':
        return void readMethod(this, node, 'constructor');
      case 'local_function_statement':
        return void readMethod(this, node, 'function');
      case 'property_declaration':
      case 'event_declaration':
        return void readProperty(this, node, 'field');
      case 'enum_member_declaration':
        return void readProperty(this, node, 'variant');
      case 'field_declaration':
      case 'event_field_declaration':
        return void readFields(this, node);
      case 'ERROR':
        // It may have swallowed declarations, which the rest of the file still uses.
        if (node.text.includes('\n')) builder.tolerate({ start: 0, end: node.source.length });
        return void node.children.forEach((part) => part.type !== 'identifier' && this.read(part));
    }
    const typeKind = TYPE_KINDS[node.type];
    return typeKind ? void readType(this, node, typeKind) : this.readChildren(node);
  }

  #readMember(on: Value, name: SyntaxNode | undefined, kind: UseKind, call?: CallShape): Value {
    const [plain = name, typeArguments] = name?.children ?? [];
    this.read(typeArguments);
    return plain && this.builder.member(on, plain, kind, call);
  }

  /** In `new A { B = 1 }`, `B` is a member of `A`. */
  #readInitializer(list: SyntaxNode | undefined, made: Value): void {
    for (const part of list?.children ?? []) {
      const target = part.type === 'assignment_expression' ? part.get('left') : undefined;
      if (target?.type === 'identifier') this.builder.member(made, target);
      this.read(target?.type === 'identifier' ? part.get('right') : part);
    }
  }

  #readLocals(node: SyntaxNode): undefined {
    const type = node.get('type');
    const declared = this.declaredValue(type);
    for (const declarator of node.findAll('variable_declarator')) {
      const name = declarator.get('name');
      const initial = declarator.children.map((part) => (part === name ? undefined : this.read(part))).at(-1);
      if (name)
        this.builder.local(name.text, type?.type === 'implicit_type' ? initial : declared, {
          from: name.start,
        });
    }
  }

  /** A node that binds these names, to its `type` if it has one. */
  #readBinding(node: SyntaxNode, names: SyntaxNode[]): undefined {
    const type = node.get('type');
    const value = this.declaredValue(type);
    for (const name of names) this.builder.local(name.text, value);
    for (const part of node.children) if (part !== type && !names.includes(part)) this.read(part);
  }

  #readUsing(node: SyntaxNode): undefined {
    const [alias, target] = [node.get('name'), node.children.at(-1)];
    if (!target) return;
    this.builder.import({ module: target.text, local: alias?.text, node: target });
    // Any other `using` names a namespace.
    if (alias || node.has('static')) this.read(target, 'type');
  }
}

export const extractor: Extractor = {
  grammar,
  prepare: flattenConditionals,
  leaves: { string_literal: () => true },
  extract: (root, builder) => new CSharpReader(builder).readChildren(root),
};
