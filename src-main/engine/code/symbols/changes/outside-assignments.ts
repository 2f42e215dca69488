import type { Language, Located } from '../../languages/index.ts';
import type { Codebase } from '../codebase.ts';
import { isMember, ownerName } from '../located.ts';

const ASSIGNMENT = /(?<!\b(?:self|this|exports))\.(\w+)\s*=(?=[^=])/g;
const MIXING = /\b(?:assign|definePropert\w+|extend|mixin|merge|setattr)\(\s*([\w$]+)(?:\.prototype)?\s*,/g;

/** The first group of each match in a file. */
function captured(codebase: Codebase, path: string, pattern: RegExp): Promise<Set<string | undefined>> {
  return codebase.once(`${pattern.source} ${path}`, async () => {
    const text = (await codebase.readText(path)) ?? '';
    return new Set(text.matchAll(pattern).map(([, name]) => name));
  });
}

/** Whether running code may put it back: `thing.name = …` from outside, or `Object.assign` on its owner. */
export async function isAssignedFromOutside(codebase: Codebase, was: Located): Promise<boolean> {
  const { file } = was;
  const { name, kind } = was.definition;
  if (!file.language.openObjects || !/^\w+$/.test(name)) return false;
  if (!isMember(was) && kind !== 'variable' && kind !== 'constant') return false;
  if ((await captured(codebase, file.path, MIXING)).has(ownerName(was))) return true;
  return isAssignedAnywhere(codebase, name, file.language);
}

/** Whether any file has `thing.name = …`. */
export async function isAssignedAnywhere(
  codebase: Codebase,
  name: string,
  { family }: Language,
): Promise<boolean> {
  for (const path of await codebase.mentioning(name, codebase.sourcesOf(family))) {
    if ((await captured(codebase, path, ASSIGNMENT)).has(name)) return true;
  }
  return false;
}
