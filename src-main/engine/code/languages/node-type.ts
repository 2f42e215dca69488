import type { FieldTable, Places } from './field-table.ts';
import type { SyntaxNode } from './syntax-tree.ts';

/** Formatters add and drop these, and the tree's shape says all that they do. */
const PUNCTUATION = new Set([',', ';', '.', '(', ')', '"', "'", '\n']);
/** Single words, whose ends show in the text. */
const NAMES =
  /^(((type|field|property|package|namespace|shorthand_property)_)?identifier|constant|name|true|false|none|this|self|integer|(int|decimal_integer)_literal)$/;
const LEAVES = /^(string_(start|content|fragment|end)|number)$/;
const LISTS = /^(argument_list|arguments|parameters|formal_parameters)$/;
const STARTS_WITH_CHILD =
  /^(call|call_expression|attribute|member_expression|assignment|keyword_argument|pair)$/;
const ACCESSES =
  /^(attribute|(member|member_access|field|selector)_expression|field_access|method_invocation)$/;
const STATEMENTS = /^((expression|return)_statement|(lexical|local_variable|let|field)_declaration)$/;
const MAY_START_BLANK = /content|text|heredoc|interpolation|preproc|^(then|do)$/;
const IGNORED = /comment$|^line_continuation$/;
const CLOSERS = new Map(['()', '[]', '{}'].map((pair) => [pair[0], pair.charCodeAt(1)]));

/** How to copy the nodes of one type. */
export interface NodeType {
  id: number;
  name: string;
  role: 'branch' | 'name' | 'leaf' | 'token' | 'ignored';
  /** Of a token's text. */
  firstCode: number;
  /** For an opening bracket, the character that closes it. */
  closer: number;
  places: Places | undefined;
  /** The places that each type of child can fill, by its id. */
  masks: (number | undefined)[];
  isList: boolean;
  isAccess: boolean;
  isStatement: boolean;
  /** It never starts with a blank, as the inside of a string may. */
  startsAtText: boolean;
  startsWithChild: boolean;
  shortcut: ((node: SyntaxNode) => boolean) | undefined;
}

function roleOf(name: string, named: boolean): NodeType['role'] {
  if (!named) return PUNCTUATION.has(name) ? 'ignored' : 'token';
  if (IGNORED.test(name)) return 'ignored';
  return NAMES.test(name) ? 'name' : LEAVES.test(name) ? 'leaf' : 'branch';
}

export function describeType(
  { id, name, named }: { id: number; name: string; named: boolean },
  table: FieldTable,
  shortcut: NodeType['shortcut'],
): NodeType {
  const role = roleOf(name, named);
  return {
    id,
    name,
    role,
    firstCode: named ? -1 : name.charCodeAt(0),
    closer: named ? 0 : (CLOSERS.get(name) ?? 0),
    places: table.placesIn(name),
    masks: [],
    isList: LISTS.test(name),
    isAccess: ACCESSES.test(name),
    isStatement: STATEMENTS.test(name),
    startsAtText: role === 'name' || (table.isComposite(name) && !MAY_START_BLANK.test(name)),
    startsWithChild: STARTS_WITH_CHILD.test(name),
    shortcut,
  };
}
