import type { UseKind } from '#contract/symbols.ts';
import type { CallShape } from '../file-symbols.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { instanceOf, resultOf, type Value } from '../values.ts';
import { CContext } from './context.ts';
import { readDeclaration, readFunctionDefinition, readTypedef } from './declarations.ts';
import { shapeOf, unwrap } from './declarators.ts';
import { readInclude, readMacro } from './preprocessor.ts';

/** Walks C, and all that C++ shares with it. */
export class CReader extends CContext {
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
      case 'subscript_expression':
        // An array's element counts as the array, just as what a pointer points to counts as the pointer.
        return node.children.map((child) => this.read(child))[0];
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

  /** It is named after the variable or field that it declares. With none, its members belong to whatever holds it. */
  #readAnonymous(node: SyntaxNode, body: SyntaxNode, isEnum: boolean): Value {
    if (isEnum) return this.readChildren(body);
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
    if (asked) this.builder.tolerateName(asked, node);
  }
}
