import type { UseKind } from '#contract/symbols.ts';
import type { CallShape } from '../file-symbols.ts';
import type { SymbolsBuilder } from '../symbols-builder.ts';
import type { SyntaxNode } from '../syntax-tree.ts';
import type { Value } from '../values.ts';
import { NAMESPACE_MARK, SEVERAL } from './marks.ts';

const partsOf = (path: string): string[] => path.split('\\').filter(Boolean);

/** PHP works out a name's namespace from the file alone, so each use can carry it. */
export class Names {
  readonly #builder: SymbolsBuilder;
  #namespace: string[] = [];
  /** Full names, by the name that `use` gives them. */
  #imported = new Map<string, string[]>();

  constructor(builder: SymbolsBuilder) {
    this.#builder = builder;
  }

  enter(namespace: string): void {
    const known = this.#builder.package;
    this.#builder.package = known === undefined || known === namespace ? namespace : SEVERAL;
    this.#namespace = partsOf(namespace);
    this.#imported = new Map();
  }

  readUse(declaration: SyntaxNode): void {
    const prefix = partsOf(declaration.find('namespace_name')?.text ?? '');
    for (const clause of (declaration.get('body') ?? declaration).findAll('namespace_use_clause')) {
      const [written] = clause.children;
      const node = written?.find('name') ?? written;
      if (!written || !node) continue;
      const full = [...prefix, ...partsOf(written.text)];
      const local = clause.get('alias')?.text ?? node.text;
      this.#imported.set(local, full);
      this.#builder.import({ module: full.slice(0, -1).join('\\'), name: node.text, local, node });
    }
  }

  /** A class, function or constant. */
  read(written: SyntaxNode, kind: UseKind, call: CallShape | undefined): Value {
    const { text } = written;
    const [first = '', ...rest] = partsOf(text);
    const start = text.startsWith('\\')
      ? [first]
      : first === 'namespace'
        ? this.#namespace
        : (this.#imported.get(first) ?? (rest.length > 0 ? [...this.#namespace, first] : undefined));
    if (!start) return this.#builder.name(written, kind, call);
    const full = [...start, ...rest];
    const namespace = this.#builder.lookUp(NAMESPACE_MARK + full.slice(0, -1).join('\\'), written);
    return this.#builder.member(namespace, written.find('name') ?? written, kind, call, full.at(-1));
  }
}
