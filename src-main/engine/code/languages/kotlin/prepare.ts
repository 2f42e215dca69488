const CONSTRUCTOR_ON_ITS_OWN_LINE =
  /\bclass \w+(<[^\n]*>)?\s*?\n(\s*(@[\w.]+(\([^\n]*\))?|\/\/[^\n]*\n|public\b|internal\b|protected\b|private\b))*\s*constructor\b/g;

/** Blanks what the grammar rejects: the `$$` before a string, and a line break before a primary constructor. */
export function prepare(text: string): string {
  const blank = (part: string): string => ' '.repeat(part.length);
  return text
    .replace(/(?<=[\s(=,])\$\$+(?=")/g, blank)
    .replace(CONSTRUCTOR_ON_ITS_OWN_LINE, (header) => header.replace(/(?<=\s)\/\/.*|[\r\n]/g, blank));
}
