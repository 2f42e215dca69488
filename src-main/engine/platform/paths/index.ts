import picomatch from 'picomatch';

/** The pattern that selects a path, or null. */
export type PathMatcher = (path: string) => string | null;

function compile(pattern: string, nocase: boolean): (path: string) => boolean {
  const name = pattern
    .replace(/\\(?![[\]{}()!])/g, '/')
    .replace(/\/+$/, '')
    // Folders such as `(shop)` are far commoner than regular expression groups.
    .replace(/(?<![@!?*+\\])\(([^()]*)\)/g, '\\($1\\)');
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
    const negated = pattern.startsWith('!');
    return { pattern, negated, matches: compile(pattern.slice(negated ? 1 : 0), anyCase) };
  });
  return (path) => {
    const last = compiled.findLast(({ matches }) => matches(path));
    return last && !last.negated ? last.pattern : null;
  };
}
