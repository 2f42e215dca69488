const PAGE_CHARACTERS = 24_000;
const SHORTEST_PAGE = 1000;
/** Where a page had best end: before a heading, then before a hunk, then after any line. */
const BREAKS = ['\n\n#', '\n@@ ', '\n'];

/** At least one page. A page ends inside a hunk or a line only if that is about as long as a page. */
export function pagesOf(text: string): string[] {
  const pages: string[] = [];
  let rest = text;
  while (rest.length > PAGE_CHARACTERS) {
    const [heading = 0, hunk = 0, line = 0] = BREAKS.map(
      (mark) => rest.lastIndexOf(mark, PAGE_CHARACTERS - 1) + 1,
    );
    // A file's first hunk stays with its heading.
    const isFirstHunk = !rest.slice(heading, Math.max(heading, hunk - 1)).includes('\n@@ ');
    const end = isFirstHunk && heading > PAGE_CHARACTERS / 2 ? heading : Math.max(heading, hunk);
    const length = end > SHORTEST_PAGE ? end : line || PAGE_CHARACTERS;
    pages.push(rest.slice(0, length));
    rest = rest.slice(length);
  }
  return [...pages, rest];
}
