import { loadChecklists } from './checklists.ts';
import type { ConfigFiles } from './files.ts';
import { loadMode } from './modes.ts';
import { matchPaths } from '../platform/paths/index.ts';
import { invalidConfig } from './problems.ts';
import { readRules } from './rules.ts';
import { configSchema, type ConfigFile } from './schemas.ts';
import type { Checklist, Mode, TouchedFile } from './types.ts';
import { parseYaml } from './yaml-file.ts';

export const CONFIG_PATH = '.framework/config.yaml';
export const FRAMEWORK_FILE = /^(\.framework(\/(?!reviews\/|schemas\/)|$)|\.erk\/reviews(\/|$))/i;
const FRAMEWORK_FOLDER = /^(\.framework(\/(modes|rules|checklists))?|\.erk(\/reviews)?)$/i;

export interface Framework {
  config: ConfigFile;
  mode: Mode;
  ignored: Map<string, string>;
  /** The changed files that are not ignored. */
  reviewed: TouchedFile[];
  rules: Awaited<ReturnType<typeof readRules>>;
  checklists: Checklist[];
}

/** A renamed file is ignored only if both names are, or a rename could hide its removal. */
function findIgnored(patterns: string[], changed: readonly TouchedFile[]): Map<string, string> {
  const matches = matchPaths(patterns);
  return new Map(
    changed.flatMap(({ path, oldPath }) => {
      const pattern = matches(oldPath ?? path) && matches(path);
      return pattern ? [[path, pattern]] : [];
    }),
  );
}

/** Reads and checks all of `.framework/` and `.erk/reviews/` on one side of a change. */
export async function readFramework(files: ConfigFiles, changed: readonly TouchedFile[]): Promise<Framework> {
  const [notFolder] = files.matching(FRAMEWORK_FOLDER);
  if (notFolder !== undefined) {
    const text = 'This is a file, link or submodule where Assay expects a folder.';
    throw invalidConfig([{ path: notFolder, text }], 'Commit a real folder. The files in it may be links.');
  }
  const path = files.findYaml(CONFIG_PATH);
  const file = parseYaml(configSchema, path ?? CONFIG_PATH, path ? await files.require(path) : '');
  const ignored = findIgnored(file.value.ignore ?? [], changed);
  const reviewed = changed.filter((touched) => !ignored.has(touched.path));
  return {
    config: file.value,
    mode: await loadMode(files, file),
    ignored,
    reviewed,
    rules: await readRules(files, reviewed),
    checklists: await loadChecklists(files, reviewed, file.value.checklists),
  };
}
