import type { Dialect } from './dialects.ts';
import { findDirective, isBoundToLine } from './directives.ts';
import type { Layout, Token } from './layout.ts';
import { descendants, isComment, setOf, textOf, type Node } from './tree.ts';

/** Nodes in which every character counts. */
const VERBATIM =
  /^(?!concatenated_|chained_).*(string|char|rune_literal|heredoc|nowdoc|regex|template_literal_type|subshell|shell_command|symbol|text_block)|^(text|uninterpreted|preproc_arg|shebang|hash_bang_line)/;
/** Inside brackets these mean something else, or are allowed only there. */
const NEEDS_BRACKETS = setOf('sequence_expression named_expression yield list_splat assignment_expression');
const MODIFIERS = setOf('get set static');
const SEPARATED_MEMBERS = setOf('object_type interface_body');

/** A range of `pieces`, and where the last of them ends in the source. */
interface Extent {
  from: number;
  to: number;
  end: number;
}

/** What JSX makes of the text between two tags. */
function jsxText(text: string): string {
  return text
    .split(/[ \t]*\r?\n[ \t]*/)
    .filter(Boolean)
    .join(' ');
}

/** The same for both kinds of quotes. */
function withoutQuotes(literal: string): string {
  const [, prefix = '', , content] = /^([a-z]*)('''|"""|'|")(.*)\2$/is.exec(literal) ?? [];
  if (content === undefined) return literal;
  // In a raw string or a template, an inner quote is not the same with and without a backslash.
  if (/[rft]/i.test(prefix)) return /['"]/.test(content) ? literal : `${prefix}"${content}"`;
  return `${prefix}"${content.replace(/\\(.)/gs, (escape, next: string) => (/['"]/.test(next) ? next : escape))}"`;
}

/** Comments on consecutive lines, or one that follows code. */
function groupComments(source: string, comments: Node[]): Node[][] {
  const runs: Node[][] = [];
  for (const comment of comments) {
    const run = runs.at(-1) ?? [];
    const [first, last] = [run[0], run.at(-1)];
    const between = last && textOf(source, last).slice(-1) + source.slice(last.end, comment.start);
    if (
      first &&
      between &&
      /^[^]?[ \t\r]*(?<!\n[ \t\r]*)\n[ \t]*$|^\n[ \t]*$/.test(between) &&
      !followsCode(source, first)
    )
      run.push(comment);
    else runs.push([comment]);
  }
  return runs;
}

const lineUpTo = (source: string, offset: number): string =>
  source.slice(offset === 0 ? 0 : source.lastIndexOf('\n', offset - 1) + 1, offset);

export const followsCode = (source: string, { start }: Node): boolean =>
  lineUpTo(source, start).trim() !== '';

/** A file as a list of pieces that is equal for two texts only if they mean the same. */
export class NormalForm {
  readonly pieces: string[] = [];
  /** Each with the number of pieces before it. */
  readonly comments: { node: Node; text: string; place: number }[] = [];
  readonly #extents = new Map<Node, Extent>();
  readonly #directives = new Map<Node, string>();
  readonly #source: string;
  readonly #dialect: Dialect;
  readonly #family: string;
  readonly #layout: Layout;
  #previous: Token | undefined;
  /** The space since the previous token, up to `#offset`. */
  #space = '';
  #offset = 0;
  #end = 0;

  constructor(root: Node, source: string, dialect: Dialect, family: string) {
    this.#source = source;
    this.#dialect = dialect;
    this.#family = family;
    this.#layout = dialect.layout(source);
    this.#findDirectives(descendants(root, (node) => !isComment(node)).filter(isComment));
    this.#visitChildren(root);
    // What PHP prints after its last tag.
    if (this.#previous?.text === '?>' || this.#previous?.node.type === 'text')
      this.pieces.push(source.slice(this.#offset));
    else this.#skipTo(source.length);
  }

  extentOf(node: Node): Extent {
    return this.#extents.get(node) ?? { from: 0, to: 0, end: node.start };
  }

  #findDirectives(comments: Node[]): void {
    const source = this.#source;
    const areCode = this.#dialect.commentsAreCode?.test(source) ?? false;
    for (const run of groupComments(source, comments)) {
      const [first, last] = [run[0], run.at(-1)] as [Node, Node];
      const text = source.slice(first.start, last.end);
      const isCode = areCode && (this.#family !== 'rust' || /^\s*\/(\/[/!]|\*[*!])/m.test(text));
      const directive = isCode
        ? { text, placed: this.#family !== 'rust' }
        : findDirective(text, this.#family);
      if (!directive) continue;
      const parts = [directive.text];
      if (directive.placed) {
        // The code that it applies to: on its own line, and else on the next, with the distance to it.
        const before = lineUpTo(source, first.start);
        const [, gap = '', after = ''] = /^(\s*)(.*)/.exec(source.slice(last.end, last.end + 2000)) ?? [];
        const isAlone = before.trim() === '';
        const code = isAlone || !gap.includes('\n') ? after : '';
        parts.push(
          (before + code).replace(/\s/g, ''),
          isAlone ? `${Math.min(gap.split('\n').length, 3)}` : '',
        );
      }
      // `#!` counts only at the very start, and Python's coding on the first two lines.
      const above = source.slice(0, first.start).split('\n', 3);
      if (isBoundToLine(text) && above.length < 3)
        parts.push(`${above.map(Boolean).join()} ${source[last.end]}`);
      for (const comment of run) this.#directives.set(comment, comment === first ? parts.join('\0') : '');
    }
  }

  #visit(node: Node): void {
    const from = this.pieces.length;
    const text = (): string => textOf(this.#source, node);
    if (isComment(node)) this.#comment(node, text());
    else if (node.named && VERBATIM.test(node.type)) this.#token(node, text(), this.#literal(node, text()));
    else if (node.children.length === 0) this.#leaf(node, text());
    else if (this.#hasOptionalBrackets(node)) this.#visitChildren(node);
    else {
      this.pieces.push(`(${node.type}`);
      if (node.type === 'jsx_element') this.#visitMarkup(node);
      else this.#visitChildren(node);
      this.pieces.push(')');
    }
    this.#extents.set(node, { from, to: this.pieces.length, end: this.#end });
  }

  #visitChildren({ children }: Node): void {
    for (const child of children) this.#visit(child);
  }

  #visitMarkup({ children }: Node): void {
    const tags = children.filter(({ type }) => !/^(jsx_text|html_character_reference)$/.test(type));
    for (const [index, tag] of tags.entries()) {
      if (index > 0) {
        const text = jsxText(this.#source.slice(this.#offset, tag.start));
        if (text !== '') this.pieces.push(`text ${text}`);
        this.#offset = tag.start;
      }
      this.#visit(tag);
    }
  }

  #comment(node: Node, text: string): void {
    this.#skipTo(node.start);
    this.#space += text.includes('\n') ? '\n' : ' ';
    this.#offset = node.end;
    this.comments.push({ node, text: text.replace(/\s+/g, ' ').trim(), place: this.pieces.length });
    const directive = this.#directives.get(node);
    if (directive === undefined) return;
    this.pieces.push(`directive ${directive}`);
    this.#end = node.start + text.trimEnd().length;
  }

  #leaf(node: Node, text: string): void {
    // Some grammars make tokens of line breaks, which the layout takes care of.
    if (/^[ \t\r\n]*$/.test(text) || node.type === 'line_continuation') return;
    this.#token(node, text, this.#isOptional(node, text) ? null : text);
  }

  #literal({ type, parent }: Node, text: string): string {
    if (this.#family !== 'python' && this.#family !== 'script') return text;
    // Both languages read any line ending in a string as a line feed.
    const literal = text.replaceAll('\r\n', '\n');
    const hasEscapes = parent?.type !== 'jsx_attribute' || !text.includes('\\');
    return type === 'string' && hasEscapes
      ? withoutQuotes(literal)
      : type === 'hash_bang_line'
        ? text
        : literal;
  }

  /** `piece` is null for punctuation that means nothing. */
  #token(node: Node, text: string, piece: string | null): void {
    const gap = this.#source.slice(this.#previous?.node.end ?? 0, node.start);
    this.#skipTo(node.start);
    if (this.#previous) this.#previous.previous = undefined;
    const token = { text, node, gap, space: this.#space, previous: this.#previous };
    const mark = this.#layout(token);
    if (mark !== '') this.pieces.push(`layout ${mark}`);
    if (piece !== null) this.pieces.push(`${node.type} ${piece}`);
    [this.#previous, this.#space, this.#offset] = [token, '', node.end];
    this.#end = node.start + text.trimEnd().length;
  }

  /** Grammars hide some tokens, and take more characters for spaces than compilers do. Those count as code. */
  #skipTo(offset: number): void {
    const skipped = this.#source.slice(this.#offset, offset);
    const hidden = skipped.replace(/\\\r?\n|[ \t\r\n]/g, '');
    if (hidden !== '') this.pieces.push(`hidden ${hidden}`);
    if (!/^(python|c|ruby)$/.test(this.#family) && skipped.includes('\\')) this.pieces.push('hidden \\');
    this.#space += skipped;
    this.#offset = offset;
  }

  #hasOptionalBrackets({ type, parent, field, children }: Node): boolean {
    const places = this.#dialect.optionalBrackets;
    if (type !== 'parenthesized_expression' || !parent || !places) return false;
    return (
      (places.has(parent.type) || places.has(`${parent.type}.${field}`)) &&
      !children.some((child) => NEEDS_BRACKETS.has(child.type) || child.type === 'type_annotation')
    );
  }

  #isOptional(node: Node, text: string): boolean {
    const { parent } = node;
    if (!parent || node.named) return false;
    if (text === '(' || text === ')') {
      const isImportList = parent.type === 'import_from_statement' && !parent.children.some(isWildcard);
      return isImportList || this.#hasOptionalBrackets(parent);
    }
    // Without it, a field named `get` would turn the method below into a getter.
    if (parent.type === 'class_body' && MODIFIERS.has(this.#previous?.text ?? '')) return false;
    if (text === ';')
      return (
        this.#family === 'script' &&
        !/^(for|empty)_statement$/.test(parent.type) &&
        parent.parent?.type !== 'for_statement'
      );
    if (text !== ',' || !this.#dialect.optionalComma?.has(parent.type)) return false;
    if (SEPARATED_MEMBERS.has(parent.type)) return true;
    // Where JSX is allowed, `<T>` without the comma of `<T,>` opens a tag.
    if (
      parent.type === 'type_parameters' &&
      parent.parent?.type === 'arrow_function' &&
      parent.children.length === 4
    )
      return false;
    const last = parent.children.findLast((child) => !isComment(child));
    const at = parent.children.findLastIndex((child) => child !== last && !isComment(child));
    const item = parent.children.findLast((child, index) => index < at && !isComment(child));
    // `[a, ,]` has a hole, and nothing may follow `...rest`.
    const isAfterItem = item?.named === true && !/rest_pattern/.test(item.type + item.children[0]?.type);
    return parent.children[at] === node && last?.named === false && isAfterItem;
  }
}

const isWildcard = ({ type }: Node): boolean => type === 'wildcard_import';
