/** Longer than any assertion that a person writes. */
const LONGEST_STATEMENT = 4000;

/** The offset after the bracket that closes the one at `open`. `code` has no strings or comments. */
export function endOfBrackets(code: string, open: number): number {
  let depth = 0;
  for (let at = open; at < code.length; at += 1) {
    if ('([{'.includes(code.charAt(at))) depth += 1;
    else if (')]}'.includes(code.charAt(at)) && (depth -= 1) === 0) return at + 1;
  }
  return code.length;
}

/** A statement ends with its line, unless a bracket is open or the next line goes on with a dot. */
export function endOfStatement(code: string, start: number): number {
  const rest = code.slice(start, start + LONGEST_STATEMENT);
  for (let at = 0; at < rest.length; at += 1) {
    const character = rest.charAt(at);
    if ('([{'.includes(character)) at = endOfBrackets(rest, at) - 1;
    else if (';)]}'.includes(character)) return start + at;
    else if (
      character === '\n' &&
      !/^\s*\./.test(rest.slice(at, at + 200)) &&
      !/[,\\]\r?$/.test(rest.slice(at - 2, at))
    )
      return start + at;
  }
  return start + rest.length;
}

export const indentOf = (line: string): number => line.search(/\S/);
