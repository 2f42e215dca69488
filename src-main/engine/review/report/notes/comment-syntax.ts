import { printable } from '#contract/printable.ts';
import { nameOf } from '../../../code/languages/index.ts';

/** What goes before and after each line of a comment. */
export type CommentSyntax = readonly [open: string, close?: string];

/** By extension, or by the whole name. An ending that several languages share, such as `.m`, is left out. */
const SYNTAXES: [CommentSyntax, string][] = [
  [
    ['//'],
    'c h cc cpp cxx hh hpp hxx mm cs java kt kts scala groovy gradle go rs swift dart zig php proto sol fs ' +
      'js jsx mjs cjs ts tsx mts cts jsonc json5 scss less',
  ],
  [
    ['#'],
    'py pyi rb rake gemspec sh bash zsh fish ps1 pm r jl ex exs nix tf hcl yml yaml toml cmake mk bzl graphql gql ' +
      'properties makefile dockerfile gemfile rakefile cmakelists.txt requirements.txt gitignore dockerignore',
  ],
  [['--'], 'sql lua hs elm'],
  [['%'], 'tex erl hrl'],
  [[';'], 'clj cljs el lisp scm ini'],
  [['/*', '*/'], 'css'],
  [['<!--', '-->'], 'html htm xml svg md markdown vue svelte'],
];

function syntaxNamed(name: string): CommentSyntax | undefined {
  return SYNTAXES.find(([, names]) => names.split(' ').includes(name))?.[0];
}

/** For a comment that follows the lines `above`. Undefined where the file's kind has none that Assay knows. */
export function commentSyntaxAt(path: string, above: readonly string[]): CommentSyntax | undefined {
  const name = nameOf(path).toLowerCase();
  const extension = name.slice(name.lastIndexOf('.') + 1);
  if (/^(html?|vue|svelte)$/.test(extension)) {
    const [tag] = [...above.join('\n').matchAll(/<\/?(?:script|style)\b/gi)].at(-1) ?? [];
    if (tag && !tag.includes('/')) return syntaxNamed(/script/i.test(tag) ? 'js' : 'css');
  }
  const isScript =
    name === extension && /^#!.*\b((ba|z|da)?sh|python[\d.]*|ruby|perl)\b/.test(above[0] ?? '');
  return syntaxNamed(name) ?? syntaxNamed(isScript ? 'sh' : extension);
}

/** One line of text as a comment that nothing in the text can end, or carry on into the next line. */
export function commentLine([open, close]: CommentSyntax, text: string): string {
  const harmless = printable(text)
    .trimEnd()
    .replace(/\*(?=\/)|\?(?=>)|<(?=\/(?:script|style))/gi, '$& ')
    .replace(/-(?=-)/g, close === '-->' ? '- ' : '-')
    // Java reads \u escapes even in a comment, and C joins the next line to one that ends in a backslash.
    .replace(/\\(?=u)/g, '\\ ')
    .replace(/\\$/, '\\.');
  return [open, harmless.trimEnd(), close].filter(Boolean).join(' ');
}
