import { parse } from 'jsonc-parser';
import type { Project } from '../language.ts';

export type Json = Record<string, unknown>;

const OTHER_RUNTIME = /^(browser|react-(native|server)|worker|workerd|edge-light|deno|bun|electron)$/;

export function asObject(value: unknown): Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Json) : {};
}

/** Every string in a value, however deeply it is nested. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** The paths in an entry of `exports`. Those for one kind of runtime come last, as they often have fewer names. */
export function targetsIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return stringsIn(value);
  return Object.entries(value)
    .sort(([a], [b]) => Number(OTHER_RUNTIME.test(a)) - Number(OTHER_RUNTIME.test(b)))
    .flatMap(([, inner]) => targetsIn(inner));
}

/** The targets of the most specific key that matches, where a `*` in the key stands for one in its targets. */
export function matchPatterns(
  patterns: Json,
  specifier: string,
): { key: string; targets: string[] } | undefined {
  if (Object.hasOwn(patterns, specifier)) return { key: specifier, targets: targetsIn(patterns[specifier]) };
  for (const key of Object.keys(patterns).sort((a, b) => b.indexOf('*') - a.indexOf('*'))) {
    const [prefix = '', suffix] = key.split('*');
    if (suffix === undefined || !specifier.startsWith(prefix) || !specifier.endsWith(suffix)) continue;
    const middle = specifier.slice(prefix.length, specifier.length - suffix.length);
    return { key, targets: targetsIn(patterns[key]).map((target) => target.split('*').join(middle)) };
  }
  return undefined;
}

/** Comments and trailing commas are allowed. A missing or broken file is empty. */
export async function readJson(project: Project, path: string): Promise<Json> {
  return asObject(parse((await project.readText(path)) ?? ''));
}
