import type { SymbolKind, UseKind, Visibility } from '#contract/symbols.ts';
import {
  DEFINITION_MARK,
  IMPORT_MARK,
  isType,
  TOP_LEVEL,
  UNKNOWN_VALUE,
  type CallShape,
  type Definition,
  type DefinitionTraits,
  type FileSymbols,
  type Import,
  type Position,
} from './file-symbols.ts';
import { fingerprint } from './fingerprint.ts';
import { LineTable, signatureText } from './source-text.ts';
import type { SyntaxNode } from './syntax-tree.ts';
import { chainOf, isPlainLocal, memberOf, nameIn, Scope, type Value } from './values.ts';

export interface DefinitionSpec extends DefinitionTraits {
  kind: SymbolKind;
  visibility: Visibility;
  /** The whole definition. */
  node: SyntaxNode;
  nameNode: SyntaxNode;
  /** By default the text of `nameNode`. */
  name?: string;
  /** The block or the initial value. What comes before it is the signature. */
  body?: SyntaxNode;
  /** Where the signature starts, if decorators or attributes come first. */
  signatureStart?: number;
  /** Puts it in this definition rather than the current one, even from inside a function. */
  container?: Draft;
  owner?: Value;
  supertypes?: Value[];
  value?: Value;
  result?: Value;
}

/** A definition that may be added to until the file is finished. */
export interface Draft extends DefinitionSpec {
  name: string;
  /** The definition as a value. Undefined for one inside a function, which is only a local. */
  self: Value;
  index: number;
}

export interface ImportSpec extends Pick<
  Import,
  'module' | 'name' | 'local' | 'exported' | 'implied' | 'form'
> {
  /** The imported name, or else the module. */
  node: SyntaxNode;
}

/** How far after a test for a name its uses are looked for. */
const MAX_GUARDED_LENGTH = 20_000;

interface DraftUse {
  name: string;
  offset: number;
  kind: UseKind;
  container: number;
  value: Value;
  call: CallShape | undefined;
}

/** Collects a file's symbols while its extractor walks the tree, and keeps track of scopes and locals for it. */
export class SymbolsBuilder {
  package: string | undefined;
  /** Set it where the file may have top-level names that the source does not show. */
  open = false;
  /** Set it to a list in a language where files name their exports. */
  exports: { name: string; value: Value }[] | undefined;

  readonly #lines: LineTable;
  readonly #drafts: { draft: Draft; container: number }[] = [];
  readonly #imports: Import[] = [];
  readonly #uses: DraftUse[] = [];
  readonly #extensions: { container: number; type: Value; supertype: Value }[] = [];
  readonly #tolerant: [number, number][] = [];
  readonly #unhashed = new Set<SyntaxNode>();
  #scope = new Scope(undefined, false);
  #container = TOP_LEVEL;

  constructor(source: string) {
    this.#lines = new LineTable(source);
  }

  /** Inside a function or a block, where a definition is only a local. */
  get isLocal(): boolean {
    return this.#scope.isLocal;
  }

  /** The current scope, for a local that is bound from a deeper one. */
  get currentScope(): Scope {
    return this.#scope;
  }

