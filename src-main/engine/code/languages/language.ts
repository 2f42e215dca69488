import type { UseKind } from '#contract/symbols.ts';
import type { SymbolsBuilder } from './symbols-builder.ts';
import type { Chain, Declarations, Definition, Import, Use } from './file-symbols.ts';
import type { SyntaxNode } from './syntax-tree.ts';

/** The half of a language that runs in a parser process. */
export interface Extractor {
  /** A tree-sitter language. */
  grammar: unknown;
  /** Rewrites the text before it is parsed. Every character that is kept must stay where it was. */
  prepare?(text: string): string;
  /** Respells names that the grammar takes for keywords, at the same length. Only the parser sees the result. */
  disguise?(text: string): string;
  /** A second try for text that does not parse, at the same length. It is kept if it has fewer errors. */
  repair?(text: string): string;
  /** By node type: true where its children are not to be copied, as in a plain string. It may add children of its own. */
  leaves?: Record<string, (node: SyntaxNode) => boolean>;
  extract(root: SyntaxNode, builder: SymbolsBuilder): void;
}

export interface SourceFile extends Declarations {
  path: string;
  language: Language;
}

export interface Located {
  file: SourceFile;
  definition: Definition;
}

/** Where a name is looked up from: a definition's index, or `TOP_LEVEL`. */
export interface Site {
  file: SourceFile;
  container: number;
}

/** The top-level names of some files, taken together. */
export interface Module {
  /** The same for the same module. */
  id: string;
  files: readonly string[];
  /** It may have names that those files do not show. */
  open?: boolean;
  /** A library may have the same name, or supply part of it, so a name that it lacks is no proof of a fault. */
  uncertain?: boolean;
}

export type Meaning =
  /** Several for overloads. `incomplete` when there may be more, so that no call can be judged. */
  | { kind: 'symbols'; symbols: Located[]; onInstance?: boolean; incomplete?: boolean }
  | { kind: 'instance'; types: Located[]; supertypesOnly?: boolean }
  | { kind: 'module'; module: Module }
  /**
   * Certainly nothing. Only this can become a critical finding; a `doubt` makes that a question, and is shown.
   * `paths` are where its file was looked for.
   */
  | { kind: 'missing'; doubt?: string; paths?: string[] }
  /** Nothing in this repository: a library's, or built in. A module is `assumed` so when it was merely not found. */
  | { kind: 'external'; assumed?: boolean }
  /** It could be anything of that name or, when `inherited`, only a member of a supertype that Assay cannot read. */
  | { kind: 'unknown'; inherited?: boolean };

export const MISSING: Meaning = { kind: 'missing' };
export const EXTERNAL: Meaning = { kind: 'external' };
export const UNKNOWN: Meaning = { kind: 'unknown' };

/** How a name is being used. A `qualifier` has a member after it. */
export type Usage = UseKind | 'qualifier';

/** One snapshot, as a language's module resolution sees it. */
export interface Project {
  /** The paths of the family's source files. */
  sources: readonly string[];
  has(path: string): boolean;
  /** The paths of the files directly in a folder, which is `''` for the root. Undefined if there is no such folder. */
  filesIn(folder: string): readonly string[] | undefined;
  /** The paths of the files with this name, such as `go.mod`. */
  filesNamed(name: string): readonly string[];
  /** The paths of all files, in any language, that match. */
  filesMatching(pattern: RegExp): string[];
  readText(path: string): Promise<string | null>;
  /** Parses it if need be. Null for a file that is missing or was skipped. */
  file(path: string): Promise<SourceFile | null>;
  /** The files that may hold this name, found without parsing: of `among`, or else of the whole family. */
  mentioning(name: string, among?: readonly string[]): Promise<string[]>;
}

/** The shared resolver, for module paths that are themselves made of names. Await one call before the next. */
export interface Lookup {
  evaluate(site: Site, chain: Chain, usage?: Usage): Promise<Meaning>;
  member(of: Meaning, name: string, usage?: Usage): Promise<Meaning>;
}

