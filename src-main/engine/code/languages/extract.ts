import Parser from 'tree-sitter';
import { SymbolsBuilder } from './symbols-builder.ts';
import type { FileSymbols, Position, Use } from './file-symbols.ts';
import type { Extractor, Language } from './language.ts';
import type { SyntaxNode } from './syntax-tree.ts';
import { TooDeepError, TreeCopier } from './tree-copier.ts';

export type Extraction = FileSymbols | 'timedOut' | 'tooDeep';

const MAX_ERRORS = 10;
/** A line with more uses than this was written by a minifier. */
const MAX_USES_ON_A_LINE = 1000;
/** Compilers take it for the end of a line. Grammars do not, and nor does git, by which lines are numbered. */
const LONE_CARRIAGE_RETURN = /\r(?!\n)/g;

/** A bundle's own copy of a library would match every search by name. Its imports and definitions are kept. */
function withoutMinifiedUses(symbols: FileSymbols): FileSymbols {
  if (symbols.uses.length <= MAX_USES_ON_A_LINE) return symbols;
  const byLine = Map.groupBy(symbols.uses, ({ line }) => line);
  const isKept = ({ kind, line }: Use): boolean =>
    kind === 'import' || (byLine.get(line) as Use[]).length <= MAX_USES_ON_A_LINE;
  return { ...symbols, uses: symbols.uses.filter(isKept) };
}

/** The offsets of the innermost ones, since recovery often wraps far more than the mistake. */
function findErrors(node: Parser.SyntaxNode, found: number[]): number[] {
  const before = found.length;
  for (const child of node.children) {
    if (found.length < MAX_ERRORS && (child.hasError || child.isMissing)) findErrors(child, found);
  }
  if (found.length === before) found.push(node.startIndex);
  return found;
}

function positionIn(text: string, offset: number): Position {
  const before = text.slice(0, offset);
  return { line: before.split('\n').length, column: offset - before.lastIndexOf('\n') };
}

/** Parses and reads files of one language. It loads native code that can crash, so it belongs in a parser process. */
export class SymbolExtractor {
  readonly #extractor: Extractor;
  readonly #parser = new Parser();
  readonly #copier: TreeCopier;

  private constructor(extractor: Extractor) {
    this.#extractor = extractor;
    this.#copier = new TreeCopier(extractor);
    this.#parser.setLanguage(extractor.grammar as Parser.Language);
  }

  static async load(language: Language): Promise<SymbolExtractor> {
    return new SymbolExtractor(await language.loadExtractor());
  }

  extract(original: string, timeoutMs: number): Extraction {
    const withLineFeeds = original.replace(LONE_CARRIAGE_RETURN, '\n');
    const text = this.#extractor.prepare?.(withLineFeeds) ?? withLineFeeds;
    try {
      let parsed = this.#parse(text, timeoutMs);
      if (!parsed) return 'timedOut';
      const repaired = parsed.errors.length > 0 ? this.#extractor.repair?.(text) : undefined;
      if (repaired && repaired !== text) {
        const second = this.#parse(repaired, timeoutMs);
        if (!second) return 'timedOut';
        if (second.errors.length < parsed.errors.length) parsed = second;
      }
      const builder = new SymbolsBuilder(original);
      this.#extractor.extract(parsed.root, builder);
      return withoutMinifiedUses(builder.finish(parsed.errors.map((offset) => positionIn(original, offset))));
    } catch (error) {
      if (error instanceof TooDeepError || error instanceof RangeError) return 'tooDeep';
      throw error;
    }
  }

  /** Returns a copy, so that the native tree is freed by the next minor garbage collection. */
  #parse(text: string, timeoutMs: number): { root: SyntaxNode; errors: number[] } | undefined {
    // Deprecated in favour of `progressCallback`, whose calls into JavaScript add a sixth to every parse.
    this.#parser.setTimeoutMicros(Math.max(1, timeoutMs * 1000));
    const disguised = this.#extractor.disguise?.(text) ?? text;
    const tree = this.#parser.parse(disguised, null, { bufferSize: text.length + 1 }) as Parser.Tree | null;
    if (!tree) return void this.#parser.reset();
    const root = this.#copier.copy(tree, text);
    return { root, errors: tree.rootNode.hasError ? findErrors(tree.rootNode, []) : [] };
  }
}
