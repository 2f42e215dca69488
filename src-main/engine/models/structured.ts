import { z } from 'zod';
import { afterReasoning } from './reasoning.ts';

export type Parsed<Output> = { kind: 'valid'; output: Output } | { kind: 'invalid'; reason: string };

const FENCED_BLOCK = /^```\w*\r?\n(.*?)^```/ms;

/** A server that ignores the schema tends to put a fence or prose around the JSON. */
function candidatesIn(text: string): string[] {
  const [before = '', fenced, ...after] = text.split(FENCED_BLOCK);
  // With more JSON outside the block, either could be a draft.
  const isAlone = fenced !== undefined && !/\{\s*"/.test(before + after.join(''));
  return [text, ...(isAlone ? [fenced] : []), text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)];
}

/** Without a grammar, a model leaves out the fields that it has nothing for. The schema decides which may be null. */
function withNullsForMissing(value: unknown, { issues }: z.ZodError): unknown {
  const filled = structuredClone(value);
  for (const { path } of issues) {
    const parent = path
      .slice(0, -1)
      .reduce((node, key) => Reflect.get(Object(node) as object, key) as unknown, filled);
    const key = path.at(-1);
    if (typeof key === 'string' && parent instanceof Object && !(key in parent))
      Reflect.set(parent, key, null);
  }
  return filled;
}

/** All or nothing: an answer is never repaired by dropping part of it. */
export function parseAnswer<Output>(schema: z.ZodType<Output>, text: string): Parsed<Output> {
  let reason = 'It is not valid JSON.';
  for (const candidate of candidatesIn(afterReasoning(text))) {
    let value: unknown;
    try {
      value = JSON.parse(candidate);
    } catch {
      continue;
    }
    const first = schema.safeParse(value);
    const parsed = first.success ? first : schema.safeParse(withNullsForMissing(value, first.error));
    if (parsed.success) return { kind: 'valid', output: parsed.data };
    reason = z.prettifyError(parsed.error).slice(0, 1000);
  }
  return { kind: 'invalid', reason };
}
