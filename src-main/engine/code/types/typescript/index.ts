import { join } from 'node:path';
import type { DiffedFile } from '../../../change/index.ts';
import { folderOf } from '../../languages/index.ts';
import type { RuleContext } from '../../rules/index.ts';
import type { Checker } from '../checker.ts';
import { findCodeChanges } from '../code-changes.ts';
import {
  CONFIG_FILE,
  isJavaScript,
  isManifest,
  isTypeScript,
  listConfigsAbove,
  someConfigSets,
} from './files.ts';

const isInert = (line: string): boolean => line === '' || /^\/\/(?!\/|.*@ts-)/.test(line);

/** Code with no tsconfig above it is never compiled, so it has no type errors to add. */
async function selectFiles({ change }: RuleContext): Promise<DiffedFile[]> {
  if (!change.files.some(({ path }) => isTypeScript(path) || isJavaScript(path))) return [];
  const configs = [...(await change.tip.list()).keys()].filter((path) => CONFIG_FILE.test(path));
  const checksJs = await someConfigSets(change.tip, configs, /"checkJs"\s*:\s*true/);
  const isSource = (path: string): boolean =>
    (isTypeScript(path) || (checksJs && isJavaScript(path))) && listConfigsAbove(configs, path).length > 0;
  return findCodeChanges(change, isSource, isInert);
}

async function findLibraryFolders({ change: { repo, tip } }: RuleContext): Promise<string[]> {
  const folders = repo.bare ? [] : ['', ...[...(await tip.list()).keys()].filter(isManifest).map(folderOf)];
  return folders
    .map((folder) => join(repo.root, folder, 'node_modules'))
    .flatMap((folder) => [folder, join(folder, '@types'), join(folder, '.package-lock.json')]);
}

export const typescript: Checker = {
  name: 'TypeScript',
  selectFiles,
  findLibraryFolders,
  // The compiler's client is large, and most reviews never need it.
  check: async (context, files) => (await import('./check.ts')).checkProjects(context, files),
};
