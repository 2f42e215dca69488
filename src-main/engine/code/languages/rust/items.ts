import type { SymbolKind, Visibility } from '#contract/symbols.ts';
import type { Parameter } from '../file-symbols.ts';
import type { DefinitionSpec, Draft } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { instanceOf, type Value } from '../values.ts';
import { PLAIN_ATTRIBUTES, PLAIN_DERIVE, PLAIN_TRAITS } from './built-ins.ts';
import type { RustContext } from './context.ts';
import { FORMS } from './forms.ts';
import { declareModule, readExternCrate, readUseTree } from './imports.ts';
import { bindPattern } from './patterns.ts';
import { readMacroRules } from './token-trees.ts';

/** The `impl` or trait whose items are being read. */
interface Holder {
  /** What `self` is. */
  receiver: Value;
  /** Laid over each item. */
  spec: Partial<DefinitionSpec>;
}

const TYPE_KINDS: Record<string, SymbolKind> = {
  struct_item: 'struct',
  union_item: 'struct',
  enum_item: 'enum',
};
const MARKS_TEST = /^#\[(cfg\((all\()?test\b|([\w:]+::)?(\w*test|bench)\b)/m;

function attributesOf(node: SyntaxNode): string {
  const siblings = node.parent?.children ?? [];
  const end = siblings.indexOf(node);
  let start = end;
  while (siblings[start - 1]?.type === 'attribute_item') start -= 1;
  return siblings
    .slice(start, end)
    .map(({ text }) => text.replace(/\s+/g, ' '))
    .join('\n');
}

