import type { ConfigFiles } from './files.ts';
import { headingOf, stemOf } from './markdown.ts';
import { matchPaths } from '../platform/paths/index.ts';

const PROSE = /\.(md|mdx|mdc|markdown|rst|adoc|asciidoc|txt|feature)$/i;
const THIRD_PARTY = /(^|\/)(node_modules|vendor|third[_-]party|fixtures?|__fixtures__|testdata)\//i;

export interface Document {
  path: string;
  title: string;
  text: string;
}

/** Prose inside the folders that the patterns name, and any file that they name outright. */
export function matchDocuments(patterns: readonly string[]): (path: string) => boolean {
  const matches = matchPaths(patterns, { anyCase: true });
  return (path) => {
    const pattern = matches(path)?.toLowerCase();
    if (pattern === undefined || (THIRD_PARTY.test(path) && !THIRD_PARTY.test(pattern))) return false;
    const ending = /\.\w+$/.exec(path)?.[0].toLowerCase();
    return PROSE.test(path) || (ending !== undefined && pattern.endsWith(ending));
  };
}

export function toDocument(path: string, text: string): Document {
  return { path, title: headingOf(text) ?? stemOf(path), text };
}

/** A file that several links lead to is given once. One that cannot be read becomes a note. */
export async function readDocuments(
  files: ConfigFiles,
  paths: string[],
  notes: string[],
): Promise<Document[]> {
  const documents = new Map<string, Document>();
  for (const path of paths) {
    const file = await files.read(path);
    if ('unreadable' in file) notes.push(`${path} was not read: it ${file.unreadable}.`);
    else if (file.text.trim() !== '' && (path === file.realPath || !documents.has(file.realPath))) {
      documents.set(file.realPath, toDocument(path, file.text));
    }
  }
  return [...documents.values()];
}
