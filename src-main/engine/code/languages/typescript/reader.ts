import type { UseKind } from '#contract/symbols.ts';
import type { CallShape } from '../file-symbols.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { instanceOf, resultOf, type Value } from '../values.ts';
import { readClass } from './classes.ts';
import { hasComputedExports, readAssignment } from './commonjs.ts';
import { ScriptContext } from './context.ts';
import { readDeclaration, readExport } from './declarations.ts';
import { readFunction } from './functions.ts';
import { loadedModule, readImport } from './imports.ts';
import { isFunction } from './nodes.ts';
import { bindPattern } from './patterns.ts';
import { readType, unquoted } from './types.ts';
import { readVariable } from './variables.ts';

function shapeOf(args: SyntaxNode | undefined): CallShape {
  if (!args) return { positional: 0 };
  if (args.type !== 'arguments') return { positional: 0, spread: true };
  const positional = args.children.filter(({ type }) => type !== 'spread_element').length;
  return positional === args.children.length ? { positional } : { positional, spread: true };
}

/** Walks statements and expressions. */
export class ScriptReader extends ScriptContext {
  readFile(root: SyntaxNode): void {
    this.builder.exports = [];
    this.builder.open = hasComputedExports(root.source);
    this.readChildren(root);
  }

  read(node: SyntaxNode | undefined, kind: UseKind = 'value', call?: CallShape): Value {
    if (!node) return undefined;
    const { builder } = this;
    switch (node.type) {
      case 'identifier':
      case 'shorthand_property_identifier':
        return builder.name(node, kind, call);
      case 'this':
        return builder.lookUp('this', node);
      case 'super': {
        const parent = builder.lookUp('super', node);
        return call ? builder.member(parent, node, kind, call, 'constructor') : parent;
      }
      case 'member_expression': {
        const object = this.read(node.get('object'));
        const property = node.get('property');
        if (property?.text === 'prototype') return instanceOf(object);
        return property && builder.member(object, property, kind, call);
      }
      case 'call_expression':
      case 'new_expression':
        return this.#readCall(node);
      case 'await_expression':
      case 'non_null_expression':
      case 'parenthesized_expression':
        return this.read(node.children[0], kind, call);
      case 'as_expression':
        return node.children[1]
          ? (this.read(node.children[0]), readType(this, node.children[1]))
          : this.read(node.children[0]);
      case 'satisfies_expression':
        readType(this, node.children[1]);
        return this.read(node.children[0]);
      case 'assignment_expression':
        if (!node.has('using')) return readAssignment(this, node);
        readVariable(this, node, { statement: node, exported: false });
        return undefined;
      case 'arrow_function':
      case 'function_expression':
      case 'generator_function':
      case 'method_definition':
      case 'function_type':
      case 'constructor_type':
      case 'method_signature':
      case 'call_signature':
      case 'construct_signature':
        builder.scope(() => readFunction(this, node));
        return undefined;
      case 'class':
        builder.scope(() => readClass(this, node, { statement: node, exported: false }));
        return undefined;
      case 'statement_block':
      case 'for_statement':
      case 'switch_body':
        builder.scope(() => this.readChildren(node));
        return undefined;
      case 'for_in_statement':
      case 'catch_clause':
        builder.scope(() => this.#readBinder(node));
        return undefined;
      case 'return_statement':
        if (node.children[0]) this.results.push(this.read(node.children[0]));
        return undefined;
      case 'try_statement':
        this.#readTry(node);
        return undefined;
      case 'unary_expression':
        if (node.has('typeof')) builder.tolerate(node);
        return this.readChildren(node);
      case 'binary_expression':
        if (node.has('in')) this.#tolerateTested(node.get('left'));
        return this.readChildren(node);
      case 'jsx_opening_element':
      case 'jsx_self_closing_element':
        for (const child of node.children) {
          if (child.field !== 'name' || !/^[a-z][\w-]*$/.test(child.text)) this.read(child);
        }
        return undefined;
      case 'import_statement':
        readImport(this, node);
        return undefined;
      case 'export_statement':
        readExport(this, node);
        return undefined;
      case 'type_annotation':
      case 'type_arguments':
        return readType(this, node);
      case 'string':
      case 'jsx_closing_element':
        return undefined;
      default:
        if (node.children.length > 0 && !readDeclaration(this, node, { statement: node, exported: false })) {
          this.readChildren(node);
        }
        return undefined;
    }
  }

  #readCall(node: SyntaxNode): Value {
    const module = loadedModule(node);
    if (module) return this.builder.import(module);
    const args = node.get('arguments');
    const called = node.get('function') ?? node.get('constructor');
    const method = called?.get('property')?.text;
    const [first, ...rest] = args?.children ?? [];
    const awaited = method === 'then' ? loadedModule(called?.get('object')) : undefined;
    if (awaited && first && isFunction(first)) {
      const argument = this.builder.import(awaited);
      this.builder.scope(() => readFunction(this, first, { argument }));
      for (const other of rest) this.read(other);
      return undefined;
    }
    const callee = this.read(called, 'call', shapeOf(args));
    readType(this, node.get('type_arguments'));
    const subject = this.read(first);
    for (const other of rest) this.read(other);
    if (
      method &&
      /^(has|hasOwn|hasOwnProperty)$/.test(method) &&
      /^(Object|Reflect)\.|Property$/.test(called?.text ?? '')
    )
      this.#tolerateTested(args?.children.at(-1));
    if (method === 'spyOn' && rest[0]?.type === 'string') this.builder.member(subject, unquoted(rest[0]));
    return node.type === 'new_expression' ? instanceOf(callee) : resultOf(callee);
  }

  #readBinder(node: SyntaxNode): void {
    const declares =
      node.type === 'catch_clause' || ['const', 'let', 'var', 'using'].some((word) => node.has(word));
    for (const child of node.children) {
      if (declares && (child.field === 'left' || child.field === 'parameter'))
        bindPattern(this, child, undefined);
      else this.read(child);
    }
  }

  /** After a test such as `'save' in store`, the rest of the block expects that the member may be absent. */
  #tolerateTested(key: SyntaxNode | undefined): void {
    if (key?.type !== 'string') return;
    let block = key;
    while (block.parent && !/^(statement_block|arrow_function)$/.test(block.type)) block = block.parent;
    this.builder.tolerateName(unquoted(key).text, { source: key.source, start: key.start, end: block.end });
  }

  /** A `try` that only loads a module expects that it may be absent. */
  #readTry(node: SyntaxNode): void {
    const body = node.get('body');
    if (body && node.get('handler') && body.children.length <= 2 && /\b(require|import)\(/.test(body.text)) {
      this.builder.tolerate(body);
    }
    this.readChildren(node);
  }
}
