import type { Parameter } from '../file-symbols.ts';
import type { Draft } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import type { Value } from '../values.ts';
import type { ScriptContext } from './context.ts';
import { isFunction } from './nodes.ts';
import { bindPattern } from './patterns.ts';
import { bindTypeParameters, readType } from './types.ts';

interface FunctionContext {
  /** Takes the parameters and the result. */
  draft?: Draft;
  /** What `this` is. */
  receiver?: Value;
  /** What its first parameter holds, where the caller is known. */
  argument?: Value;
  /** Called with each parameter and its value, for those that also declare a field. */
  onParameter?(parameter: SyntaxNode, value: Value): void;
}

const MAX_COMMENT_LENGTH = 4000;

function commentBefore({ source, start }: SyntaxNode): string {
  const before = source.slice(Math.max(0, start - MAX_COMMENT_LENGTH), start);
  const end = before.lastIndexOf('*/');
  if (end === -1 || !/^\s*(export\s+)?(default\s+)?((const|let|var)\s+)?$/.test(before.slice(end + 2)))
    return '';
  return before.slice(before.lastIndexOf('/*', end), end);
}

/** Untyped code shows that a parameter may be left out by testing it, or by saying so in its comment. */
function looksOptional(name: string, body: string, comment: string): boolean {
  if (!/^\w+$/.test(name)) return false;
  const tested = `(!|typeof |if ?\\(|&& |\\|\\| )${name}\\b(?![.([])|\\b${name} ?(\\?|\\|\\||&&|[!=]==? ?(undefined|null|void))|\\.\\.\\.${name}\\b`;
  return (
    new RegExp(tested).test(body) || new RegExp(`\\[${name}[\\]=]|(=|undefined)\\} +${name}\\b`).test(comment)
  );
}

function describeParameter(node: SyntaxNode): Parameter {
  const pattern = node.get('pattern') ?? node.get('left') ?? node;
  if (pattern.type === 'rest_pattern') return { name: pattern.text.slice(3), variadic: true };
  const name = pattern.type === 'identifier' ? pattern.text : '{…}';
  const optional =
    node.type === 'optional_parameter' ||
    node.type === 'assignment_pattern' ||
    node.get('value') !== undefined ||
    /(^:|\|)\s*void\s*(\||$)/.test(node.get('type')?.text ?? '');
  return optional ? { name, optional } : { name };
}

function describeParameters(
  nodes: SyntaxNode[],
  node: SyntaxNode,
  draft: Draft,
  typed: boolean,
): Parameter[] {
  const parameters = nodes.filter((one) => one.get('pattern')?.type !== 'this').map(describeParameter);
  if (typed) return parameters;
  const body = node.get('body')?.text ?? '';
  if (/\barguments\b/.test(body)) return [{ name: 'arguments', variadic: true }];
  const comment = commentBefore(draft.node);
  for (const parameter of parameters) {
    if (!parameter.optional && looksOptional(parameter.name, body, comment)) parameter.optional = true;
  }
  return parameters;
}

/** Callers see a function's overloads and not its implementation, which so takes the parameters of the last. */
function lastOverload(node: SyntaxNode): SyntaxNode | undefined {
  if (!node.get('body') || !/^(function_declaration|method_definition)$/.test(node.type)) return undefined;
  const statement = node.parent?.type === 'export_statement' ? node.parent : node;
  const siblings = statement.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(statement) - 1];
  const signature = previous?.get('declaration') ?? previous;
  const isOverload =
    signature?.type.endsWith('_signature') && signature.get('name')?.text === node.get('name')?.text;
  return isOverload ? signature?.get('parameters') : undefined;
}

/** Reads anything with parameters. The caller opens its scope. */
export function readFunction(reader: ScriptContext, node: SyntaxNode, context: FunctionContext = {}): void {
  const { builder } = reader;
  const { draft } = context;
  const outer = reader.functionScope;
  const outerResults = reader.results;
  const results: Value[] = (reader.results = []);
  reader.functionScope = builder.currentScope;
  if (node.type !== 'arrow_function') builder.local('this', context.receiver);
  const name = node.get('name');
  if (name?.type === 'computed_property_name') reader.read(name);
  else if (name && isFunction(node) && name.text !== draft?.name) builder.local(name.text);
  bindTypeParameters(reader, node);

  const single = node.get('parameter');
  const parameters = single ? [single] : (node.get('parameters')?.children ?? []);
  for (const parameter of parameters) {
    const annotation = parameter.get('type');
    for (const decorator of parameter.getAll('decorator')) reader.read(decorator);
    const initial = reader.read(parameter.get('value'));
    const given = parameter === parameters[0] ? context.argument : undefined;
    const value = annotation
      ? readType(reader, annotation)
      : (given ?? (parameter.get('value')?.type === 'new_expression' ? initial : undefined));
    bindPattern(reader, parameter.get('pattern') ?? parameter, value);
    context.onParameter?.(parameter, value);
  }
  const returns = node.get('return_type');
  const declared = readType(reader, returns);
  const body = node.get('body');
  if (body?.type === 'statement_block') reader.readChildren(body);
  else results.push(reader.read(body));
  reader.functionScope = outer;
  reader.results = outerResults;

  const result = returns || results.length !== 1 || node.has('*') ? declared : results[0];
  if (draft?.self) {
    if (node.has('get')) draft.value = result;
    else if (!node.has('set')) {
      draft.result = result;
      draft.parameters = describeParameters(
        lastOverload(node)?.children ?? parameters,
        node,
        draft,
        reader.typed,
      );
    }
  }
}

/** Reads the annotation of a variable or a field. A function type says how it is called. */
export function readDeclaredType(reader: ScriptContext, annotation: SyntaxNode, draft: Draft): void {
  const [type] = annotation.children;
  draft.value = undefined;
  if (type?.type === 'function_type') reader.builder.scope(() => readFunction(reader, type, { draft }));
  else draft.value = readType(reader, annotation);
}