/** Whether a derive or an attribute macro may add to the item, or rewrite it. */
function isRewritten(attributes: string): boolean {
  const plain = attributes.replace(/"(\\.|[^"])*"/g, '').replace(/cfg_attr ?\((\w+\([^)]*\)+|[^,]*), ?/g, '');
  const derives = [...plain.matchAll(/derive ?\(([^)]*)/g)].flatMap(
    ([, list = '']) => list.match(/\w+\b(?!:)/g) ?? [],
  );
  const names = [...plain.matchAll(/^#\[(?:\w+::)*(\w+)/gm)].map(([, name = '']) => name);
  return (
    derives.some((one) => one === 'Deref' || !(PLAIN_TRAITS.has(one) || PLAIN_DERIVE.test(one))) ||
    names.some((one) => !PLAIN_ATTRIBUTES.has(one))
  );
}

function visibilityOf(node: SyntaxNode): Visibility {
  const modifier = node.find('visibility_modifier')?.text;
  return modifier === undefined ? 'private' : modifier === 'pub' ? 'public' : 'internal';
}

/** The last name of a path, without its type arguments. */
function lastName(type: SyntaxNode | undefined): string {
  return /(\w+)\s*(<|$)/.exec(type?.text ?? '')?.[1] ?? '';
}

function readGenerics(reader: RustContext, node: SyntaxNode): void {
  const parameters = node.get('type_parameters')?.children ?? [];
  for (const parameter of parameters) reader.builder.local(parameter.get('name')?.text ?? '');
  for (const parameter of parameters) reader.readChildren(parameter);
  reader.read(node.find('where_clause'));
}

function readFunction(reader: RustContext, node: SyntaxNode, draft: Draft, holder: Holder | undefined): void {
  const parameters: Parameter[] = [];
  let isFixed = true;
  for (const parameter of node.get('parameters')?.children ?? []) {
    const pattern = parameter.get('pattern');
    const type = reader.valueOfType(parameter.get('type'));
    if (parameter.type === 'self_parameter' || pattern?.type === 'self') {
      draft.takesReceiver = true;
      reader.bind('self', instanceOf(holder?.receiver), parameter.end);
    } else if (parameter.type === 'attribute_item') isFixed = false;
    else {
      parameters.push({
        name: (pattern ?? parameter).text,
        variadic: parameter.type === 'variadic_parameter' || undefined,
      });
      bindPattern(reader, pattern, type, parameter.end);
    }
  }
  if (isFixed) draft.parameters = parameters;
  draft.result = reader.valueOfType(node.get('return_type'));
  reader.read(draft.body);
}

/** A tuple's fields have no names, and are what a call of it takes. */
function readFields(reader: RustContext, draft: Draft, visibility?: Visibility): void {
  const { body } = draft;
  if (body?.type === 'ordered_field_declaration_list') {
    const types = body.getAll('type');
    for (const type of types) reader.read(type, 'type');
    if (!body.find('attribute_item')) draft.parameters = types.map(({ text }) => ({ name: text }));
  }
  for (const node of body?.children ?? []) {
    const nameNode = node.get('name');
    if (!nameNode) continue;
    if (node.type === 'field_declaration') {
      const value = reader.valueOfType(node.get('type'));
      reader.builder.define({
        node,
        nameNode,
        value,
        kind: 'field',
        visibility: visibility ?? visibilityOf(node),
      });
    } else if (node.type === 'enum_variant') {
      const spec = { node, nameNode, body: node.get('body'), value: instanceOf(draft.self) };
      const variant = reader.builder.define({
        ...spec,
        kind: 'variant',
        visibility: 'public',
        container: draft,
      });
      reader.builder.attribute(variant, () => readFields(reader, variant, 'public'));
      reader.read(node.get('value'));
    }
  }
}

function readImpl(reader: RustContext, node: SyntaxNode, attributes: string): void {
  const { builder } = reader;
  const [typeNode, traitNode] = [node.get('type'), node.get('trait')];
  if (!typeNode) return;
  readGenerics(reader, node);
  const type = reader.read(typeNode, 'type');
  const trait = reader.read(traitNode, 'type');
  const isNamed = type !== undefined && !builder.currentScope.find(lastName(typeNode), node.start);
  const items = node.get('body')?.children ?? [];
  if (isNamed && traitNode && !PLAIN_TRAITS.has(lastName(traitNode))) builder.extend(type, trait);
  builder.local('Self', type);

  const spec: Holder['spec'] = {
    // A type parameter or a slice still owns its methods, under a name that nothing has.
    owner: isNamed ? type : builder.lookUp(`<${typeNode.text}>`, node),
    ...(traitNode && { overrides: true, visibility: 'public' }),
    ...(MARKS_TEST.test(attributes) && { test: true }),
  };
  for (const item of items) {
    const draft = readItem(reader, item, { receiver: type, spec });
    if (draft === false) reader.readMacroCall(item, lastName(typeNode));
    else if (draft?.name === 'Target' && lastName(traitNode) === 'Deref') builder.extend(type, draft.value);
  }
}

/** Gives false for a node that is no item. */
export function readItem(reader: RustContext, node: SyntaxNode, holder?: Holder): Draft | undefined | false {
  const { builder } = reader;
  const define = (
    kind: SymbolKind,
    inside: (draft: Draft, attributes: string) => void,
  ): Draft | undefined => {
    const nameNode = node.get('name');
    if (!nameNode) return undefined;
    const attributes = attributesOf(node);
    const body = node.get('body') ?? node.get('value');
    const spec = {
      node,
      nameNode,
      body,
      kind,
      visibility: visibilityOf(node),
      test: MARKS_TEST.test(attributes),
    };
    return builder.define({ ...spec, ...holder?.spec }, (draft) => {
      readGenerics(reader, node);
      inside(draft, attributes);
    });
  };

  switch (node.type) {
    case 'function_item':
    case 'function_signature_item':
      return define(holder ? 'method' : 'function', (draft, attributes) => {
        readFunction(reader, node, draft, holder);
        // Other crates know a derive macro by the name in its attribute.
        draft.name = /proc_macro_derive ?\( ?(\w+)/.exec(attributes)?.[1] ?? draft.name;
        if (isRewritten(attributes)) draft.parameters = draft.result = undefined;
      });
    case 'struct_item':
    case 'union_item':
    case 'enum_item': {
      const type = define(TYPE_KINDS[node.type] ?? 'struct', (draft, attributes) => {
        draft.open = isRewritten(attributes);
        builder.local('Self', draft.self);
        readFields(reader, draft);
      });
      if (type?.open) reader.mayDefine(node, FORMS.derived, type.name);
      return type;
    }
    case 'trait_item':
      return define('trait', (draft) => {
        builder.local('Self');
        const bounds = node.get('bounds')?.children.filter(({ type }) => type !== 'lifetime') ?? [];
        const supertypes = bounds.map((bound) => reader.read(bound, 'type'));
        draft.supertypes = supertypes.filter((_, index) => !PLAIN_TRAITS.has(lastName(bounds[index])));
        const inner = { receiver: draft.self, spec: { visibility: 'public' } } as const;
        for (const item of draft.body?.children ?? [])
          if (readItem(reader, item, inner) === false) draft.open = true;
      });
    case 'type_item':
    case 'associated_type':
      return define('type', (draft) => {
        reader.read(node.get('bounds'));
        draft.value = reader.read(node.get('type'), 'type');
        draft.open = !draft.value;
      });
    case 'const_item':
    case 'static_item':
      return define(node.type === 'const_item' ? 'constant' : 'variable', (draft) => {
        draft.value = reader.valueOfType(node.get('type'));
        reader.read(draft.body);
      });
    case 'macro_definition':
      return define('macro', (draft, attributes) => {
        draft.visibility = attributes.includes('macro_export') ? 'public' : 'internal';
        draft.body = readMacroRules(reader, node);
      });
    case 'mod_item': {
      const nameNode = node.get('name');
      // Paths in a module inside a function would be counted from the wrong place.
      if (builder.isLocal) builder.tolerate(node);
      if (node.get('body')) return define('module', ({ body }) => reader.readChildren(body));
      return void (nameNode && declareModule(builder, nameNode, attributesOf(node)));
    }
    case 'impl_item':
      return void builder.scope(() => readImpl(reader, node, attributesOf(node)), false);
    case 'use_declaration':
      return void readUseTree(builder, node.get('argument'));
    case 'extern_crate_declaration':
      return void readExternCrate(builder, node, attributesOf(node));
    case 'attribute_item':
    case 'inner_attribute_item':
    case 'empty_statement':
      return undefined;
    default:
      return false;
  }
}
