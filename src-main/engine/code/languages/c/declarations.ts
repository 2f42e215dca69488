import type { Parameter } from '../file-symbols.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { instanceOf, type Value } from '../values.ts';
import type { CContext } from './context.ts';
import { describeType, shapeOf, unwrap, type Declarator } from './declarators.ts';

const IN_CAPITALS = /^[A-Z][A-Z\d_]+$/;

function readLayers(reader: CContext, { layers, callable }: Declarator): void {
  for (const layer of layers) {
    reader.read(layer.get('size'));
    const list = layer === callable ? undefined : layer.get('parameters');
    if (list) reader.builder.scope(() => readParameters(reader, list));
  }
}

/** The parameters of a pointer to a function. */
function describeCallback({ layers }: Declarator): Parameter[] | undefined {
  const [outer, ...others] = layers.filter(({ type }) => type === 'function_declarator');
  const list = others.length === 0 ? outer?.get('parameters') : undefined;
  return list?.children.length && !list.find('ERROR') ? listParameters(list) : undefined;
}

/** An old-style definition lists bare names. */
const unwrapParameter = (node: SyntaxNode): Declarator =>
  unwrap(node.type === 'identifier' ? node : node.get('declarator'));

function listParameters(list: SyntaxNode): Parameter[] {
  const parameters = list.children
    .filter(({ text }) => text !== 'void')
    .map((node, at): Parameter => {
      const { name, layers } = unwrapParameter(node);
      return {
        name: name?.text ?? `parameter ${at + 1}`,
        type: describeType(node, layers),
        only: 'position',
        optional: node.get('default_value') && true,
        variadic: node.type.startsWith('variadic') || undefined,
      };
    });
  return list.has('...') ? [...parameters, { name: '...', only: 'position', variadic: true }] : parameters;
}

/** Binds them in the current scope. */
export function readParameters(reader: CContext, list: SyntaxNode): Parameter[] {
  for (const node of list.children) {
    const declarator = unwrapParameter(node);
    const value = instanceOf(reader.read(node.get('type'), 'type'));
    readLayers(reader, { ...declarator, callable: undefined });
    reader.read(node.get('default_value'));
    if (declarator.name) reader.builder.local(declarator.name.text, value);
  }
  return listParameters(list);
}

/** `TEST(Suite, Name) { … }` and its like, where a macro writes the real head. */
function readMacroBlock(reader: CContext, node: SyntaxNode, body: SyntaxNode): void {
  const name = node.source.slice(node.start, body.start).replace(/\s+/g, ' ').trim();
  const nameNode = node.children[0] ?? node;
  reader.builder.define(
    { kind: 'function', visibility: 'private', node, nameNode, name, body, test: name.includes('TEST') },
    () => reader.read(body),
  );
}

function readFunction(
  reader: CContext,
  node: SyntaxNode,
  whole: SyntaxNode,
  name: SyntaxNode,
  declarator: Declarator,
  sharedType?: Value,
): void {
  const { builder } = reader;
  const [body, list] = [node.get('body'), declarator.callable?.get('parameters')];
  const identity = reader.identify(name, node);
  if (identity.kind === 'function' && !node.get('type') && IN_CAPITALS.test(name.text))
    return body ? readMacroBlock(reader, node, body) : void builder.name(name, 'call');

  const overrides = identity.overrides || declarator.callable?.find('virtual_specifier') !== undefined;
  builder.define({ ...identity, node: whole, body, overrides }, (draft) => {
    draft.result = instanceOf(sharedType ?? reader.read(node.get('type'), 'type'));
    const type = identity.owner ?? reader.record?.self;
    if (type) builder.local('this', instanceOf(type));
    readLayers(reader, declarator);
    const parameters = list && readParameters(reader, list);
    const isUnsure = list?.find('ERROR') !== undefined || (!body && reader.leavesParametersOpen(list));
    draft.declaredType =
      node.get('type') &&
      describeType(
        node,
        declarator.layers.filter((layer) => layer !== declarator.callable),
      );
    draft.parameters = isUnsure ? undefined : parameters;
    for (const child of node.children)
      if (child.field !== 'type' && child.field !== 'declarator') reader.read(child);
  });
}

