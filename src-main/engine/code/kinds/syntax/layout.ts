import { setOf, type Node } from './tree.ts';

export interface Token {
  text: string;
  node: Node;
  /** What lies between it and the token before, comments included. */
  gap: string;
  /** The same, with each comment replaced by a space, or by a line break if it holds one. */
  space: string;
  previous: Token | undefined;
}

/**
 * Grammars accept layouts that compilers reject or read otherwise, so the tree alone proves nothing. A `Layout` is
 * given each token in turn, and returns whatever the language makes of the space before it.
 */
export type Layout = (token: Token) => string;

/** The file's meaning cannot be told from its tokens. */
export class UnprovableError extends Error {}

const startsLine = ({ space, previous }: Token): boolean => !previous || space.includes('\n');
const withoutContinuations = (space: string): string => space.replace(/\\\r?\n/g, '');

/** The depth of each logical line, as Python's own tokenizer finds it. */
export function pythonLayout(): Layout {
  const indents = [''];
  let brackets = 0;
  return ({ text, space, previous, node }) => {
    const isInBrackets = brackets > 0;
    if (!node.named && /^[([{]$/.test(text)) brackets += 1;
    if (!node.named && /^[)\]}]$/.test(text)) brackets -= 1;
    if (isInBrackets || (previous && !withoutContinuations(space).includes('\n'))) {
      if (/\\\r?\n\s*\n/.test(space)) throw new UnprovableError();
      return '';
    }
    const indent = space.slice(space.lastIndexOf('\n') + 1);
    if (space.includes('\\')) throw new UnprovableError();
    while (!indent.startsWith(indents.at(-1) ?? '')) {
      indents.pop();
      if (!indents.includes(indent)) throw new UnprovableError();
    }
    if (indent !== indents.at(-1)) indents.push(indent);
    return `depth ${indents.length}`;
  };
}

const NO_BREAK_AFTER = setOf(
  'return throw yield async break continue type declare abstract namespace module interface using accessor static readonly public private protected',
);
const NO_BREAK_BEFORE = setOf('++ -- => ! as satisfies is');

/** The places where a line break ends a statement, or is an error. */
export const scriptLayout = (): Layout => (token) => {
  const { text, previous, node } = token;
  if (!previous || !startsLine(token)) return '';
  const isAfter = NO_BREAK_AFTER.has(previous.text) && !/^[;}]$/.test(text) && !previous.node.field;
  const isBefore = NO_BREAK_BEFORE.has(text) && !node.named && node.parent?.type !== 'unary_expression';
  return isAfter || isBefore ? 'break' : '';
};

/** Where Go inserts a semicolon. */
export const goLayout = (): Layout => (token) => {
  const { previous } = token;
  const mayEnd =
    !previous ||
    previous.node.named ||
    /^([)\]}]|\+\+|--|break|continue|fallthrough|return)$/.test(previous.text);
  return mayEnd && startsLine(token) ? 'break' : '';
};

/** Every line break but those inside a list, and whether the tokens that `spaced` matches touch their neighbours. */
export const lineLayout = (spaced: RegExp) => (): Layout => (token) => {
  const { text, space, previous } = token;
  if (previous && /^[([,]$/.test(previous.text)) return '';
  if (startsLine(token)) return withoutContinuations(space) === space ? 'break' : space;
  return space === '' && (spaced.test(text) || spaced.test(previous?.text ?? '')) ? 'touches' : '';
};

function isInside(node: Node | undefined, test: (node: Node) => boolean): boolean {
  return node !== undefined && (test(node) || isInside(node.parent, test));
}

/** The ends of preprocessor lines, and the spaces in arguments that a macro may turn into a string. */
export function preprocessorLayout(source: string): Layout {
  const makesStrings = /^\s*#\s*define\b(.*\\\r?\n)*.*(?<!#)#(?!#)|CallerArgumentExpression/m.test(source);
  const isMacroArguments = ({ type, parent, start }: Node): boolean =>
    type === 'argument_list' &&
    (makesStrings || /^[A-Z][A-Z\d_]+\s*$/.test(source.slice(parent?.start, start)));
  let isInDirective = false;
  return (token) => {
    const { text, space, previous, node } = token;
    // A comment that spans lines does not end a directive.
    if (isInDirective && /^[^\n]*\/\*((?!\*\/).)*\n/s.test(token.gap)) throw new UnprovableError();
    const breaks = !previous || withoutContinuations(space).includes('\n');
    const matters = isInDirective || text.startsWith('#');
    isInDirective = text.startsWith('#') || (isInDirective && !breaks);
    if (matters && breaks) return 'break';
    // With nothing else between them, a continued line joins two tokens into one.
    if (space !== '' && withoutContinuations(space) === '') return 'joined';
    const isSpaced = isInDirective || isInside(node, isMacroArguments);
    return isSpaced && space === '' ? 'touches' : '';
  };
}

/** A macro can tell `= >` from `=>`, and `stringify!` keeps spaces. */
export function rustLayout(source: string): Layout {
  const makesStrings = source.includes('stringify!');
  const isOperator = (text = ''): boolean => /^[^\w"()[\]{},;]+$/.test(text);
  return ({ text, space, previous, node }) =>
    space === '' &&
    (makesStrings || (isOperator(text) && isOperator(previous?.text))) &&
    isInside(node, ({ type }) => type === 'token_tree')
      ? 'touches'
      : '';
}

/** Whatever lies outside the tags is printed. */
export const phpLayout =
  (): Layout =>
  ({ node, gap, previous, text }) =>
    node.type === 'php_tag' || node.type === 'text' || previous?.text === '?>' || text === '' ? gap : '';
