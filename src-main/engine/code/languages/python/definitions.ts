import type { Parameter } from '../file-symbols.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import { instanceOf, type Value } from '../values.ts';
import { readAnnotation } from './annotations.ts';
import { visibilityOf } from './assignments.ts';
import type { Body, PythonContext } from './context.ts';
import { FIXTURES } from './modules.ts';
import { fieldParameters, slotsOf } from './records.ts';

/** Any other decorator may change what a function takes, or what a class has. */
const KEEPS_SIGNATURE =
  /^(staticmethod|classmethod|abstractmethod|overload|override|final|no_type_check|(lru_)?cache|(async)?contextmanager|total_ordering|runtime_checkable|unique)$/;
const MAKES_FIELD = /property$|^(setter|getter|deleter|memoized_attribute)$/i;
const HAS_NO_MEMBERS = /^(\w+\.)?(object|ABC|ABCMeta|Generic|Protocol)(\[|$)/;
const COMPUTED_MEMBERS =
  /\bdef __getattr(ibute)?__\b|\bsetattr\((self|cls)\b|\bself\.__dict__(\.update\b|\[| =)/;

/** `__setstate__` is left out, since it only restores attributes that the object had. */
function hasComputedMembers(block: SyntaxNode | undefined): boolean {
  const isUnpickling = (member: SyntaxNode): boolean => member.get('name')?.text === '__setstate__';
  return (
    block?.children.some((member) => COMPUTED_MEMBERS.test(member.text) && !isUnpickling(member)) ?? false
  );
}

/** Their last names, without arguments. */
function readDecorators(reader: PythonContext, whole: SyntaxNode): string[] {
  return whole.findAll('decorator').map((decorator) => {
    reader.readChildren(decorator);
    return /(\w*)\s*(\(|$)/.exec(decorator.children[0]?.text ?? '')?.[1] ?? '';
  });
}

function nameIn(parameter: SyntaxNode): SyntaxNode {
  const [first] = parameter.children;
  return first ? nameIn(first) : parameter;
}

export function readParameters(
  reader: PythonContext,
  list: SyntaxNode | undefined,
  bind: (name: SyntaxNode, value: Value, parameter: Parameter) => void,
): Parameter[] {
  const parameters: Parameter[] = [];
  let only: Parameter['only'];
  for (const node of list?.children ?? []) {
    if (node.type === 'positional_separator') parameters.forEach((one) => (one.only = 'position'));
    if (node.type === 'keyword_separator') only = 'keyword';
    if (node.type.endsWith('_separator')) continue;
    const name = nameIn(node);
    const parameter: Parameter = { name: name.text, only };
    const splat = name.parent?.type.endsWith('splat_pattern') ? name.parent.type : undefined;
    if (splat)
      Object.assign(parameter, { variadic: true, only: splat.startsWith('list') ? 'position' : 'keyword' });
    if (splat) only = 'keyword';
    if (node.get('value')) parameter.optional = true;
    reader.read(node.get('value'));
    const annotation = node.get('type');
    const value = annotation && readAnnotation(reader, annotation);
    parameters.push(parameter);
    bind(name, splat ? undefined : value, parameter);
  }
  return parameters;
}

export function bindTypeParameters({ builder }: PythonContext, list: SyntaxNode | undefined): void {
  for (const parameter of list?.children ?? []) builder.local(nameIn(parameter).text);
}

/** pytest fills the parameters of tests and fixtures by name, so each is treated as an import. */
function takesFixtures({ body, builder }: PythonContext, name: string, decorators: string[]): boolean {
  return (
    !builder.isLocal &&
    (decorators.includes('fixture') || (name.startsWith('test') && body.kind !== 'function'))
  );
}

export function readFunction(reader: PythonContext, node: SyntaxNode, whole: SyntaxNode): void {
  const { builder, body: outer } = reader;
  const nameNode = node.get('name');
  if (!nameNode) return;
  const name = nameNode.text;
  const decorators = readDecorators(reader, whole);
  const type = outer.kind === 'class' ? outer.type : undefined;
  const hasReceiver = type !== undefined && !decorators.includes('staticmethod');
  const isOnClass =
    decorators.some((one) => /class/i.test(one)) || /^__(new|init_subclass|class_getitem)__$/.test(name);
  const isField = type !== undefined && decorators.some((one) => MAKES_FIELD.test(one));
  const kind = !type ? 'function' : isField ? 'field' : name === '__init__' ? 'constructor' : 'method';
  const decoration = takesFixtures(reader, name, decorators)
    ? whole.source.slice(whole.start, node.start)
    : undefined;
  const isFixture = ({ name: wanted, optional, variadic }: Parameter): boolean =>
    decoration !== undefined &&
    !optional &&
    !variadic &&
    !type?.members.has(wanted) &&
    !decoration.split(/\W+/).includes(wanted);

  const spec = { node: whole, nameNode, body: node.get('body'), signatureStart: node.start } as const;
  const draft = builder.define(
    { ...spec, kind, visibility: visibilityOf(name), overrides: decorators.includes('override') },
    (draft) => {
      const body: Body = {
        kind: 'function',
        type: outer.type,
        receiver: type ? undefined : outer.receiver,
        isOnClass: hasReceiver && isOnClass,
        results: [],
        names: new Map(),
      };
      bindTypeParameters(reader, node.get('type_parameters'));
      let isFirst = true;
      // Defaults and annotations are evaluated outside the function, where its parameters hide nothing.
      const bindings: (() => void)[] = [];
      const parameters = readParameters(reader, node.get('parameters'), (at, value, parameter) => {
        if (isFirst && hasReceiver && !parameter.variadic) {
          body.receiver = at.text;
          bindings.push(() =>
            builder.local(at.text, isOnClass ? type.draft.self : instanceOf(type.draft.self)),
          );
        } else if (isFixture(parameter) && !value) {
          bindings.push(() =>
            builder.import({ module: FIXTURES, name: at.text, local: at.text, node: at, implied: true }),
          );
        } else {
          if (isFixture(parameter))
            builder.import({ module: FIXTURES, name: at.text, node: at, implied: true });
          bindings.push(() => builder.local(at.text, value));
        }
        isFirst = false;
      });
      const returns = node.get('return_type');
      const declared = returns && readAnnotation(reader, returns);
      builder.scope(() => {
        for (const bind of bindings) bind();
        reader.within(body, () => reader.read(node.get('body')));
      });
      const inferred = body.results?.length === 1 ? body.results[0] : undefined;
      const yields = inferred !== undefined && /\byield\b/.test(node.text);
      const result = returns ? declared : yields ? undefined : inferred;
      // A test is given what its fixture returns or yields.
      if (decorators.includes('fixture')) draft.value = yields ? inferred : result;
      else if (isField) draft.value = result;
      else {
        draft.wrappedBy = decorators.filter((one) => !KEEPS_SIGNATURE.test(one)).join() || undefined;
        const dropsReceiver = hasReceiver && parameters[0]?.variadic !== true;
        draft.parameters = dropsReceiver ? parameters.slice(1) : parameters;
        draft.takesReceiver = dropsReceiver && (!isOnClass || name === '__new__');
        draft.result =
          draft.wrappedBy || decorators.some((one) => one.endsWith('contextmanager')) ? undefined : result;
      }
    },
  );
  if (outer.kind !== 'function') outer.names.set(name, draft);
}

export function readClass(reader: PythonContext, node: SyntaxNode, whole: SyntaxNode): void {
  const { builder, body: outer } = reader;
  const nameNode = node.get('name');
  const block = node.get('body');
  if (!nameNode) return;
  const decorators = readDecorators(reader, whole).filter((one) => !KEEPS_SIGNATURE.test(one));
  const spec = { node: whole, nameNode, body: block, signatureStart: node.start };
  const draft = builder.define(
    { ...spec, kind: 'class', visibility: visibilityOf(nameNode.text) },
    (draft) => {
      bindTypeParameters(reader, node.get('type_parameters'));
      draft.supertypes = [];
      for (const base of node.get('superclasses')?.children ?? []) {
        const named = base.type === 'keyword_argument' ? base.children[1] : base;
        const [origin, ...args] = named?.type === 'subscript' ? named.children : [named];
        const supertype = reader.read(origin, 'type');
        for (const argument of args) if (argument) readAnnotation(reader, argument);
        if (HAS_NO_MEMBERS.test(named?.text ?? '')) continue;
        if (named === base) draft.supertypes.push(supertype);
        else draft.open = true;
      }
      const members: Body['names'] = new Map();
      reader.within({ kind: 'class', type: { draft, members }, names: members }, () => reader.read(block));

      const decoration = whole.source.slice(whole.start, node.start);
      const isDataclass = decorators.join() === 'dataclass';
      const isTuple = /^\((\w+\.)?NamedTuple\)$/.test(node.get('superclasses')?.text ?? '');
      if ((isDataclass || isTuple) && !members.has('__init__') && !/\binit ?= ?False/.test(decoration)) {
        draft.parameters = fieldParameters(block, decoration);
        draft.addsParameters = isDataclass && draft.supertypes.length > 0;
      }
      draft.generated = slotsOf(block).filter((name) => !members.has(name));
      draft.open ||=
        (decorators.length > 0 && !isDataclass) || members.has('__new__') || hasComputedMembers(block);
    },
  );
  if (outer.kind !== 'function') outer.names.set(nameNode.text, draft);
}
