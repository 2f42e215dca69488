import grammar from 'tree-sitter-cpp';
import type { UseKind, Visibility } from '#contract/symbols.ts';
import { blankAnnotations } from '../c/annotations.ts';
import type { Identity } from '../c/context.ts';
import { readParameters } from '../c/declarations.ts';
import { shapeOf, unwrap } from '../c/declarators.ts';
import { splitMacroBody } from '../c/preprocessor.ts';
import { CReader } from '../c/reader.ts';
import type { CallShape } from '../file-symbols.ts';
import type { Extractor } from '../language.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { instanceOf, resultOf, type Value } from '../values.ts';

const isTemplate = ({ type }: SyntaxNode): boolean => /^template_(type|function|method)$/.test(type);

class CppReader extends CReader {
  override read(node: SyntaxNode | undefined, kind: UseKind = 'value', call?: CallShape): Value {
    if (!node) return undefined;
    const { builder } = this;
    switch (node.type) {
      case 'this':
        return builder.lookUp('this', node);
      case 'namespace_identifier':
        return builder.name(node, 'type');
      case 'template_type':
      case 'template_function':
        this.read(node.get('arguments'));
        return this.read(node.get('name'), kind, call);
      case 'qualified_identifier': {
        const { owner, last } = this.#readQualifier(node);
        return node.get('scope') || owner
          ? this.readMember(owner, last, kind, call)
          : this.read(last, kind, call);
      }
      case 'new_expression': {
        const args = node.get('arguments');
        const shape = args?.type === 'argument_list' ? shapeOf(args) : undefined;
        const type = this.read(node.get('type'), shape ? 'call' : 'type', shape);
        for (const child of node.children) if (child.field !== 'type') this.read(child);
        return shape ? resultOf(type) : instanceOf(type);
      }
      case 'field_initializer': {
        const [name, args] = node.children;
        // It is a field or a base class, and only the second is called.
        if (name?.type === 'field_identifier') builder.name(name);
        else this.read(name, 'type');
        return void this.read(args);
      }
      case 'access_specifier':
        this.access = node.text as Visibility;
        return undefined;
      case 'friend_declaration':
        return (
          node.find('function_definition') &&
          void this.within(undefined, 'public', () => this.readChildren(node))
        );
      case 'namespace_definition':
        return void this.#readNamespace(node);
      case 'alias_declaration':
      case 'concept_definition':
      case 'namespace_alias_definition':
        return void this.#readAlias(node);
      case 'using_declaration':
        return void this.#readUsing(node);
      case 'template_declaration':
        return void builder.scope(() => this.#readTemplate(node), false);
      case 'lambda_expression':
      case 'catch_clause':
      case 'for_range_loop':
        return void builder.scope(() => this.#readBinder(node));
      case 'if_statement':
      case 'while_statement':
      case 'switch_statement':
        return void builder.scope(() => this.readChildren(node));
      default:
        return super.read(node, kind, call);
    }
  }

  override readMember(on: Value, name: SyntaxNode | undefined, kind: UseKind, call?: CallShape): Value {
    if (name?.type === 'dependent_name') return this.readMember(on, name.children[0], kind, call);
    if (name?.type === 'qualified_identifier') return this.read(name, kind, call);
    if (!name || !isTemplate(name)) return super.readMember(on, name, kind, call);
    this.read(name.get('arguments'));
    return this.readMember(on, name.get('name'), kind, call);
  }

  override identify(written: SyntaxNode, declaration: SyntaxNode): Identity {
    const { owner, ownerName = this.record?.name, last } = this.#readQualifier(written);
    const nameNode = (isTemplate(last) && last.get('name')) || last;
    const name = nameNode.type === 'operator_cast' ? nameNode.text.replace(/\s*\(.*/s, '') : nameNode.text;
    const isUntyped = !declaration.get('type');
    const isMacro = isUntyped && /^\w+$/.test(name) && name !== ownerName;
    return {
      visibility: super.identify(nameNode, declaration).visibility,
      kind:
        ownerName === undefined || isMacro
          ? 'function'
          : isUntyped && name === ownerName
            ? 'constructor'
            : 'method',
      nameNode,
      name,
      owner,
      // The compiler calls these without their name being written, and writes some of them itself.
      overrides: /^(~|operator\b)/.test(name),
    };
  }

  override wholeOf(node: SyntaxNode): SyntaxNode {
    return node.parent?.type === 'template_declaration' ? this.wholeOf(node.parent) : node;
  }

  override leavesParametersOpen(): boolean {
    return false;
  }

  /** Reads the `a::b` of `a::b::last`. */
  #readQualifier(node: SyntaxNode): { owner: Value; ownerName?: string; last: SyntaxNode } {
    let [owner, ownerName, last]: [Value, string | undefined, SyntaxNode] = [undefined, undefined, node];
    for (let inner; last.type === 'qualified_identifier' && (inner = last.get('name')); last = inner) {
      const scope = last.get('scope');
      if (!scope) continue;
      owner = ownerName === undefined ? this.read(scope, 'type') : this.readMember(owner, scope, 'type');
      ownerName = (scope.get('name') ?? scope).text;
    }
    return { owner, ownerName, last };
  }

  #readNamespace(node: SyntaxNode): void {
    const [name, body] = [node.get('name'), node.get('body')];
    if (!name) return this.within(undefined, 'private', () => this.readChildren(body));
    const partsOf = (part: SyntaxNode): SyntaxNode[] =>
      part.children.length > 0 ? part.children.flatMap(partsOf) : [part];
    const enter = ([nameNode, ...inner]: SyntaxNode[]): void => {
      if (!nameNode) this.readChildren(body);
      else
        this.builder.define({ kind: 'module', visibility: 'public', node, nameNode, body }, () =>
          enter(inner),
        );
    };
    enter(partsOf(name));
  }

  #readAlias(node: SyntaxNode): void {
    const [nameNode, body] = [node.get('name'), node.children.at(-1)];
    if (!nameNode) return;
    this.builder.define(
      { kind: 'type', visibility: this.access, node: this.wholeOf(node), nameNode },
      (draft) => {
        draft.value = this.read(body?.type === 'type_descriptor' ? body.get('type') : body, 'type');
      },
    );
  }

