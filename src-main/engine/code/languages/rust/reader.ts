import grammar from 'tree-sitter-rust';
import type { UseKind } from '#contract/symbols.ts';
import type { CallShape } from '../file-symbols.ts';
import type { Extractor } from '../language.ts';
import { blank } from '../source-text.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { instanceOf, resultOf, type Value } from '../values.ts';
import { KEEPS_CONTENT, QUOTING_MACROS, STANDARD_MACROS } from './built-ins.ts';
import { partsOf, RustContext, variable } from './context.ts';
import { FORMS } from './forms.ts';
import { readItem } from './items.ts';
import { bindPattern } from './patterns.ts';
import { readModuleTokens, readTokens, trustIn } from './token-trees.ts';

/** Valid in places where the grammar rejects them, and of no consequence here. */
const UNSUPPORTED =
  /\bunsafe(?= extern( "[\w-]+")? \{)|(?<=^ {0,12}(pub )?)safe(?= (fn|static) )|#\[rustfmt::skip\]/gm;

/** Walks items, statements and expressions. */
class RustReader extends RustContext {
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
  prepare: (text) => text.replace(UNSUPPORTED, blank),
  leaves: {
    string_literal: () => true,
    raw_string_literal: () => true,
    attribute_item: () => true,
  },
  extract: (root, builder) => new RustReader(builder).readChildren(root),
};
