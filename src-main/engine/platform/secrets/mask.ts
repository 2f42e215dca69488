import { findSecrets } from './find.ts';

export const MASK = '[masked secret]';
/** Anything shorter is a dummy, like the key that a local server asks for, and would match ordinary words. */
const SHORTEST_KNOWN_SECRET = 12;

/** Every line keeps its number. `known` values, such as the keys in use, are masked whatever they look like. */
export async function maskSecrets(text: string, known: readonly string[] = []): Promise<string> {
  let masked = '';
  let from = 0;
  for (const { start, end } of await findSecrets(text)) {
    masked += text.slice(from, start) + text.slice(start, end).replace(/[^\r\n]+/g, MASK);
    from = end;
  }
  return known
    .filter((value) => value.length >= SHORTEST_KNOWN_SECRET)
    .reduce((result, value) => result.replaceAll(value, MASK), masked + text.slice(from));
}

function mapStrings(data: unknown, change: (text: string) => string): unknown {
  if (typeof data === 'string') return change(data);
  if (Array.isArray(data)) return data.map((item) => mapStrings(item, change));
  if (typeof data !== 'object' || data === null) return data;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, mapStrings(value, change)]));
}

/** A copy of plain JSON data with every string masked. */
export async function maskSecretsIn<Data>(data: Data): Promise<Data> {
  const texts = new Set<string>();
  mapStrings(data, (text) => (texts.add(text), text));
  // Masking keeps line numbers, so one scan of the joined strings shows which of them hold a secret.
  const lines = (await maskSecrets([...texts].join('\n'))).split('\n');
  const masked = new Map<string, string>();
  let from = 0;
  for (const text of texts) {
    const isTouched = lines.slice(from, (from += text.split('\n').length)).join('\n') !== text;
    if (isTouched) masked.set(text, await maskSecrets(text));
  }
  return mapStrings(data, (text) => masked.get(text) ?? text) as Data;
}
