import { CHECKLIST_FILE } from './checklists.ts';
import type { ConfigFiles } from './files.ts';
import { isReadme } from './markdown.ts';
import { RULE_FILES } from './rules.ts';

/** Names that look meant for Assay, each with where Assay does look. The first that matches applies. */
const NEAR_MISSES: [name: RegExp, expected: string][] = [
  [
    /^(\.framework\/(\.?config|settings|assay)[^/]*|\.(framework|assay)(\/config)?\.ya?ml|\.frameworks\/config\.ya?ml)$/i,
    'The configuration is .framework/config.yaml',
  ],
  [/^\.framework\/checklists?[/.]/i, 'A checklist is a .md file directly in .framework/checklists/'],
  [/^\.framework\/modes?[/.]/i, 'A mode is a .yaml file in .framework/modes/'],
  [/^\.(frameworks?|assay)\/rules?[/.]/i, 'A rule is a .md file in .framework/rules/'],
  [/^\.erk\/reviews?\//i, 'An Erk rule is a .md file directly in .erk/reviews/'],
];
/** Files that Assay reads, and those that nobody expects it to. */
const IN_PLACE = [
  /^\.framework\/config\.ya?ml$/i,
  ...RULE_FILES,
  CHECKLIST_FILE,
  /^\.framework\/modes\/.+\.ya?ml$/i,
  /\/\.(git\w+|keep|DS_Store)$/,
];

/** A sentence for each file that has no effect because of its name. */
export function describeMisplacedFiles(files: ConfigFiles): string[] {
  return files.matching(/^\.(framework|erk|assay)/i).flatMap((path) => {
    const expected = NEAR_MISSES.find(([name]) => name.test(path))?.[1];
    const isInPlace = files.used.has(path) || isReadme(path) || IN_PLACE.some((name) => name.test(path));
    return expected && !isInPlace ? [`${path} has no effect. ${expected}.`] : [];
  });
}