export function readFunctionDefinition(reader: CContext, node: SyntaxNode): void {
  const declarator = unwrap(node.get('declarator'));
  const body = node.get('body');
  // Inside a function this is a loop macro, such as `foreach(x) { … }`.
  if (reader.builder.isLocal && !reader.record) reader.readChildren(node);
  else if (declarator.name && (declarator.callable || declarator.name.text.includes('operator')))
    readFunction(reader, node, reader.wholeOf(node), declarator.name, declarator);
  else if (body && declarator.layers.length > 0) readMacroBlock(reader, node, body);
  else reader.readChildren(node);
}

/** Variables, fields and prototypes. */
export function readDeclaration(reader: CContext, node: SyntaxNode): void {
  const { builder } = reader;
  const [typeNode, all] = [node.get('type'), node.getAll('declarator')];
  if (all.length === 0) return void reader.readChildren(node);
  const isLocal = builder.isLocal && !reader.record;
  const isAlone = all.length === 1 && !typeNode?.get('body');
  const shared = isAlone ? undefined : reader.read(typeNode, 'type');

  for (const one of all) {
    const declarator = unwrap(one);
    const { name, callable } = declarator;
    const whole = isAlone ? reader.wholeOf(node) : one;
    if (!name) continue;
    if (callable && !isLocal) {
      readFunction(reader, isAlone ? node : one, whole, name, declarator, shared);
      continue;
    }
    const initial =
      one.get('value') ?? (all.length === 1 ? (node.get('value') ?? node.get('default_value')) : undefined);
    const readValue = (): Value => {
      // In C++, `Lock lock(mutex)` reads as a prototype, and is a call of a constructor.
      const args = initial?.type === 'argument_list' ? initial : callable?.get('parameters');
      const constructs = args && !declarator.layers.some(({ type }) => /^(pointer|reference)_/.test(type));
      const type = isAlone
        ? reader.read(typeNode, constructs ? 'call' : 'type', constructs ? shapeOf(args) : undefined)
        : shared;
      readLayers(reader, declarator);
      const given = reader.read(initial ?? args);
      return typeNode?.text === 'auto' ? given : instanceOf(type);
    };
    if (isLocal) {
      const value = readValue();
      // A prototype inside a function hides nothing.
      if (callable && typeNode?.type === 'primitive_type') continue;
      for (const bound of name.children.length > 0 ? name.children : [name])
        builder.local(bound.text, value, { from: bound.start });
    } else {
      const isConstant =
        declarator.layers.every(({ type }) => type !== 'pointer_declarator') &&
        node.findAll('type_qualifier').some(({ text }) => text.startsWith('const'));
      const identity = reader.identify(name, node);
      const kind = reader.record || identity.owner ? 'field' : isConstant ? 'constant' : 'variable';
      builder.define({ ...identity, kind, node: whole, body: initial }, (draft) => {
        draft.value = readValue();
        draft.parameters = describeCallback(declarator);
        if (kind !== 'field' && !typeNode?.get('body'))
          draft.declaredType = describeType(node, declarator.layers);
      });
    }
  }
}

export function readTypedef(reader: CContext, node: SyntaxNode): void {
  const typeNode = node.get('type');
  const declarators = node.getAll('declarator').map(unwrap);
  const tag = typeNode?.get('name')?.text;
  // `typedef struct { … } point` defines one type, as it does when the tag is `point` too.
  const naming =
    typeNode?.get('body') &&
    declarators.find(({ name, layers }) => layers.length === 0 && (tag ?? name?.text) === name?.text);
  const type =
    typeNode && naming ? reader.readTagged(typeNode, naming.name, node) : reader.read(typeNode, 'type');
  for (const declarator of declarators) {
    const { name: nameNode, layers } = declarator;
    if (!nameNode || declarator === naming) continue;
    const whole = typeNode?.get('body') || declarators.length > 1 ? (layers[0] ?? nameNode) : node;
    reader.builder.define(
      { kind: 'type', visibility: reader.access, node: whole, nameNode, value: type },
      () => readLayers(reader, { ...declarator, callable: undefined }),
    );
  }
}
