import { AssayError } from '#contract/errors.ts';
import { bareName, suggest } from '#contract/suggestions.ts';
import type { ConfigFiles } from './files.ts';
import { isReadme, parseFrontMatter, stemOf } from './markdown.ts';
import { matchPaths } from '../platform/paths/index.ts';
import { invalidConfig } from './problems.ts';
import { ruleSchema } from './schemas.ts';
import type { Rule, TouchedFile } from './types.ts';

export const RULE_FILES = [
  /^\.framework\/rules\/.+\.(md|markdown)$/i,
  /^\.erk\/reviews\/[^/]+\.(md|markdown)$/i,
];

interface RuleFile extends Rule {
  enabled: boolean;
}

/** A renamed file matches by either name. */
export function filesMatching(patterns: readonly string[], changed: readonly TouchedFile[]): string[] {
  const matches = matchPaths(patterns);
  return changed
    .filter(({ path, oldPath }) => matches(path) ?? matches(oldPath ?? path))
    .map(({ path }) => path);
}

export async function readRules(files: ConfigFiles, changed: readonly TouchedFile[]): Promise<RuleFile[]> {
  const rules: RuleFile[] = [];
  for (const path of RULE_FILES.flatMap((pattern) => files.matching(pattern))) {
    const id = stemOf(path);
    // A rule that is being moved out of .erk/ may be in both places for a while.
    const moved = /^\.erk/i.test(path) && rules.some((rule) => rule.id === id);
    if (isReadme(path) || moved) continue;
    const { value, body, problemAt } = parseFrontMatter(ruleSchema, path, await files.require(path));
    if (body === '')
      throw invalidConfig([{ path, text: 'The rule has no instructions after its front matter.' }]);
    const written = value.marker ?? `assay-rule: ${id.replace(/[<>\n]/g, '')}`;
    const marker = /^<!--.*-->$/.test(written)
      ? written
      : `<!-- ${written.replace(/^<!--|-->$/g, '').trim()} -->`;
    const { name, enabled, paths: patterns, model = null } = value;
    const rule = {
      id,
      name,
      path,
      marker,
      model,
      body,
      enabled,
      patterns,
      files: filesMatching(patterns, changed),
    };
    for (const key of ['name', 'marker'] as const) {
      const duplicate = rules.find((other) => other[key] === rule[key]);
      if (duplicate) throw invalidConfig([problemAt([key], `"${key}" is the same as in ${duplicate.path}.`)]);
    }
    rules.push(rule);
  }
  return rules;
}

function findRule(rules: RuleFile[], name: string): RuleFile {
  const found = rules.find((rule) => [rule.name, rule.id].map(bareName).includes(bareName(name)));
  if (found) return found;
  const ids = rules.map(({ id }) => id);
  throw new AssayError('RULE_NOT_FOUND', `There is no rule named "${name}". ${suggest(name, ids)}`, {
    hint: 'Rules are committed files in .framework/rules/ or .erk/reviews/. One that this change adds needs --trust-config.',
  });
}

export function chooseRules(rules: RuleFile[], names: readonly string[] = []): Rule[] {
  if (names.length > 0) return [...new Set(names.map((name) => findRule(rules, name)))];
  return rules.filter((rule) => rule.enabled && rule.files.length > 0);
}
