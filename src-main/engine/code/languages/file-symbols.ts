import type { SymbolKind, UseKind, Visibility } from '#contract/symbols.ts';

/** Raise it when these shapes, or what the shared extraction puts in them, change. */
export const SYMBOLS_VERSION = 4;

/**
 * The way to a value, with locals already replaced by what they hold: `new Store().save` is
 * `['Store', CALL, 'save']`. It starts with a name to look up, `UNKNOWN_VALUE`, or a pointer into the same
 * file (`DEFINITION_MARK` or `IMPORT_MARK`, then an index). Each further step is a member or one of the three below.
 */
export type Chain = readonly string[];
/** The result of calling it, or of constructing it. */
export const CALL = '()';
/** A value of that type. */
export const INSTANCE = '{}';
/** A value of that type, whose members are looked for only in its supertypes. */
export const SUPER = '^';
export const UNKNOWN_VALUE = '?';
export const DEFINITION_MARK = '=';
export const IMPORT_MARK = '<';

/** The `container` of whatever is at the top of a file. */
export const TOP_LEVEL = -1;

export interface Position {
  line: number;
  column: number;
}

export interface Parameter {
  name: string;
  /** Its declared type, in languages where that tells overloads or prototypes apart. */
  type?: string;
  optional?: boolean;
  /** Takes any number of arguments: by position, or by keyword when `only` says so. */
  variadic?: boolean;
  only?: 'position' | 'keyword';
  /** On the last one: a call's keywords arrive together, as one more positional argument. */
  takesKeywordsAsOne?: boolean;
}

export interface CallShape {
  positional: number;
  keywords?: string[];
  /** The name of each argument's type, or an empty string where the source does not show it. */
  types?: string[];
  /** Some argument stands for an unknown number of them. */
  spread?: boolean;
  /** One more argument follows the brackets, and is for the last parameter. */
  trailing?: boolean;
}

/** What a language may say about a definition beyond its name and place. */
export interface DefinitionTraits {
  /** Without the receiver. Leave it out where they cannot be known. */
  parameters?: Parameter[];
  /** A variable's type or a function's result type, for comparing it with another declaration. */
  declaredType?: string;
  /** On a field: the names of the generated methods that read or set it. */
  accessors?: string[];
  /** A type's `parameters` follow those of its supertype, as a dataclass's do. */
  addsParameters?: boolean;
  /** Decorators that may have changed `parameters`. A call that does not fit is then at most a question. */
  wrappedBy?: string;
  /** Called through its type rather than on a value, it takes the receiver as one more argument. */
  takesReceiver?: boolean;
  /** It may have members that the source does not show. */
  open?: boolean;
  /** The names of members that a compiler or an annotation may add to it. */
  generated?: string[];
  /** It overrides or implements something, which callers reach instead once it is removed. */
  overrides?: boolean;
  /** A test, or test support, inside an ordinary file. It covers everything that it contains. */
  test?: boolean;
}

/** Its position is that of its name. Overloads are separate definitions. */
export interface Definition extends Position, DefinitionTraits {
  /** Its place in `definitions`. */
  index: number;
  container: number;
  name: string;
  kind: SymbolKind;
  visibility: Visibility;
  signature: string;
  startLine: number;
  endLine: number;
  /** Ignores formatting, comments, its own name and the definitions inside it. */
  signatureHash: number;
  bodyHash: number;
  /** The type that it belongs to, when it is written outside that type's body. */
  owner?: Chain;
  supertypes?: Chain[];
  /** What a variable or field holds, or what an alias stands for. */
  value?: Chain;
  /** What a call returns. */
  result?: Chain;
}

/** One imported name. Its position is that of the name, or else of the module. */
export interface Import extends Position {
  container: number;
  /** As written. Only the language's `Modules` reads it. */
  module: string;
  /** The member taken from the module: `*` for all of them, and none for the module itself. */
  name?: string;
  /** The name that it gets in its container. None when it is bound inside a function, or not at all. */
  local?: string;
  /** The name that the code around it uses, wherever it is bound. */
  alias?: string;
  /** Other files can reach it through this one. */
  exported?: boolean;
  /** Not written as an import, so not listed as one. */
  implied?: boolean;
  /** Tells the language's own kinds of import apart. */
  form?: string;
}

export interface Export {
  name: string;
  value: Chain;
}

/** Gives a type a supertype from outside the type's own definition. */
export interface Extension {
  container: number;
  type: Chain;
  supertype: Chain;
}

/** A name that is not a plain local. `chain` leads to what it names, before any call. */
export interface Use extends Position {
  name: string;
  kind: UseKind;
  container: number;
  chain: Chain;
  call?: CallShape;
}

/** Everything about a file but its uses. It depends on the content alone, never on the path. */
export interface Declarations {
  /** A container comes before what it contains. */
  definitions: Definition[];
  imports: Import[];
  extensions: Extension[];
  /** Where a language lists its exports, other files see these and the exported `*` imports, and nothing else. */
  exports?: Export[];
  /** The package or namespace that the file declares. */
  package?: string;
  /** It may have top-level names that the source does not show. */
  open?: boolean;
  /** First and last lines of code that expects a name to be missing or a call to fail. */
  tolerant: [number, number][];
  /** The first places that the grammar rejected. */
  errors: Position[];
}

export interface FileSymbols extends Declarations {
  uses: Use[];
}

const TYPE_KINDS = new Set<SymbolKind>(['class', 'interface', 'struct', 'trait', 'enum', 'type']);
const CALLABLE_KINDS = new Set<SymbolKind>(['function', 'method', 'constructor', 'macro']);

export function isType({ kind }: { kind: SymbolKind }): boolean {
  return TYPE_KINDS.has(kind);
}

export function isCallable({ kind }: { kind: SymbolKind }): boolean {
  return CALLABLE_KINDS.has(kind);
}
