import type { Visibility } from '#contract/symbols.ts';
import { SyntaxNode } from '../syntax-tree.ts';
import type { RubyContext } from './context.ts';

/** The calls that define methods by symbol, in Ruby and Rails: which symbols, and whether each has a reader and a writer. */
const DEFINERS: [pattern: RegExp, symbols: 'all' | 'first' | 'rest' | 'last', endings: string[]][] = [
  [/^([cm]?attr_accessor|class_attribute|config_accessor)$/, 'all', ['', '=']],
  [/^([cm]?attr_reader|attr)$/, 'all', ['']],
  [/^[cm]?attr_writer$/, 'all', ['=']],
  [/^(attribute|alias_attribute|belongs_to|has_one|has_many|has_and_belongs_to_many)$/, 'first', ['', '=']],
  [/^(alias_method|define_method|define_singleton_method|scope)$/, 'first', ['']],
  [/^delegate$/, 'all', ['']],
  [/^def_(instance_)?delegators$/, 'rest', ['']],
  [/^def_(instance_)?delegator$/, 'last', ['']],
];
const NAMES_METHOD =
  /^(send|__send__|public_send|method|instance_method|helper_method|(before|after|around)_\w+|validate)$/;

/** The name in `:name` or `'name'`. */
export function nameIn(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === 'simple_symbol')
    return new SyntaxNode('identifier', undefined, node.start + 1, node.end, node);
  return node.type === 'string' && node.children.length === 1 ? node.find('string_content') : undefined;
}

export function defineBySymbol(
  reader: RubyContext,
  node: SyntaxNode,
  nameNode: SyntaxNode,
  kind: 'field' | 'method',
  ending = '',
): void {
  const { builder, body } = reader;
  const name = nameNode.text + ending;
  body.methods.set(name, builder.define({ kind, visibility: body.visibility, node, nameNode, name }));
}

function setVisibility(reader: RubyContext, visibility: Visibility, args: readonly SyntaxNode[]): void {
  const { body } = reader;
  const before = body.visibility;
  body.visibility = visibility;
  if (args.length === 0) return;
  for (const argument of args) {
    const method = body.methods.get(nameIn(argument)?.text ?? '');
    if (method) method.visibility = visibility;
    else reader.read(argument);
  }
  body.visibility = before;
}

/** A call without a receiver that declares something. True when its arguments have been read too. */
export function readMacro(
  reader: RubyContext,
  node: SyntaxNode,
  name: string,
  args: readonly SyntaxNode[],
): boolean {
  const { builder, body } = reader;
  const names = args.flatMap((argument) => nameIn(argument) ?? []);
  const [first] = names;
  if (name === 'private' || name === 'protected' || name === 'public') {
    setVisibility(reader, name, args);
    return true;
  }
  if (name === 'module_function' && args.length === 0) body.visibility = 'public';
  if (/^(include|extend|prepend)$/.test(name) && body.type) {
    body.type.supertypes = [...(body.type.supertypes ?? []), ...args.map((one) => reader.read(one, 'type'))];
    return true;
  }
  const [computed] = args;
  const expanded =
    name === 'require' && computed?.text.startsWith('File.expand_path(') ? computed : undefined;
  const target = expanded?.get('arguments')?.children[0]?.find('string_content');
  if (target) builder.import({ module: target.text, node: target });
  if (!first) return false;

  if (name === 'require' || name === 'require_relative' || name === 'autoload') {
    const path = names.at(-1) ?? first;
    builder.import({
      module: name === 'require_relative' ? `./${path.text}`.replace(/^\.\/(?=\.)/, '') : path.text,
      node: path,
    });
  } else if (/^(let!?|subject)$/.test(name)) {
    builder.local(first.text);
  }
  const [, symbols, endings = []] = (body.type && DEFINERS.find(([pattern]) => pattern.test(name))) || [];
  const chosen = {
    all: names,
    first: [first],
    rest: names.filter(({ start }) => start > (args[0]?.end ?? 0)),
    last: names.slice(-1),
  };
  for (const nameNode of symbols ? chosen[symbols] : []) {
    const kind = /attr|^(has|belongs)_/.test(name) ? 'field' : 'method';
    for (const ending of endings)
      defineBySymbol(reader, names.length > 1 ? nameNode : node, nameNode, kind, ending);
  }
  return false;
}

/** `send(:name)` and `before_action :name` use a method without calling it there. */
export function methodNamedBy(name: string, [first]: readonly SyntaxNode[]): SyntaxNode | undefined {
  return first?.type === 'simple_symbol' && NAMES_METHOD.test(name) ? nameIn(first) : undefined;
}
