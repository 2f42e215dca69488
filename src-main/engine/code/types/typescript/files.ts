import type { Snapshot } from '../../../change/index.ts';
import { folderOf, nameOf } from '../../languages/index.ts';

export const CONFIG_FILE = /(^|\/)[tj]sconfig(\.[\w.-]+)?\.json$/;

export const isTypeScript = (path: string): boolean => /\.([cm]?ts|tsx)$/.test(path);
export const isJavaScript = (path: string): boolean => /\.([cm]?js|jsx)$/.test(path);
export const isManifest = (path: string): boolean =>
  nameOf(path) === 'package.json' && !path.includes('node_modules/');

export const isUnder = (folder: string, path: string): boolean =>
  folder === '' || path.startsWith(`${folder}/`);

/** Nearest first. In one folder, `tsconfig.json` comes before the likes of `tsconfig.test.json`. */
export function listConfigsAbove(configs: readonly string[], path: string): string[] {
  return configs
    .filter((config) => isUnder(folderOf(config), path))
    .sort((a, b) => folderOf(b).length - folderOf(a).length || a.length - b.length);
}

export async function someConfigSets(
  snapshot: Snapshot,
  configs: readonly string[],
  setting: RegExp,
): Promise<boolean> {
  for (const config of configs) if (setting.test((await snapshot.readText(config)) ?? '')) return true;
  return false;
}
