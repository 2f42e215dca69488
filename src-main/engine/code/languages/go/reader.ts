import grammar from 'tree-sitter-go';
import type { UseKind } from '#contract/symbols.ts';
import type { CallShape } from '../file-symbols.ts';
import type { Extractor } from '../language.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { TreeReader } from '../tree-reader.ts';
import { instanceOf, memberOf, resultOf, type Value } from '../values.ts';
import { readFunction, readImport, readSignatureAndBody, readType, readVariables } from './declarations.ts';

/** The grammar takes only a type after `new`, where the language also takes a value. */
const NEW_OF_VALUE = /(?<![\w.]|func |\) )new\((?![\w.]+[)[]|[*[]|(struct|chan|func|interface)\b)/g;
const CALLS = new Set(['call_expression', 'type_conversion_expression']);

/** `f(g())` passes as many arguments as `g` has results. */
function shapeOf(args: SyntaxNode[]): CallShape {
  const last = args.at(-1)?.type ?? '';
  if (last === 'variadic_argument') return { positional: args.length, spread: true };
  return { positional: args.length, spread: args.length === 1 && CALLS.has(last) };
}

/** Walks declarations, statements and expressions. */
class GoReader extends TreeReader {
  read(node: SyntaxNode | undefined, kind: UseKind = 'value', call?: CallShape): Value {
    if (!node) return undefined;
    const { builder } = this;
    const [first, second] = node.children;
    switch (node.type) {
      case 'identifier':
        return node.text === '_' ? undefined : builder.name(node, kind, call);
      case 'type_identifier':
      case 'package_identifier':
        return builder.name(node, call ? 'call' : 'type', call);
      case 'selector_expression':
        return second && builder.member(this.read(first), second, kind, call);
      case 'qualified_type':
        return second && builder.member(this.read(first), second, call ? 'call' : 'type', call);
      case 'generic_type':
        this.read(second);
        return this.read(first, kind, call);
      case 'index_expression': {
        // `f[T](x)` cannot be told from a call of an element, but a list has no parameters to check the call against.
        const operand = this.read(first, kind, call);
        this.read(second);
        return call && operand;
      }
      case 'pointer_type':
      case 'parenthesized_type':
      case 'parenthesized_expression':
        return this.read(first, kind, call);
      case 'unary_expression': {
        const operand = this.read(first);
        return node.has('&') || node.has('*') ? operand : undefined;
      }
      case 'call_expression':
        return this.#readCall(node);
      case 'type_conversion_expression':
        this.read(second);
        return resultOf(this.read(first, 'call', shapeOf(node.children.slice(1))));
      case 'type_assertion_expression':
        this.read(first);
        return instanceOf(this.read(second, 'type'));
      case 'composite_literal':
        return this.#readLiteral(second, first, this.read(first, 'type'));
      case 'short_var_declaration':
      case 'range_clause':
      case 'receive_statement':
        if (!node.has(':=')) break;
        return this.#readShortDeclaration(node);
      case 'type_switch_statement':
        return void builder.scope(() => this.#readTypeSwitch(node));
      case 'block':
      case 'if_statement':
      case 'for_statement':
      case 'expression_switch_statement':
      case 'expression_case':
      case 'communication_case':
      case 'default_case':
        return void builder.scope(() => this.readChildren(node));
      case 'func_literal':
      case 'function_type':
        return void builder.scope(() => readSignatureAndBody(this, node));
      case 'method_elem':
        // Of an interface with no name, so it is no symbol.
        return void builder.scope(() => readFunction(this, node));
      case 'function_declaration':
      case 'method_declaration':
        return void readFunction(this, node);
      case 'type_spec':
      case 'type_alias':
        return void readType(this, node);
      case 'var_spec':
      case 'const_spec':
        return void readVariables(this, node);
      case 'import_spec':
        return void readImport(this, node);
      case 'package_clause':
        builder.package = first?.text;
        return undefined;
    }
    return this.readChildren(node);
  }

  #readCall(node: SyntaxNode): Value {
    const callee = node.get('function');
    const args = node.get('arguments')?.children ?? [];
    const called = this.read(callee, 'call', shapeOf(args));
    this.read(node.get('type_arguments'));
    const values = args.map((one) => this.read(one));
    return callee?.type === 'identifier' && callee.text === 'new' ? instanceOf(values[0]) : resultOf(called);
  }

  #readShortDeclaration(node: SyntaxNode): undefined {
    const right = node.get('right');
    const values = right?.type === 'expression_list' ? right.children.map((one) => this.read(one)) : [];
    if (values.length === 0) this.read(right);
    for (const [index, name] of (node.get('left')?.children ?? []).entries())
      this.builder.local(name.text, values[index], { from: node.end });
  }

  #readTypeSwitch(node: SyntaxNode): void {
    const alias = node.get('alias');
    for (const child of node.children) {
      if (child === alias) continue;
      if (!child.type.endsWith('_case')) this.read(child);
      else {
        this.builder.scope(() => {
          const types = child.getAll('type').map((one) => this.read(one, 'type'));
          const body = child.find('statement_list');
          const value = types.length === 1 ? instanceOf(types[0]) : undefined;
          if (alias && body) this.builder.local(alias.text, value, { from: body.start });
          this.read(body);
        });
      }
    }
  }

  /** A bare key is a field, unless the type is spelled out as a map or a list. Inner literals may omit their type. */
  #readLiteral(body: SyntaxNode | undefined, typeNode: SyntaxNode | undefined, type: Value): Value {
    const elementType = typeNode?.get('element') ?? typeNode?.get('value');
    const readPart = (part: SyntaxNode | undefined, partType: SyntaxNode | undefined): void => {
      const inner = part?.children[0];
      if (inner?.type === 'literal_value') this.#readLiteral(inner, partType, this.#named(partType));
      else this.read(inner);
    };
    for (const element of body?.children ?? []) {
      const [key, value] = element.type === 'keyed_element' ? element.children : [undefined, element];
      const name = key?.children[0];
      if (elementType || name?.type !== 'identifier') readPart(key, typeNode?.get('key'));
      else if (type) this.builder.member(instanceOf(type), name);
      readPart(value, elementType);
    }
    return instanceOf(type);
  }

  /** A type that was read before, without recording its uses again. */
  #named(type: SyntaxNode | undefined): Value {
    const [first, second] = type?.children ?? [];
    if (type?.type === 'pointer_type' || type?.type === 'generic_type') return this.#named(first);
    if (type?.type === 'qualified_type' && second) return memberOf(this.#named(first), second.text);
    return type?.type.endsWith('_identifier') ? this.builder.lookUp(type.text, type) : undefined;
  }
}

export const extractor: Extractor = {
  grammar,
  prepare: (text) => text.replace(NEW_OF_VALUE, 'nEw('),
  leaves: {
    interpreted_string_literal: () => true,
    raw_string_literal: () => true,
  },
  extract: (root, builder) => new GoReader(builder).readChildren(root),
};
