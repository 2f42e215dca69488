const NONE: never[] = [];

/** Most lists stay short, and the first `push` onto a full one would make room for seventeen more. */
function extended<Item>(list: Item[], item: Item): Item[] {
  if (list.length === 0) return [item];
  if (list.length === 1) return [list[0] as Item, item];
  if (list.length === 2) return [list[0] as Item, list[1] as Item, item];
  list.push(item);
  return list;
}

/**
 * A named node, copied out of tree-sitter. Every read of a native node crosses into C++ and allocates, so one
 * pass with a cursor and plain objects after it cost less than queries do. Comments are left out.
 */
export class SyntaxNode {
  readonly type: string;
  /** The field that it fills in its parent. */
  readonly field: string | undefined;
  /** Offsets in UTF-16 code units; `end` is the first one after it. */
  readonly start: number;
  readonly end: number;
  readonly parent: SyntaxNode | undefined;
  readonly source: string;
  children: SyntaxNode[] = NONE;
  /** Its own keywords and operators, such as `static` or `?`. */
  tokens: string[] = NONE;
  /** Stands for those tokens and their places among the children. */
  tokenHash = 0;

  constructor(
    type: string,
    field: string | undefined,
    start: number,
    end: number,
    within: SyntaxNode | string,
  ) {
    this.type = type;
    this.field = field;
    this.start = start;
    this.end = end;
    this.parent = typeof within === 'string' ? undefined : within;
    this.source = typeof within === 'string' ? within : within.source;
  }

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  append(type: string, field: string | undefined, start: number, end: number): SyntaxNode {
    const child = new SyntaxNode(type, field, start, end, this);
    this.children = extended(this.children, child);
    return child;
  }

  appendToken(token: string, id: number): void {
    this.tokens = extended(this.tokens, token);
    this.tokenHash = (Math.imul(this.tokenHash, 8191) + id * 67 + this.children.length) | 0;
  }

  /** The first child in this field. */
  get(field: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.field === field) return child;
    return undefined;
  }

  getAll(field: string): SyntaxNode[] {
    return this.children.filter((child) => child.field === field);
  }

  /** The first child of this type. */
  find(type: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.type === type) return child;
    return undefined;
  }

  findAll(type: string): SyntaxNode[] {
    return this.children.filter((child) => child.type === type);
  }

  has(token: string): boolean {
    return this.tokens.includes(token);
  }
}
