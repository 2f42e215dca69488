import grammar from 'tree-sitter-rust';
import type { UseKind } from '#contract/symbols.ts';
import type { CallShape } from '../file-symbols.ts';
import type { Extractor } from '../language.ts';
import { blank } from '../source-text.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { TreeReader } from '../tree-reader.ts';
import { instanceOf, resultOf, type Value } from '../values.ts';
import {
  KEEPS_CONTENT,
  POINTERS,
  QUOTING_MACROS,
  STANDARD_MACROS,
  WRAPPER_METHOD,
  WRAPPERS,
} from './built-ins.ts';
import { FORMS } from './forms.ts';
import { readItem } from './items.ts';
import { bindPattern } from './patterns.ts';
import { readModuleTokens, readTokens, trustIn } from './token-trees.ts';

/** Valid in places where the grammar rejects them, and of no consequence here. */
const TRIPS_GRAMMAR =
  /\bunsafe(?= extern( "[\w-]+")? \{)|(?<=^ {0,12}(pub )?)safe(?= (fn|static) )|#\[rustfmt::skip\]/gm;
const ROOTS = /^(crate|\$crate|self|super)$/;

/** Variables are bound under a name of their own, since `config` does not hide the module in `config::load`. */
const variable = (name: string): string => `let ${name}`;

function partsOf(node: SyntaxNode): SyntaxNode[] {
  if (!node.type.startsWith('scoped_')) return [node];
  const [path, name] = [node.get('path'), node.get('name')];
  return [...(path ? partsOf(path) : []), ...(name ? [name] : [])];
}

/** Walks items, statements and expressions. Reading one records its uses and gives what it stands for. */
export class RustReader extends TreeReader {
  #macros: Value;

  bind(name: string, value: Value, from: number): void {
    this.builder.local(variable(name), value, { from });
  }

  isVariable(node: SyntaxNode): boolean {
    return this.builder.currentScope.find(variable(node.text), node.start) !== undefined;
  }

  read(node: SyntaxNode | undefined, kind: UseKind = 'value', call?: CallShape): Value {
    if (!node) return undefined;
    const { builder } = this;
    const [first, second] = node.children;
    switch (node.type) {
      case 'self':
      case 'identifier':
        if (kind === 'type' || !(node.type === 'self' || this.isVariable(node)))
          return this.readPath([node], kind, call);
        return kind === 'call' ? undefined : builder.lookUp(variable(node.text), node);
      case 'type_identifier':
      case 'scoped_type_identifier':
        return this.readPath(partsOf(node), 'type');
      case 'scoped_identifier':
        return this.readPath(partsOf(node), kind, call);
      case 'generic_type':
      case 'generic_type_with_turbofish':
      case 'generic_function':
        this.read(second);
        return this.read(first, kind, call);
      case 'field_expression':
        return this.readMember(this.read(first), first, second, kind, call);
      case 'call_expression':
        return this.#readCall(node, false);
      case 'try_expression':
        return this.#readWrapper(first);
      case 'await_expression':
      case 'reference_expression':
      case 'parenthesized_expression':
        return this.read(node.children.at(-1));
      case 'struct_expression':
        return this.#readStruct(instanceOf(this.read(first, 'type')), second);
      case 'let_declaration':
      case 'let_condition': {
        const isUnwrapped = node.get('pattern')?.type === 'tuple_struct_pattern';
        const held = isUnwrapped ? this.#readWrapper(node.get('value')) : this.read(node.get('value'));
        const type = node.get('type');
        this.read(node.get('alternative'));
        return void bindPattern(this, node.get('pattern'), type ? this.valueOfType(type) : held, node.end);
      }
      case 'if_expression':
        builder.scope(() =>
          [node.get('condition'), node.get('consequence')].forEach((part) => this.read(part)),
        );
        return void this.read(node.get('alternative'));
      case 'block':
      case 'while_expression':
      case 'closure_expression':
        return void builder.scope(() => this.readChildren(node));
      case 'for_expression':
        this.read(node.get('value'));
        return void builder.scope(() => {
          bindPattern(this, node.get('pattern'), undefined, node.start);
          this.read(node.get('body'));
        });
      case 'match_expression':
        return void this.#readMatch(node);
      case 'closure_parameters':
        for (const child of node.children) {
          if (child.type !== 'parameter') bindPattern(this, child, undefined, child.end);
          else bindPattern(this, child.get('pattern'), this.valueOfType(child.get('type')), child.end);
        }
        return undefined;
      case 'type_binding':
      case 'parameter':
        return void this.read(node.get('type'), 'type');
      case 'macro_invocation':
        return void this.readMacroCall(node);
      case 'lifetime':
      case 'label':
      case 'visibility_modifier':
        return undefined;
    }
    return readItem(this, node) === false ? this.readChildren(node) : undefined;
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

  /** `within` names the type of the `impl` that the call stands in. */
  readMacroCall(node: SyntaxNode, within = ''): void {
    const [macro, tree] = node.children;
    if (node.type !== 'macro_invocation' || !macro || !tree) return this.readChildren(node);
    const path = partsOf(macro);
    const name = path.at(-1)?.text ?? '';
    this.useMacro(path);
    if (!this.builder.isLocal) {
      const words = new Set(tree.text.replace(/\/\/.*/g, '').match(/\w+|(?<=::)\*/g));
      if (/\[<|\bpaste\b/.test(tree.text)) words.add('*');
      this.mayDefine(node, FORMS.expansion, [name, within, ...words].join(' '));
      readModuleTokens(this, tree);
    }
    // Among items, a macro's input may hold modules and imports, which would change what its names mean.
    const hasScopes = !STANDARD_MACROS.has(name) && /\b(use|mod|impl|trait)\s/.test(tree.text);
    if (!QUOTING_MACROS.has(name) && !hasScopes) readTokens(this, tree, trustIn(name, tree));
  }

  /** Names that a macro may define come in as if by a `*` import, of which `Macros` knows a little. */
  mayDefine(node: SyntaxNode, form: string, module: string): void {
    this.builder.import({ node, module, form, name: '*', implied: true, exported: true });
  }

  /** Reads what is about to be unwrapped, and so is sure to be a wrapper. */
  #readWrapper(node: SyntaxNode | undefined): Value {
    return node?.type === 'call_expression' ? this.#readCall(node, true) : this.read(node);
  }

  #readCall({ children: [callee, args] }: SyntaxNode, isWrapper: boolean): Value {
    const call = args?.find('attribute_item') ? undefined : { positional: args?.children.length ?? 0 };
    const [receiver, name] = callee?.type === 'field_expression' ? callee.children : [];
    const method = receiver?.type === 'self' ? '' : (name?.text ?? '');
    const unwraps = method === 'unwrap' || method === 'expect' || (isWrapper && KEEPS_CONTENT.has(method));
    let result: Value;
    if (unwraps || method === 'clone') {
      result = unwraps ? this.#readWrapper(receiver) : this.read(receiver);
      this.readMember(result, receiver, name, 'call', call);
    } else result = resultOf(this.read(callee, 'call', call));
    this.readChildren(args);
    return result;
  }

  #readMatch(node: SyntaxNode): void {
    const matched = this.read(node.get('value'));
    for (const arm of node.get('body')?.findAll('match_arm') ?? []) {
      this.builder.scope(() => {
        for (const part of arm.get('pattern')?.children ?? []) {
          if (part.field === 'condition') this.read(part);
          else bindPattern(this, part, matched, part.end);
        }
        this.read(arm.get('value'));
      });
    }
  }

  #readStruct(struct: Value, fields: SyntaxNode | undefined): Value {
    for (const field of fields?.children ?? []) {
      const name =
        field.get('field') ?? (field.type.startsWith('shorthand') ? field.children.at(-1) : undefined);
      if (name && name.type !== 'integer_literal') this.builder.member(struct, name);
      this.read(field.get('value') ?? name ?? field);
    }
    return struct;
  }
}

export const extractor: Extractor = {
  grammar,
  prepare: (text) => text.replace(TRIPS_GRAMMAR, blank),
  shortcuts: {
    string_literal: () => true,
    raw_string_literal: () => true,
    attribute_item: () => true,
    arguments: ({ start, end }) => end - start === 2,
  },
  extract: (root, builder) => new RustReader(builder).readChildren(root),
};