  #readUsing(node: SyntaxNode): void {
    const [path] = node.children;
    if (!path) return;
    if (node.has('namespace')) this.builder.import({ module: path.text, name: '*', node: path });
    else this.read(path, 'import');
  }

  #readTemplate(node: SyntaxNode): void {
    const list = node.get('parameters');
    for (const parameter of list?.children ?? []) {
      const name =
        unwrap(parameter.get('declarator')).name ??
        parameter.get('name') ??
        parameter.find('type_identifier');
      if (name && name.field !== 'type') this.builder.local(name.text);
    }
    for (const child of node.children) if (child !== list) this.read(child);
  }

  /** A lambda, a `catch` or a range loop, whose head binds names for its body. */
  #readBinder(node: SyntaxNode): void {
    const list = node.get('parameters') ?? node.get('declarator')?.get('parameters');
    if (list) readParameters(this, list);
    for (const child of node.children)
      if (!child.field?.match(/^(parameters|declarator|type|body)$/)) this.read(child);
    const type = instanceOf(this.read(node.get('type'), 'type'));
    const { name } = node.type === 'for_range_loop' ? unwrap(node.get('declarator')) : {};
    for (const bound of name?.children.length ? name.children : name ? [name] : [])
      this.builder.local(bound.text, type, { from: node.get('body')?.start });
    this.read(node.get('body'));
  }
}

export const extractor: Extractor = {
  grammar,
  prepare: blankAnnotations,
  leaves: { preproc_arg: splitMacroBody },
  extract: (root, builder) => new CppReader(builder).readChildren(root),
};
