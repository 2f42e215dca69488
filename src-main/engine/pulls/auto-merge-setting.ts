import { realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { AssayError } from '#contract/errors.ts';
import type { Settings } from '#contract/settings.ts';

export type MergeMethod = NonNullable<Settings['autoMergeMethod']>;

const SWITCH = { '1': true, true: true, '0': false, false: false };
const METHODS = { merge: 'merge', squash: 'squash', rebase: 'rebase' } as const;

function choiceIn<Value>(
  env: NodeJS.ProcessEnv,
  variable: string,
  choices: Record<string, Value>,
): Value | undefined {
  const text = env[variable]?.trim().toLowerCase();
  if (!text) return undefined;
  if (Object.hasOwn(choices, text)) return choices[text];
  throw new AssayError('SETTINGS_INVALID', `${variable} is "${text}", which Assay does not know.`, {
    hint: `Set it to one of: ${Object.keys(choices).join(', ')}.`,
  });
}

function isInside(root: string, path: string): boolean {
  const way = relative(realpathSync(root), realpathSync(path));
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** The environment, then the settings, unless those lie in the repository, where a branch could have put them. */
export function autoMergeSetting(
  settings: Settings,
  env: NodeJS.ProcessEnv,
  places: { home: string; root: string },
): { isOn: boolean; method: MergeMethod } {
  return {
    isOn:
      choiceIn(env, 'ASSAY_AUTO_MERGE', SWITCH) ??
      (settings.autoMerge === true && !isInside(places.root, places.home)),
    method: choiceIn(env, 'ASSAY_AUTO_MERGE_METHOD', METHODS) ?? settings.autoMergeMethod ?? 'merge',
  };
}