/** A language's rules for finding other files. One is made for each snapshot, and may remember what it reads. */
export interface Modules {
  /** What `imported.module` means, usually a module. The shared resolver then takes `imported.name` from it. */
  resolve(site: Site, imported: Import, lookup: Lookup): Promise<Meaning>;
  /** Modules whose names need no import, such as the file's own package. They come before `*` imports. */
  implicit?(file: SourceFile): Promise<Module[]>;
  /** A name that no scope has: `EXTERNAL` for a built-in, a module for a root such as `crate`, else `MISSING`. */
  global(site: Site, name: string, lookup: Lookup, usage: Usage): Promise<Meaning>;
  /** A member that none of the module's files has. By default `MISSING`. */
  submodule?(parent: Module, name: string, lookup: Lookup): Promise<Meaning>;
  /** What a module stands for when it is used as a value, if that is not the module itself. */
  moduleValue?(module: Module, lookup: Lookup, usage: Usage): Promise<Meaning | undefined>;
  /** The files in which definitions with an `owner`, and extensions, may add to a type. By default its own. */
  filesExtending?(type: Located): Promise<readonly string[]>;
  /** A member that neither a type nor its supertypes show. By default `MISSING`. */
  unseenMember?(type: Located, name: string, lookup: Lookup): Promise<Meaning>;
  /**
   * For a name in new code that lookup found missing, from `holder` if it is a member. Gives `UNKNOWN` where a tool
   * or the runtime probably supplies it, and a doubt where one may. By default it stays missing.
   */
  confirmMissing?(file: SourceFile, use: Use, holder: Meaning | undefined): Promise<Meaning>;
  /** Whether visibility lets the site use the symbol. By default it does. */
  canReach?(site: Site, symbol: Located): boolean;
}

export interface Language {
  /** Part of the cache key, with `version`. */
  id: string;
  /** Languages of one family can use each other's symbols. */
  family: string;
  /** Raise it whenever the extractor would give different symbols for the same text. */
  version: number;
  /** With the dot. */
  extensions: readonly string[];
  /** Matches the `#!` line of a script that has no extension. */
  shebang?: RegExp;
  /** Kinds of file that can use this family's symbols, and that Assay cannot parse. */
  unparsedUsers?: RegExp;
  /** The largest file to parse, where most of a file is not code. */
  maxBytes?: number;
  loadExtractor(): Promise<Extractor>;
  /** Without it, a name that its own file does not define is matched by name only. */
  modules?(project: Project): Modules;
  /** A word that any import of this file must contain. By default its name without the extension. */
  importWord?(path: string): string;
  /** Test files that the usual folder names and suffixes miss. */
  isTestFile?(path: string): boolean;
  /** Whether a call of this name, on a value of unknown type, is as likely to be a library's. */
  isCommonplace?(definition: Definition): boolean;
  /** For separate namespaces: whether a definition can be what this usage means. By default any can. */
  accepts?(definition: Definition, usage: Usage): boolean;
  /** Without `modules`: false where the form of a use, or the symbol's reach, rules out a symbol of its name. */
  mayMean?(user: SourceFile, use: Use, symbol: Located): boolean;

  /** Inside a type, a bare name may be one of its members. */
  implicitMembers?: boolean;
  /** Functions of one name are separate symbols, told apart by their parameters. */
  hasOverloads?: boolean;
  /** What every class has as a value, such as JavaScript's `name`. */
  classMembers?: RegExp;
  /** A method adds to the inherited ones of its name, instead of hiding them. */
  inheritsOverloads?: boolean;
  /** A class with no constructor takes its supertype's. */
  inheritsConstructors?: boolean;
  /** Overrides are marked as such, so an unmarked method is unlikely to have a twin in a library's supertype. */
  marksOverrides?: boolean;
  /** A value has the members of its declared type and no others, whatever it holds when the program runs. */
  exactTypes?: boolean;
  /** A call with too few or too many arguments still runs, so it is at most a question. */
  lenientCalls?: boolean;
  /** No other file can use what is `private`, so a name alone never links one to it. */
  privateStaysInFile?: boolean;
  /** A file can reach another's imports without naming it, as through `super`. */
  unnamedImports?: boolean;
  /** Files of any kind can be imported, such as stylesheets and images. */
  importsAssets?: boolean;
  /** Any code can give an object a member by assigning to it. */
  openObjects?: boolean;
  /** A page or notebook with code in it. Its functions are not for other files, or for tests, to call. */
  isDocument?: boolean;
  /** The grammar rejects so much valid code that its errors mean nothing. */
  unreliableGrammar?: boolean;
}
