interface Conditional {
  /** The lines of its `#if`, each `#elif` and `#else`, and its `#endif`. */
  directives: number[];
  /** Each branch is a run of whole statements or declarations. */
  isWhole: boolean;
}

const DIRECTIVE = /^\s*#\s*(\w+)/;

/**
 * The grammar knows `#if` only around whole statements and declarations, where every branch is read. Anywhere
 * else, this keeps the first branch and blanks the rest.
 */
export function flattenConditionals(text: string): string {
  if (!/^\s*?#\s*if\b/m.test(text)) return text;
  const lines = text.split('\n');
  const open: Conditional[] = [];
  const blank = (index: number): string => (lines[index] = ' '.repeat(lines[index]?.length ?? 0));
  let atBoundary = true;

  lines.forEach((line, index) => {
    const word = DIRECTIVE.exec(line)?.[1];
    if (!word) {
      const code = line.replace(/(^|\s)\/\/.*/s, '').trim();
      if (code) atBoundary = /([;{}]|\*\/)$/.test(code);
      return;
    }
    if (word === 'if') open.push({ directives: [], isWhole: true });
    const current = open.at(-1);
    if (!current || !/^(if|elif|else|endif)$/.test(word)) return;
    current.directives.push(index);
    current.isWhole &&= atBoundary;
    if (word !== 'endif') return;

    open.pop();
    const [first = index, second = index] = current.directives;
    if (current.isWhole) return;
    blank(first);
    for (let at = second; at <= index; at++) blank(at);
  });
  return lines.join('\n');
}
