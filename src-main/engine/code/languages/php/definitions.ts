import type { SymbolKind, Visibility } from '#contract/symbols.ts';
import type { Parameter } from '../file-symbols.ts';
import type { Draft } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { TreeReader } from '../tree-reader.ts';
import { instanceOf, type Value } from '../values.ts';

/** The reader's position in the file, for the functions that read declarations. */
export abstract class PhpContext extends TreeReader {
  /** The class, interface, trait or enum that is being read. Undefined inside an anonymous class. */
  type: Draft | undefined;

  within(type: Draft | undefined, inside: () => void): void {
    const outer = this.type;
    this.type = type;
    inside();
    this.type = outer;
  }
}

const READS_ANY_ARGUMENTS = /\bfunc_(get_args?|num_args)\(/;
const COMPUTED_MEMBERS = /\bfunction __(call|callStatic|get)\(/;

function visibilityOf(node: SyntaxNode): Visibility {
  // `private(set)` limits writing alone.
  const written = node.findAll('visibility_modifier').find(({ text }) => !text.includes('('));
  return (written?.text.toLowerCase() ?? 'public') as Visibility;
}

/** A value of the type, where it names one class. */
function readDeclaredType(reader: PhpContext, node: SyntaxNode | undefined): Value {
  if (node?.type === 'named_type') return instanceOf(reader.read(node.children[0], 'type'));
  const values = (node?.children ?? []).map((part) => readDeclaredType(reader, part)).filter(Boolean);
  return values.length === 1 ? values[0] : undefined;
}

/** Binds them in the current scope. */
export function readParameters(reader: PhpContext, list: SyntaxNode | undefined): Parameter[] {
  const { builder, type } = reader;
  return (list?.children ?? []).flatMap((node): Parameter[] => {
    const variable = node.get('name');
    const nameNode = (variable?.find('variable_name') ?? variable)?.find('name');
    if (!nameNode) return [];
    const name = nameNode.text;
    const value = readDeclaredType(reader, node.get('type'));
    reader.read(node.get('attributes'));
    reader.read(node.get('default_value'));
    if (node.type === 'variadic_parameter')
      return (['position', 'keyword'] as const).map((only) => ({ name, only, variadic: true }));
    builder.local(`$${name}`, value);
    if (node.type === 'property_promotion_parameter' && type)
      builder.define({
        kind: 'field',
        visibility: visibilityOf(node),
        node,
        nameNode,
        value,
        container: type,
      });
    return [{ name, optional: node.get('default_value') && true }];
  });
}

export function readFunction(reader: PhpContext, node: SyntaxNode): void {
  const { builder, type } = reader;
  const [nameNode, body, attributes] = [node.get('name'), node.get('body'), node.get('attributes')];
  if (!nameNode) return;
  const kind =
    node.type === 'function_definition'
      ? 'function'
      : nameNode.text === '__construct'
        ? 'constructor'
        : 'method';
  const overrides = /\bOverride\b/.test(attributes?.text ?? '') || /^__(?!construct$)/.test(nameNode.text);
  const spec = { kind, visibility: visibilityOf(node), node, nameNode, body, overrides } as const;
  builder.define({ ...spec, signatureStart: attributes?.end }, (draft) => {
    reader.read(attributes);
    if (kind !== 'function') builder.local('$this', instanceOf(type?.self));
    const parameters = readParameters(reader, node.get('parameters'));
    draft.parameters = READS_ANY_ARGUMENTS.test(body?.text ?? '') ? undefined : parameters;
    draft.result = readDeclaredType(reader, node.get('return_type'));
    // Its users write `new Name`, so other files know the constructor only by the class's name.
    if (kind === 'constructor' && type) type.parameters = draft.parameters;
    reader.read(body);
  });
}

/** A class, interface, trait or enum. */
export function readType(reader: PhpContext, node: SyntaxNode): void {
  const [nameNode, body, attributes] = [node.get('name'), node.get('body'), node.get('attributes')];
  if (!nameNode) return;
  const kind = node.type.replace('_declaration', '') as SymbolKind;
  const spec = { kind, visibility: 'public', node, nameNode, body, signatureStart: attributes?.end } as const;
  reader.builder.define({ ...spec, open: COMPUTED_MEMBERS.test(node.text) }, (draft) => {
    reader.read(attributes);
    const named = [node.find('base_clause'), node.find('class_interface_clause')].flatMap(
      (one) => one?.children ?? [],
    );
    draft.supertypes = named.map((name) => reader.read(name, 'type'));
    reader.within(draft, () => reader.read(body));
  });
}

/** Properties, constants and an enum's cases. */
export function readValues(reader: PhpContext, node: SyntaxNode, kind: SymbolKind): void {
  reader.read(node.get('attributes'));
  const value = readDeclaredType(reader, node.get('type'));
  const elements =
    kind === 'variant' ? [node] : node.children.filter(({ type }) => type.endsWith('_element'));
  for (const element of elements) {
    const nameNode = (element.find('variable_name') ?? element).find('name');
    const last = element.children.at(-1);
    if (!nameNode || !last) continue;
    const body = last.start > nameNode.start ? last : undefined;
    const whole = elements.length === 1 ? node : element;
    reader.builder.define(
      { kind, visibility: visibilityOf(node), node: whole, nameNode, body, value },
      () => {
        reader.read(body);
        reader.read(node.find('property_hook_list'));
      },
    );
  }
}

/** `use A, B { a as b; }` inside a class. */
export function readTraitUse(reader: PhpContext, node: SyntaxNode): void {
  for (const child of node.children) {
    const trait = child.type === 'use_list' ? undefined : reader.read(child, 'type');
    if (trait) reader.type?.supertypes?.push(trait);
    for (const clause of child.findAll('use_as_clause')) {
      const nameNode = clause.children.slice(1).find(({ type }) => type === 'name');
      if (nameNode)
        reader.builder.define({ kind: 'method', visibility: visibilityOf(clause), node: clause, nameNode });
    }
  }
}