  /** `inside` reads its parameters and body, in a scope of their own, and may fill in the draft. */
  define(spec: DefinitionSpec, inside?: (draft: Draft) => void): Draft {
    const name = spec.name ?? spec.nameNode.text;
    const draft = Object.assign(spec, { name, self: undefined, index: this.#container }) as Draft;
    const isSymbol = spec.container ? spec.container.self !== undefined : !this.isLocal;
    if (isSymbol) {
      draft.index = this.#drafts.length;
      draft.self = { pointer: DEFINITION_MARK + draft.index };
      this.#drafts.push({ draft, container: spec.container?.index ?? this.#container });
      // One that is defined from inside a function is still part of that function's body.
      if (!this.isLocal) this.#unhashed.add(spec.node);
    } else if (!spec.container && spec.kind !== 'method' && spec.kind !== 'field') {
      this.local(name);
    }
    if (!inside) return draft;

    const isLocal = !isSymbol || !(isType(spec) || spec.kind === 'module');
    this.attribute(draft, () => this.scope(() => inside(draft), isLocal));
    return draft;
  }

  /** What `inside` records belongs to this definition. */
  attribute(draft: Draft, inside: () => void): void {
    const outer = this.#container;
    this.#container = draft.index;
    inside();
    this.#container = outer;
  }

  /** A block. Pass `isLocal: false` for one that binds locals, such as type parameters, around real definitions. */
  scope(inside: () => void, isLocal = true): void {
    const outer = this.#scope;
    this.#scope = new Scope(outer, isLocal || outer.isLocal);
    inside();
    this.#scope = outer;
  }

  /**
   * Binds a local, which hides any symbol of that name. With `from` it is seen from that offset on, and a later
   * one takes over. Without, it fills its scope, and is unknown if it is bound twice.
   */
  local(name: string, value?: Value, { from, scope }: { from?: number; scope?: Scope } = {}): void {
    (scope ?? this.#scope).bind(name, { value, from, alias: false });
  }

  /** Records the import, and a use of the imported name. Inside a function it binds `local` there alone. */
  import({ node, local, ...spec }: ImportSpec): Value {
    const value = { pointer: IMPORT_MARK + this.#imports.length };
    const { isLocal } = this;
    this.#imports.push({
      ...spec,
      ...this.#lines.position(node.start),
      container: this.#container,
      local: isLocal ? undefined : local,
      alias: local,
      exported: (spec.exported && !isLocal) || undefined,
    });
    if (isLocal && local) this.#scope.bind(local, { value, from: undefined, alias: true });
    if (spec.name !== undefined && spec.name !== '*') this.use(node, node.text, value, 'import', undefined);
    return value;
  }

  /** Records a use of a bare name, unless it turns out to be a local. */
  name(node: SyntaxNode, kind: UseKind = 'value', call?: CallShape): Value {
    const name = node.text;
    return this.use(node, name, this.lookUp(name, node), kind, call);
  }

  /** Records a use of a member. `name` is for one that is not spelled as `node` is. */
  member(on: Value, node: SyntaxNode, kind: UseKind = 'value', call?: CallShape, name = node.text): Value {
    return this.use(node, name, memberOf(on, name), kind, call);
  }

  /** What a bare name means at `node`, without recording a use. */
  lookUp(name: string, node: SyntaxNode): Value {
    return nameIn(this.#scope, name, node.start);
  }

  extend(type: Value, supertype: Value): void {
    this.#extensions.push({ container: this.#container, type, supertype });
  }

  /** Nothing on these lines is reported as broken. */
  tolerate({ start, end }: { start: number; end: number }): void {
    this.#tolerant.push([this.#lines.position(start).line, this.#lines.position(end).line]);
  }

  /** Like `tolerate`, for just the lines of a range that hold one name. */
  tolerateName(name: string, { source, start, end }: Pick<SyntaxNode, 'source' | 'start' | 'end'>): void {
    const word = new RegExp(`(?<![\\w$])${name.replace(/\W/g, '\\$&')}(?![\\w$])`, 'g');
    for (const { index } of source.slice(start, Math.min(end, start + MAX_GUARDED_LENGTH)).matchAll(word))
      this.tolerate({ start: start + index, end: start + index });
  }

  /** Makes a node count as a comment, so that editing it changes no symbol around it. */
  treatAsComment(node: SyntaxNode): void {
    this.#unhashed.add(node);
  }

  finish(errors: Position[]): FileSymbols {
    return {
      definitions: this.#drafts.map(({ draft, container }) => this.#finishDefinition(draft, container)),
      imports: this.#imports,
      extensions: this.#extensions.map(({ container, type, supertype }) => ({
        container,
        type: chainOf(type),
        supertype: chainOf(supertype),
      })),
      exports: this.exports?.map(({ name, value }) => ({ name, value: chainOf(value) })),
      package: this.package,
      open: this.open || undefined,
      tolerant: this.#tolerant,
      errors,
      uses: this.#uses
        .filter(({ value }) => !isPlainLocal(value))
        .map(({ name, offset, kind, container, value, call }) => {
          const { line, column } = this.#lines.position(offset);
          return { name, line, column, kind, container, chain: chainOf(value), call };
        }),
    };
  }

  /** Records a use that is not spelled as what it means, such as `super(…)`. */
  use(node: SyntaxNode, name: string, value: Value, kind: UseKind, call?: CallShape): Value {
    if (name) this.#uses.push({ name, offset: node.start, kind, container: this.#container, value, call });
    return value;
  }

  #finishDefinition(draft: Draft, container: number): Definition {
    const { node, nameNode, body } = draft;
    const known = (value: Value): Definition['value'] => {
      const chain = value && chainOf(value);
      return chain?.[0] === UNKNOWN_VALUE ? undefined : chain;
    };
    const bodyHash = body ? fingerprint(body, this.#unhashed) : 0;
    const added = [nameNode, body].filter((part): part is SyntaxNode => !!part && !this.#unhashed.has(part));
    for (const part of added) this.#unhashed.add(part);
    const signatureHash = node === nameNode ? 0 : fingerprint(node, this.#unhashed);
    for (const part of added) this.#unhashed.delete(part);

    const { line, column } = this.#lines.position(nameNode.start);
    return {
      index: draft.index,
      container,
      name: draft.name,
      kind: draft.kind,
      visibility: draft.visibility,
      signature: signatureText(node.source, draft.signatureStart ?? node.start, body?.start ?? node.end),
      line,
      column,
      startLine: this.#lines.position(node.start).line,
      endLine: this.#lines.position(Math.max(node.start, node.end - 1)).line,
      signatureHash,
      bodyHash,
      parameters: draft.parameters,
      declaredType: draft.declaredType,
      accessors: draft.accessors?.length ? draft.accessors : undefined,
      addsParameters: draft.addsParameters || undefined,
      wrappedBy: draft.wrappedBy,
      takesReceiver: draft.takesReceiver || undefined,
      open: draft.open || undefined,
      generated: draft.generated?.length ? draft.generated : undefined,
      overrides: draft.overrides || undefined,
      test: draft.test || undefined,
      owner: known(draft.owner),
      supertypes: draft.supertypes?.length ? draft.supertypes.map(chainOf) : undefined,
      value: known(draft.value),
      result: known(draft.result),
    };
  }
}
