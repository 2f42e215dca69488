import picomatch from 'picomatch';

/** The pattern that selects a path, or null. */
export type PathMatcher = (path: string) => string | null;

/** Commas outside braces separate patterns, as they do in several editors' rule files. */
export function splitPatterns(entry: string): string[] {
  return entry
    .split(/\n|,(?![^{]*\})/)
    .map((pattern) => pattern.trim())
    .filter(Boolean);
}

/** Quotes that a word processor made curly are not quotes to YAML, so they are still here. */
const unquoted = (pattern: string): string => pattern.replace(/^["'“„‘«]+(?=.)|(?<=.)["'”“’»]+$/g, '');

function compile(pattern: string, nocase: boolean): (path: string) => boolean {
  const name = pattern
    .normalize()
    .replace(/\\(?![[\]{}()!])/g, '/')
    .replace(/\/+$/, '')
    // Folders such as `(shop)` are far commoner than regular expression groups.
    .replace(/(?<![@!?*+\\])\(([^()|]*)\)/g, '\\($1\\)');
  const glob = name.includes('/') ? name.replace(/^\.?\//, '') : `**/${name === '.' ? '*' : name}`;
  return picomatch([glob || '*', `${glob || '*'}/**`], {
    dot: true,
    nonegate: true,
    nocase,
    flags: nocase ? 'is' : 's',
  });
}

/** As in .gitignore: a bare name matches at any depth, a folder covers what it holds, and a later `!` takes back. */
export function matchPaths(patterns: readonly string[], { anyCase = false } = {}): PathMatcher {
  const compiled = patterns.map((pattern) => {
    const bare = unquoted(pattern);
    const negated = bare.startsWith('!');
    return { pattern, negated, matches: compile(bare.slice(negated ? 1 : 0), anyCase) };
  });
  return (path) => {
    const composed = path.normalize();
    const last = compiled.findLast(({ matches }) => matches(composed));
    return last && !last.negated ? last.pattern : null;
  };
}
