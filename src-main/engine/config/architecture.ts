import { posix } from 'node:path';
import { matchDocuments, readDocuments } from './documents.ts';
import type { ConfigFiles } from './files.ts';
import type { ConfigFile } from './schemas.ts';
import type { ArchitectureDocument, TouchedFile } from './types.ts';

const CONVENTIONS = [
  '{AGENTS,CLAUDE,GEMINI,CONVENTIONS,CONTRIBUTING,REVIEW,STYLE,STYLEGUIDE,STYLE_GUIDE}.{md,markdown,rst,adoc,txt}',
  '.cursorrules',
  '.windsurfrules',
  '**/.cursor/rules',
  '.github/copilot-instructions.md',
];
const ARCHITECTURE = [
  '{ARCHITECTURE,DESIGN}.{md,markdown,rst,adoc,txt}',
  '**/{adr,adrs}',
  '**/{doc,docs}/{architecture,decisions}',
  '!*template*.*',
];
/** These folders hold documents about the folder around them. */
const DOCUMENT_FOLDER = /(^|\/)(docs?|adrs?|\.[^/]+)(\/.*)?$/i;
/** Coding agents read these as being about the very folder they are in. */
const AGENT_FILE = /(^|\/)(agents|claude|gemini)\.md$/i;
const RETIRED = /^[\s*#-]*status[\s*:"']*(superseded|deprecated|rejected|withdrawn)\b/im;

type Kind = ArchitectureDocument['kind'];

export function classifyDocuments(config: ConfigFile): (path: string) => Kind | null {
  const isConvention = matchDocuments(config.conventions ?? CONVENTIONS);
  const isArchitecture = matchDocuments(config.architecture ?? ARCHITECTURE);
  return (path) => {
    if (isConvention(path)) return 'convention';
    return isArchitecture(path) ? 'architecture' : null;
  };
}

function governedFolder(path: string, kind: Kind, config: ConfigFile): string {
  const folder = posix.dirname(path).replace(/^\.$/, '');
  const named = kind === 'architecture' ? config.architecture : config.conventions;
  // A place that the configuration spells out was chosen for the whole repository.
  if (named?.some((pattern) => kind === 'architecture' || pattern === path)) return '';
  return AGENT_FILE.test(path) && !/(^|\/)\./.test(folder) ? folder : folder.replace(DOCUMENT_FOLDER, '');
}

function foldersAround(changed: readonly TouchedFile[]): Set<string> {
  const folders = new Set(['']);
  for (const file of changed.flatMap(({ path, oldPath }) => [path, oldPath ?? path])) {
    for (let folder = posix.dirname(file); folder !== '.'; folder = posix.dirname(folder))
      folders.add(folder);
  }
  return folders;
}

export async function loadArchitecture(
  files: ConfigFiles,
  config: ConfigFile,
  changed: readonly TouchedFile[],
  notes: string[],
): Promise<ArchitectureDocument[]> {
  const kindOf = classifyDocuments(config);
  const folders = foldersAround(changed);
  const classified = Map.groupBy(files.paths, kindOf);
  const documents: ArchitectureDocument[] = [];
  for (const kind of ['convention', 'architecture'] as const) {
    const folderOf = (path: string): string => governedFolder(path, kind, config);
    const paths = (classified.get(kind) ?? [])
      .filter((path) => folders.has(folderOf(path)))
      .sort((a, b) => folderOf(a).length - folderOf(b).length);
    for (const document of await readDocuments(files, paths, notes)) {
      if (kind === 'architecture' && RETIRED.test(document.text.slice(0, 2000))) continue;
      documents.push({ ...document, kind, folder: folderOf(document.path) });
    }
  }
  return documents;
}
