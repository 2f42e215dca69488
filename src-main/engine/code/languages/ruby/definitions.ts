import type { Parameter } from '../file-symbols.ts';
import type { Draft } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import type { RubyContext } from './context.ts';
import { CORE_METHODS, CORE_TYPES } from './core.ts';

const COMPUTED_METHODS =
  /\bdef (self\.)?method_missing\b|\bdefine_(singleton_)?method[ (]+(?![ (:])|\b(class|module)_eval[ (]+[<"%]/;

/** Whether it is a conditional that tests for a name. */
export function asksFirst(node: SyntaxNode): boolean {
  return /\b(\w*defined|respond_to)\?/.test(node.get('condition')?.text ?? '');
}

/** It is defined only where the runtime lacks it, so it outlives its definition. */
function isFallback({ parent }: SyntaxNode): boolean {
  return parent !== undefined && (asksFirst(parent) || (parent.type === 'then' && isFallback(parent)));
}

/** Binds them in the current scope. */
export function readParameters(reader: RubyContext, list: SyntaxNode | undefined): Parameter[] {
  const parameters: Parameter[] = [];
  for (const node of list?.children ?? []) {
    const name = (node.get('name') ?? node).text;
    const optional = node.get('value') && true;
    reader.read(node.get('value'));
    reader.bind(node.get('name') ?? node);
    if (node.type === 'block_parameter' || node.type === 'hash_splat_nil') continue;
    const only =
      node.type === 'keyword_parameter' || node.type === 'hash_splat_parameter' ? 'keyword' : 'position';
    parameters.push({ name, only, optional, variadic: /splat|forward/.test(node.type) || undefined });
  }
  const last = parameters.at(-1);
  if (last && parameters.every(({ only }) => only === 'position')) last.takesKeywordsAsOne = true;
  return parameters;
}

export function readMethod(reader: RubyContext, node: SyntaxNode): void {
  const { builder, body: outer } = reader;
  const nameNode = node.get('name');
  if (!nameNode) return;
  const name = nameNode.text;
  const object = node.get('object');
  const owner = object?.type === 'self' ? undefined : reader.read(object);
  const kind = !outer.type ? 'function' : name === 'initialize' ? 'constructor' : 'method';
  const visibility = object || kind === 'constructor' ? 'public' : outer.visibility;
  const overrides = CORE_METHODS.has(name) || !/^\w/.test(name) || isFallback(node);
  const draft = builder.define(
    { kind, visibility, node, nameNode, body: node.get('body'), owner, overrides },
    (draft) => {
      reader.within({ ...outer, start: node.start }, () => {
        draft.parameters = readParameters(reader, node.get('parameters'));
        reader.read(node.get('body'));
      });
    },
  );
  if (!object || name === 'new') outer.methods.set(name, draft);
}

/** A class or a module. */
export function readType(reader: RubyContext, node: SyntaxNode): void {
  const [written, body] = [node.get('name'), node.get('body')];
  const nameNode = written?.get('name') ?? written;
  if (!nameNode) return;
  const owner = reader.read(written?.get('scope'), 'type');
  const superclass = node.get('superclass')?.children[0];
  const supertypes = superclass ? [reader.read(superclass, 'type')] : [];
  const kind = node.type === 'class' ? 'class' : 'module';
  const spec = { kind, visibility: 'public', node, nameNode, body, owner, supertypes } as const;
  reader.builder.define({ ...spec, overrides: CORE_TYPES.has(nameNode.text) }, (draft) => {
    const methods = new Map<string, Draft>();
    reader.within({ type: draft, visibility: 'public', methods, start: node.start }, () => reader.read(body));
    draft.open = COMPUTED_METHODS.test(node.text);
    // Its users write `Name.new`, so other files know the constructor only by the class's name.
    if (!methods.has('new')) draft.parameters = methods.get('initialize')?.parameters;
  });
}

export function readConstant(reader: RubyContext, node: SyntaxNode, written: SyntaxNode): void {
  const body = node.get('right');
  const owner = reader.read(written.get('scope'), 'type');
  const nameNode = written.get('name') ?? written;
  const makesClass = /^(Struct\.new|Data\.define|Class\.new)\b/.test(
    body?.source.slice(body.start, body.start + 12) ?? '',
  );
  const spec = {
    kind: makesClass ? 'class' : 'constant',
    visibility: 'public',
    node,
    nameNode,
    body,
    owner,
  } as const;
  reader.builder.define({ ...spec, open: makesClass, overrides: isFallback(node) }, (draft) => {
    if (!makesClass) draft.value = reader.read(body);
    else
      reader.within({ ...reader.body, type: draft, visibility: 'public', methods: new Map() }, () =>
        reader.read(body),
      );
  });
}
