import { isUtf8 } from 'node:buffer';
import Parser from 'tree-sitter';
import type { Language } from '../../languages/index.ts';
import { DIALECTS } from './dialects.ts';
import { UnprovableError } from './layout.ts';
import { readUnits } from './read-units.ts';
import { copyTree } from './tree.ts';
import type { FileUnits } from './unit.ts';

/** Some compilers end a line at these, where the grammars do not. */
const ODD_LINE_BREAK = /\r(?!\n)|[\u0085\u2028\u2029]/;
const BYTE_ORDER_MARK = '\uFEFF';

/**
 * Null for a file about which nothing can be proved, such as one with a syntax error. Throws if time runs out.
 * It loads native code that can crash, so it belongs in a parser process.
 */
export async function parseUnits(
  language: Language,
  content: Buffer,
  timeoutMs: number,
): Promise<FileUnits | null> {
  const dialect = DIALECTS[language.id];
  const text = content.toString();
  if (!dialect || !isUtf8(content) || ODD_LINE_BREAK.test(text) || dialect.unprovable?.test(text))
    return null;
  const hasMark = text.startsWith(BYTE_ORDER_MARK);
  const source = hasMark ? text.slice(1) : text;

  const parser = new Parser();
  parser.setLanguage((await language.loadExtractor()).grammar as Parser.Language);
  parser.setTimeoutMicros(timeoutMs * 1000);
  const tree = parser.parse(source, null, { bufferSize: source.length + 1 }) as Parser.Tree | null;
  if (!tree) throw new Error('took too long to parse');
  if (tree.rootNode.hasError) return null;
  try {
    const file = readUnits(copyTree(tree.walk()), source, dialect, language.family);
    // The mark disables a `#!` line, and PHP prints it.
    return hasMark ? { ...file, settings: `marked ${file.settings}` } : file;
  } catch (error) {
    if (error instanceof UnprovableError || error instanceof RangeError) return null;
    throw error;
  }
}
