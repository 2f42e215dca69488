import { z } from 'zod';

export type Parsed<Output> = { kind: 'valid'; output: Output } | { kind: 'invalid'; reason: string };

/** A server that ignores the schema tends to put a fence or prose around the JSON. */
function candidatesIn(text: string): string[] {
  const fenced = [...text.matchAll(/^```\w*\r?\n(.*?)^```/gms)].map((match) => match[1] ?? '');
  // With several blocks, to take one would drop the others unnoticed.
  return [
    text,
    ...(fenced.length === 1 ? fenced : []),
    text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1),
  ];
}

/** All or nothing: an answer is never repaired by dropping part of it. */
export function parseAnswer<Output>(schema: z.ZodType<Output>, text: string): Parsed<Output> {
  let reason = 'It is not valid JSON.';
  for (const candidate of candidatesIn(text)) {
    let value: unknown;
    try {
      value = JSON.parse(candidate);
    } catch {
      continue;
    }
    const parsed = schema.safeParse(value);
    if (parsed.success) return { kind: 'valid', output: parsed.data };
    reason = z.prettifyError(parsed.error).slice(0, 1000);
  }
  return { kind: 'invalid', reason };
}
