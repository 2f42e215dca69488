/** The kinds of import that are not a `use`. */
export const FORMS = {
  /** `mod name;` */
  module: 'mod',
  /** `#[path = "…"] mod name;`, whose `module` is that path. */
  path: 'path',
  /** `extern crate name;` */
  crate: 'crate',
  /** `#[macro_use] extern crate name;` */
  macroCrate: 'macro crate',
  /** Implied: the macros that the file can call. */
  macros: 'macros',
  /** Implied: what a macro call may define. Its `module` is the macro's name, and then the words passed to it. */
  expansion: 'expansion',
  /** Implied: what a derive or an attribute may define beside the type that its `module` names. */
  derived: 'derived',
} as const;
