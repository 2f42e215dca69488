import { readFileSync } from 'node:fs';
import { installedPath } from '../platform/install/index.ts';

const loaded = new Map<string, string>();

/** A file of `resources/prompts/review`, without its ending. */
export function promptText(name: string): string {
  const text =
    loaded.get(name) ??
    readFileSync(installedPath('resources', 'prompts', 'review', `${name}.md`), 'utf8').trim();
  loaded.set(name, text);
  return text;
}

/** Leaves out the empty ones. */
export function paragraphs(...texts: (string | false | undefined)[]): string {
  return texts.filter(Boolean).join('\n\n');
}

/** Empty with no items. Past `limit`, it says how many more there are. */
export function listed(heading: string, items: readonly string[], limit = Infinity): string {
  if (items.length === 0) return '';
  const more = items.length > limit ? [`and ${items.length - limit} more`] : [];
  return [heading, ...[...items.slice(0, limit), ...more].map((item) => `- ${item}`)].join('\n');
}
