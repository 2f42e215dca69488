import { readFile } from 'node:fs/promises';
import { lexer, type Tokens } from 'marked';
import { installedPath } from '../platform/install/index.ts';
import type { ConfigFiles } from './files.ts';
import { headingOf, isReadme, parseFrontMatter, stemOf } from './markdown.ts';
import { invalidConfig } from './problems.ts';
import { filesMatching } from './rules.ts';
import { BUILT_IN_CHECKLISTS, checklistSchema } from './schemas.ts';
import type { Checklist, TouchedFile } from './types.ts';

export const CHECKLIST_FILE = /^\.framework\/checklists\/[^/]+\.(md|markdown)$/i;

const idOf = (path: string): string => stemOf(path).toLowerCase();

/** A nested list is part of the item above it. Bullets pasted from a word processor count too. */
function listItems(markdown: string): string[] {
  return lexer(markdown.replace(/^( *)•\s/gm, '$1- '))
    .flatMap((token) => (token.type === 'list' ? (token as Tokens.List).items : []))
    .map((item) =>
      item.text
        .replace(/^\[[ xX]\]/, '')
        .replace(/\s+/g, ' ')
        .trim(),
    )
    .filter(Boolean);
}

function parseChecklist(
  path: string,
  text: string,
  changed: readonly TouchedFile[],
  { isBuiltIn = false } = {},
): Checklist {
  const id = idOf(path);
  const { value, body } = parseFrontMatter(checklistSchema, path, text);
  const patterns = value.enabled ? (value.paths ?? ['*']) : [];
  const files = filesMatching(patterns, changed);
  let criteria: Checklist['criteria'] | undefined;
  const checklist = {
    id,
    name: value.name ?? headingOf(body) ?? id,
    path: isBuiltIn ? null : path,
    // Reading Markdown is slow to start, and the static checks have no use for the built-in criteria.
    get criteria(): Checklist['criteria'] {
      return (criteria ??= listItems(body).map((item, index) => ({ id: `${id}-${index + 1}`, text: item })));
    },
    patterns,
    files,
  };
  if (!isBuiltIn && value.enabled && checklist.criteria.length === 0) {
    throw invalidConfig([{ path, text: 'The checklist has no list items. Start each criterion with "- ".' }]);
  }
  return checklist;
}

/** A repository's checklist replaces the built-in one of the same name. */
export async function loadChecklists(
  files: ConfigFiles,
  changed: readonly TouchedFile[],
  builtIn: readonly string[] = BUILT_IN_CHECKLISTS,
): Promise<Checklist[]> {
  const checklists = new Map<string, Checklist>();
  for (const id of builtIn) {
    const text = await readFile(installedPath('resources', 'checklists', `${id}.md`), 'utf8');
    checklists.set(id, parseChecklist(`${id}.md`, text, changed, { isBuiltIn: true }));
  }
  for (const path of files.matching(CHECKLIST_FILE).filter((name) => !isReadme(name))) {
    const duplicate = checklists.get(idOf(path))?.path;
    if (duplicate)
      throw invalidConfig([{ path, text: `${duplicate} has the same name.` }], 'Rename one of the two.');
    checklists.set(idOf(path), parseChecklist(path, await files.require(path), changed));
  }
  return [...checklists.values()];
}
