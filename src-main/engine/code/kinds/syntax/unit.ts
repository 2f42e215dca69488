/** Raise it whenever the same text would give other units. */
export const UNITS_VERSION = 3;

/** One name that an import statement brings in. */
export interface Binding {
  /** Null for `*`, and for an import that is only there for its effects. */
  name: string | null;
  /** The statement as it would be with this name alone. */
  text: string;
}

/** A statement at the top of a file, or a member of a class. Its hashes ignore layout and prose comments. */
export interface Unit {
  /** A `setting` applies to the whole file, as `'use strict'` does. A `directive` is a comment that a tool reads. */
  role: 'definition' | 'import' | 'setting' | 'directive' | 'docstring' | 'statement';
  /** What to call a definition. */
  label: string;
  line: number;
  endLine: number;
  /** Where the comments directly above it start. */
  commentLine: number;
  code: string;
  /** As `code`, without `export` or `pub`. */
  portableCode: string;
  /** Of the comments inside it. */
  comments: string;
  declares: string[];
  /** Every name in it that is not a member's. Local names are included. */
  names: string[];
  /** Those that are looked up while the file loads. */
  earlyNames: string[];
  /** It may run other code while the file loads. */
  runs: boolean;
  /** It takes a value while the file loads, which code that ran earlier may have altered. */
  readsState: boolean;
  /** A class with a supertype, which may keep its subclasses in order. */
  derives: boolean;
  /** It is defined before anything in its scope runs. */
  hoisted: boolean;
  /** It refers to its own file or folder, or means something by being in that file. */
  tiedToFile: boolean;
  bindings: Binding[];
  /** For a class or the like: its members, and the hash of all that is not a member. */
  body?: { frame: string; members: Unit[] };
}

export interface FileUnits {
  units: Unit[];
  /** Of all comments, and their places in the code. */
  comments: string;
  /** Equal for two files in which the same code is compiled and run in the same way. */
  settings: string;
  /** Top-level names that may get another value after their first. */
  rebound: string[];
  /** It can reach its top-level names through strings. */
  isDynamic: boolean;
}
