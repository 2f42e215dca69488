import type { UseKind, Visibility } from '#contract/symbols.ts';
import type { DefinitionSpec, Draft } from '../symbols-builder.ts';
import type { CallShape } from '../file-symbols.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { TreeReader } from '../tree-reader.ts';
import { instanceOf, resultOf, type Value } from '../values.ts';
import { readDeclaration, readFunctionDefinition, readTypedef } from './declarations.ts';
import { shapeOf, unwrap } from './declarators.ts';
import { readInclude, readMacro } from './preprocessor.ts';

const MAX_GUARDED_LENGTH = 20_000;

export type Identity = Pick<
  DefinitionSpec,
  'kind' | 'visibility' | 'nameNode' | 'name' | 'owner' | 'overrides'
>;

/** Walks C, and all that C++ shares with it. Reading a node records its uses and gives what it stands for. */
export class CReader extends TreeReader {
  /** The struct, union or class whose members are being read. */
  record: Draft | undefined;
  /** Of whatever is declared next. */
  access: Visibility = 'public';

  read(node: SyntaxNode | undefined, kind: UseKind = 'value', call?: CallShape): Value {
    if (!node) return undefined;
    const { builder } = this;
    switch (node.type) {
      case 'identifier':
        return builder.name(node, kind, call);
      case 'type_identifier':
        return builder.name(node, kind === 'call' ? kind : 'type', call);
      case 'field_expression':
        return this.readMember(this.read(node.get('argument')), node.get('field'), kind, call);
      case 'field_designator':
        return this.readMember(undefined, node.children[0], 'value');
      case 'call_expression': {
        const args = node.get('arguments');
        const callee = this.read(node.get('function'), 'call', args && shapeOf(args));
        this.read(args);
        return resultOf(callee);
      }
      case 'parenthesized_expression':
      case 'pointer_expression':
        return node.children.length === 1 ? this.read(node.children[0]) : this.readChildren(node);
      case 'cast_expression':
        this.read(node.get('value'));
        return instanceOf(this.read(node.get('type')?.get('type'), 'type'));
      case 'compound_statement':
      case 'for_statement':
        return void this.within(undefined, 'public', () => builder.scope(() => this.readChildren(node)));
      case 'struct_specifier':
      case 'union_specifier':
      case 'class_specifier':
      case 'enum_specifier':
        return this.readTagged(node);
      case 'enumerator':
        return void this.#readEnumerator(node);
      case 'function_definition':
        return void readFunctionDefinition(this, node);
      case 'declaration':
      case 'field_declaration':
        return void readDeclaration(this, node);
      case 'type_definition':
        return void readTypedef(this, node);
      case 'preproc_include':
        return void readInclude(builder, node);
      case 'preproc_def':
      case 'preproc_function_def':
        return void readMacro(builder, node);
      case 'preproc_if':
      case 'preproc_elif':
      case 'preproc_ifdef':
      case 'preproc_elifdef':
        this.#tolerateCondition(node);
        break;
      case 'preproc_call':
      case 'attribute_specifier':
      case 'attribute_declaration':
      case 'string_literal':
        return undefined;
    }
    return this.readChildren(node);
  }

  readMember(on: Value, name: SyntaxNode | undefined, kind: UseKind, call?: CallShape): Value {
    return name && this.builder.member(on, name, kind, call);
  }

  /** A struct, union, class or enum: its definition, or a use of its tag. A typedef may supply the name. */
  readTagged(node: SyntaxNode, name = node.get('name'), whole = this.wholeOf(node)): Value {
    const body = node.get('body');
    // Outside a type's place it is a forward declaration, which neither defines nor needs anything.
    if (!body) return node.field === 'type' ? this.read(name, 'type') : undefined;
    const isEnum = node.type === 'enum_specifier';
    if (!name) return this.#readAnonymous(node, body, isEnum);
    const kind = isEnum ? 'enum' : node.type === 'class_specifier' ? 'class' : 'struct';
    const { nameNode, owner } = this.identify(name, node);
    return this.builder.define(
      { kind, visibility: this.access, node: whole, nameNode, owner, body },
      (draft) => {
        const bases = node
          .find('base_class_clause')
          ?.children.filter(({ type }) => type !== 'access_specifier');
        draft.supertypes = bases?.map((base) => this.read(base, 'type'));
        this.within(draft, kind === 'class' ? 'private' : 'public', () => this.readChildren(body));
      },
    ).self;
  }

  /** What a declarator's name defines, if `declaration` is a function's. */
  identify(nameNode: SyntaxNode, declaration: SyntaxNode): Identity {
    const isStatic =
      !this.record && declaration.findAll('storage_class_specifier').some(({ text }) => text === 'static');
    return { kind: 'function', nameNode, visibility: isStatic ? 'private' : this.access };
  }

  /** A definition with whatever stands before it. */
  wholeOf(node: SyntaxNode): SyntaxNode {
    return node;
  }

  /** In C, the prototype `f()` says nothing about the arguments. */
  leavesParametersOpen(list: SyntaxNode | undefined): boolean {
    return list?.children.length === 0;
  }

  within(record: Draft | undefined, access: Visibility, inside: () => void): void {
    const outer = { record: this.record, access: this.access };
    Object.assign(this, { record, access });
    inside();
    Object.assign(this, outer);
  }

  /** Its members count as those of whatever holds it. With no holder, the variable that it declares stands in. */
  #readAnonymous(node: SyntaxNode, body: SyntaxNode, isEnum: boolean): Value {
    if (isEnum || this.record) return this.readChildren(body);
    const { name } = unwrap(node.parent?.get('declarator'));
    if (!name) return this.readChildren(body);
    const spec = {
      kind: 'struct',
      visibility: 'private',
      node,
      nameNode: node,
      name: `(type of ${name.text})`,
      body,
    } as const;
    return this.builder.define(spec, (draft) => this.within(draft, 'public', () => this.readChildren(body)))
      .self;
  }

  #readEnumerator(node: SyntaxNode): void {
    const [nameNode, body] = [node.get('name'), node.get('value')];
    const kind = this.record?.kind === 'enum' ? 'variant' : 'constant';
    if (nameNode)
      this.builder.define({ kind, visibility: this.access, node, nameNode, body }, () => this.read(body));
  }

  /** A condition may name a macro that does not exist, and so may the code that `#ifdef` or `#if 0` turns off. */
  #tolerateCondition(node: SyntaxNode): void {
    const condition = node.get('condition') ?? node.get('name');
    if (!condition) return;
    this.builder.tolerate(condition);
    if (condition.text === '0')
      this.builder.tolerate({ start: node.start, end: node.get('alternative')?.start ?? node.end });
    const asked = node.has('#ifdef') ? condition.text : /^defined\W*(\w+)/.exec(condition.text)?.[1];
    if (!asked || node.end - node.start > MAX_GUARDED_LENGTH) return;
    for (const { index } of node.text.matchAll(new RegExp(`\\b${asked.replaceAll('$', '\\$')}\\b`, 'g')))
      this.builder.tolerate({ start: node.start + index, end: node.start + index });
  }
}
