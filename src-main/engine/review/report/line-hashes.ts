const WINDOW = 100;

/**
 * GitHub's `primaryLocationLineHash` for any line of a file, counted from 1. Its uploader computes the same, and warns
 * of any other value. It hashes the next 100 characters that are not spaces or tabs, and numbers equal hashes in order.
 */
export function lineHashesOf(lines: readonly string[]): (line: number) => string | undefined {
  const text = `${lines.join('\n').replaceAll('\r', '\n').replace(/[ \t]/g, '')}\uffff`;
  const seen = new Map<string, number>();
  const windows = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)].map((start) => {
    const window = text.slice(start, start + WINDOW).padEnd(WINDOW, '\0');
    const occurrence = (seen.get(window) ?? 0) + 1;
    seen.set(window, occurrence);
    return { window, occurrence };
  });
  return (line) => {
    const found = windows[line - 1];
    if (!found) return undefined;
    const hash = found.window
      .split('')
      .reduce((sum, unit) => BigInt.asUintN(64, sum * 37n + BigInt(unit.charCodeAt(0))), 0n);
    return `${hash.toString(16)}:${found.occurrence}`;
  };
}
