import type { Dialect } from './dialects.ts';
import { descendants, fieldOf, isComment, setOf, textOf, type Node } from './tree.ts';
import type { Binding } from './unit.ts';

const NAME = setOf(
  'identifier type_identifier shorthand_property_identifier shorthand_property_identifier_pattern package_identifier constant',
);
const DECLARATORS = setOf('variable_declarator type_spec type_alias const_spec var_spec var_spec_list');
const IMPORT_LISTS = setOf('import_clause named_imports export_clause import_spec_list use_list');
const ASSIGNED_FIELDS: Record<string, string> = {
  assignment_expression: 'left',
  augmented_assignment_expression: 'left',
  update_expression: 'argument',
  for_in_statement: 'left',
};

const isName = ({ type, field, parent }: Node): boolean =>
  NAME.has(type) &&
  field !== 'attribute' &&
  parent?.field !== 'module_name' &&
  !(field === 'name' && /^(keyword_argument|scoped_(type_)?identifier)$/.test(parent?.type ?? ''));

export function namesAmong(source: string, nodes: Node[]): string[] {
  return [...new Set(nodes.filter(isName).map((node) => textOf(source, node)))];
}

/** Names that are certainly local throughout a function's body: its plain parameters, and what Python assigns in it. */
export function localNames(source: string, node: Node, { functions }: Dialect): string[] {
  if (!functions?.has(node.type)) return [];
  const parameters = (fieldOf(node, 'parameters')?.children ?? []).flatMap((parameter) =>
    /^(typed|default|typed_default|required|optional)_parameter$/.test(parameter.type)
      ? parameter.children.slice(0, 1)
      : [parameter],
  );
  const isSameScope = (one: Node): boolean =>
    one === node || !(functions.has(one.type) || one.type === 'class_definition');
  const assigned = descendants(node, isSameScope).filter(
    ({ field, parent }) => field === 'left' && /^(assignment|for_statement)$/.test(parent?.type ?? ''),
  );
  return namesAmong(source, [...parameters, ...(node.type === 'function_definition' ? assigned : [])]);
}

/** Names that only strings hold: those of Python's `__all__`, and of Rust's `"{name}"`. */
export function quotedNames(text: string, family: string): string[] {
  const pattern =
    family === 'rust' ? /(?<=\{)[a-z_]\w*(?=[:}])/gi : text.startsWith('__all__') ? /(?<=['"])\w+/g : null;
  return (pattern && text.match(pattern)) ?? [];
}

/** Empty where one of them is not a plain name, as in `a.b = 1` or `const { a } = b`. */
export function declaredNames(source: string, node: Node): string[] {
  if (node.type === 'assignment' || node.type === 'type_alias_statement') {
    const target = textOf(source, fieldOf(node, 'left') ?? node);
    return /^\w+$/.test(target) && fieldOf(node, 'right')?.type !== 'assignment' ? [target] : [];
  }
  const declarators = descendants(node, (one) => one === node || one.type === 'var_spec_list').filter(
    (one) => one === node || DECLARATORS.has(one.type),
  );
  const names = declarators.flatMap(({ children }) =>
    children.filter(({ field, named }) => named && field === 'name').map((name) => textOf(source, name)),
  );
  if (!names.every((name) => /^#?[\p{L}\p{N}_$]+[?!=]?$/u.test(name))) return [];
  const receiver = fieldOf(node, 'receiver');
  const owner = receiver && descendants(receiver).find(({ type }) => type === 'type_identifier');
  return owner ? names.map((name) => `${textOf(source, owner)}.${name}`) : names;
}

/** Each way to read an import statement with one item of each of its lists. */
function expandImport(node: Node): Node[][] {
  if (node.children.length === 0 || node.type.includes('string')) return [[node]];
  const isPython = node.children.some(
    ({ field, type }) => field === 'name' && /^(dotted|aliased)_/.test(type),
  );
  const isItem = (child: Node): boolean =>
    IMPORT_LISTS.has(node.type)
      ? child.named
      : isPython && node.type !== 'aliased_import' && child.field === 'name';
  const children = node.children.filter((child) => !isComment(child) && !/^[(){},;]$/.test(child.type));
  const fixed = children
    .filter((child) => !isItem(child))
    .map(expandImport)
    .reduce((heads, tails) => heads.flatMap((head) => tails.map((tail) => [...head, ...tail])), [[]]);
  // `import a` and `import { a }` differ by their brackets alone.
  const items = children.filter(isItem).flatMap(expandImport);
  return items.length === 0 ? fixed : fixed.flatMap((head) => items.map((item) => [...head, ...item]));
}

export function bindingsOf(source: string, statement: Node, family: string): Binding[] {
  return expandImport(statement).map((tokens) => {
    const words = tokens.map((token) => {
      const text = textOf(source, token).replaceAll("'", '"');
      return token.parent?.type.endsWith('port_specifier') ? `{${text}}` : text;
    });
    const text = words.join(' ');
    const names = tokens.filter(({ type }) => NAME.has(type)).map((token) => textOf(source, token));
    const isWhole = family === 'python' && words[0] === 'import' && !words.includes('as');
    const name = (isWhole ? names[0] : names.at(-1)) ?? (family === 'go' ? goPackageName(text) : undefined);
    const isWildcard = words.includes('*') && !words.includes('as');
    return { name: isWildcard || name === '_' ? null : (name ?? null), text };
  });
}

/** The usual name of an imported package. Where it is wrong, nothing is seen to use the import. */
function goPackageName(text: string): string | undefined {
  return /^import "(?:.*\/)??(\w+)(?:[/.]v\d+)?"$/.exec(text)?.[1];
}

const isMemberAccess = ({ type }: Node): boolean => /^(attribute|member_expression|subscript)/.test(type);

function namesInTargets(source: string, targets: Node[]): string[] {
  return namesAmong(
    source,
    targets.flatMap((target) => descendants(target, (node) => !isMemberAccess(node))),
  );
}

/** The names that anything in a file assigns to, local ones included. Python's are found by `namesBoundBy`. */
export function assignedNames(source: string, root: Node): string[] {
  const isTarget = ({ field, parent }: Node): boolean =>
    field !== undefined && ASSIGNED_FIELDS[parent?.type ?? ''] === field;
  return namesInTargets(source, descendants(root).filter(isTarget));
}

/** The top-level names that `global`, and these statements at the top of a file, may give a value. */
export function namesBoundBy(
  source: string,
  root: Node,
  statements: Node[],
  { functions }: Dialect,
): string[] {
  const isTarget = ({ field, type, parent }: Node): boolean =>
    (/^(left|name|alias)$/.test(field ?? '') && parent?.type !== 'export_specifier') ||
    type === 'as_pattern_target' ||
    parent?.type === 'delete_statement';
  const isOutsideFunction = ({ field, parent }: Node): boolean =>
    field !== 'body' || !functions?.has(parent?.type ?? '');
  return namesInTargets(source, [
    ...descendants(root).filter(({ type }) => type === 'global_statement'),
    ...statements
      .filter((statement) => !/^if (\w+\.)?TYPE_CHECKING:/.test(textOf(source, statement)))
      .flatMap((statement) => descendants(statement, isOutsideFunction))
      .filter(isTarget),
  ]);
}
