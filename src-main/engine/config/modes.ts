import { readFile } from 'node:fs/promises';
import { LAYERS } from '#contract/finding.ts';
import { suggest } from '#contract/suggestions.ts';
import { installedPath } from '../platform/install/index.ts';
import type { ConfigFiles } from './files.ts';
import { stemOf } from './markdown.ts';
import { invalidConfig } from './problems.ts';
import { modeSchema, type ConfigFile } from './schemas.ts';
import type { Mode } from './types.ts';
import { parseYaml, type YamlFile } from './yaml-file.ts';

const DEFAULT_SLUG = 'review';
const MODE_FILE = /^\.framework\/modes\/[^/]+\.ya?ml$/i;

export function defaultModeText(): Promise<string> {
  return readFile(installedPath('resources', 'modes', 'review.yaml'), 'utf8');
}

/** By slug, the path of each mode's file. */
function findModeFiles(files: ConfigFiles, { value, problemAt }: YamlFile<ConfigFile>): Map<string, string> {
  const entries =
    value.modes ??
    files.matching(MODE_FILE).map((path) => ({ slug: stemOf(path).toLowerCase(), file: undefined }));
  return new Map(
    entries.map(({ slug, file = `modes/${slug}.yaml` }, index) => {
      const wanted = `.framework/${file.replace(/^\.framework\//, '')}`;
      const path = files.findYaml(wanted);
      if (path !== undefined) return [slug, path];
      const text = `The mode "${slug}" has no file at ${wanted}.`;
      throw invalidConfig(
        [problemAt(['modes', index, 'file'], text)],
        'Commit the file, or remove the entry.',
      );
    }),
  );
}

export async function loadMode(files: ConfigFiles, config: YamlFile<ConfigFile>): Promise<Mode> {
  const registry = findModeFiles(files, config);
  const [firstRegistered] = config.value.modes ?? [];
  const fallback = registry.has(DEFAULT_SLUG) ? DEFAULT_SLUG : (firstRegistered?.slug ?? DEFAULT_SLUG);
  const slug = config.value.mode ?? fallback;
  const path = registry.get(slug);
  if (path === undefined && slug !== DEFAULT_SLUG) {
    const text = `"mode" is "${slug}", which is not registered. ${suggest(slug, [...registry.keys()])}`;
    throw invalidConfig([config.problemAt(['mode'], text)]);
  }

  const builtIn = parseYaml(modeSchema, 'resources/modes/review.yaml', await defaultModeText());
  const { value, problemAt } = path ? parseYaml(modeSchema, path, await files.require(path)) : builtIn;
  if (value.slug !== slug) {
    throw invalidConfig([
      problemAt(['slug'], `"slug" is "${value.slug}", but the mode is registered as "${slug}".`),
    ]);
  }
  const layers = LAYERS.map((layer) => [layer, value.layers?.[layer] ?? builtIn.value.layers?.[layer]]);
  return { ...value, layers: Object.fromEntries(layers) as Mode['layers'] };
}
