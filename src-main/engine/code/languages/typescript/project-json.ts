import { parse } from 'jsonc-parser';
import type { Project } from '../language.ts';

export type Json = Record<string, unknown>;

export function asObject(value: unknown): Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Json) : {};
}

/** Every string in a value, however deeply it is nested. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** The targets of the most specific key that matches, where a `*` in the key stands for one in its targets. */
export function matchPatterns(
  patterns: Json,
  specifier: string,
): { key: string; targets: string[] } | undefined {
  if (Object.hasOwn(patterns, specifier)) return { key: specifier, targets: stringsIn(patterns[specifier]) };
  for (const key of Object.keys(patterns).sort((a, b) => b.indexOf('*') - a.indexOf('*'))) {
    const [prefix = '', suffix] = key.split('*');
    if (suffix === undefined || !specifier.startsWith(prefix) || !specifier.endsWith(suffix)) continue;
    const middle = specifier.slice(prefix.length, specifier.length - suffix.length);
    return { key, targets: stringsIn(patterns[key]).map((target) => target.split('*').join(middle)) };
  }
  return undefined;
}

/** Comments and trailing commas are allowed. A missing or broken file is empty. */
export async function readJson(project: Project, path: string): Promise<Json> {
  return asObject(parse((await project.readText(path)) ?? ''));
}
