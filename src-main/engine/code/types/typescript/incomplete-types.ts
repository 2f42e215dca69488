import { readFile } from 'node:fs/promises';
import { SymbolFlags, type Program } from 'typescript-native/async';
import {
  isClassDeclaration,
  isFunctionTypeNode,
  isIdentifier,
  isInterfaceDeclaration,
  isTypeAliasDeclaration,
  isTypeLiteralNode,
  type Identifier,
  type Node,
} from 'typescript-native/ast';
import { remember } from '#contract/remember.ts';
import type { SourceCopy } from '../source-copy.ts';

/** The names in a type, other than those in its members and signatures, which do not decide what members it has. */
function listNames(node: Node, found: Identifier[] = []): Identifier[] {
  if (isIdentifier(node)) found.push(node);
  else if (!isTypeLiteralNode(node) && !isFunctionTypeNode(node))
    node.forEachChild((child) => void listNames(child, found));
  return found;
}

/** What the declarations of `name` in or under `node` are built from. */
function listSources(node: Node, name: string, found: Identifier[] = []): Identifier[] {
  if (isTypeAliasDeclaration(node) && node.name.text === name) return listNames(node.type, found);
  if ((isClassDeclaration(node) || isInterfaceDeclaration(node)) && node.name?.text === name)
    node.heritageClauses?.forEach((clause) => listNames(clause, found));
  else node.forEachChild((child) => void listSources(child, name, found));
  return found;
}

/** Tells which types have members that the compiler cannot see, because a library is absent. */
export class IncompleteTypes {
  readonly #program: Program;
  readonly #copy: SourceCopy;
  readonly #paths: readonly string[];
  readonly #texts = new Map<string, Promise<string>>();
  readonly #sources = new Map<string, Promise<Identifier[]>>();

  /** `paths` are the repository's files that the program holds. */
  constructor(program: Program, copy: SourceCopy, paths: readonly string[]) {
    this.#program = program;
    this.#copy = copy;
    this.#paths = paths;
  }

  /** Whether any of these types extends, or is made from, something that an absent library declares. */
  async includes(names: readonly string[]): Promise<boolean> {
    const pending = new Set(names);
    for (const name of pending) {
      for (const source of await remember(this.#sources, name, () => this.#findSources(name))) {
        if (await this.#isAbsent(source)) return true;
        pending.add(source.text);
      }
    }
    return false;
  }

  /** Any library can add members to a global type, as Node's types do to `ErrorConstructor`. */
  async isLibraryGlobal(name: string): Promise<boolean> {
    const symbol = await this.#program.getProject().checker.resolveName(name, SymbolFlags.Type);
    return symbol !== undefined && (await this.findFiles(declarationOf(name))).length === 0;
  }

  async findFiles(pattern: RegExp): Promise<string[]> {
    const found: string[] = [];
    for (const path of this.#paths) {
      const text = await remember(this.#texts, path, () => readFile(this.#copy.absolute(path), 'utf8'));
      if (pattern.test(text)) found.push(path);
    }
    return found;
  }

  async #findSources(name: string): Promise<Identifier[]> {
    const sources: Identifier[] = [];
    for (const path of await this.findFiles(declarationOf(name))) {
      const file = await this.#program.getSourceFile(this.#copy.absolute(path));
      if (file) listSources(file, name, sources);
    }
    return sources;
  }

  async #isAbsent(name: Identifier): Promise<boolean> {
    const { checker } = this.#program.getProject();
    const symbol = await checker.getSymbolAtLocation(name);
    if (!symbol) return true;
    if (symbol.flags & SymbolFlags.Alias)
      return checker.isUnknownSymbol(await checker.getAliasedSymbol(symbol));
    // For a type that it cannot find, the compiler makes up a symbol with no declaration.
    return symbol.declarations.length === 0;
  }
}

export const wordPattern = (name: string): string => `${name.replaceAll('$', '\\$')}(?![\\w$])`;

function declarationOf(name: string): RegExp {
  return new RegExp(`\\b(class|interface|type)\\s+${wordPattern(name)}`);
}
