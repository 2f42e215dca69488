import type { z } from 'zod';
import { AssayError } from '#contract/errors.ts';

/** A setting from the environment. Undefined where the variable is unset or blank. */
export function variable<Value>(
  env: NodeJS.ProcessEnv,
  name: string,
  schema: z.ZodType<Value>,
  convert: (text: string) => unknown = String,
): Value | undefined {
  const text = env[name]?.trim();
  if (!text) return undefined;
  const parsed = schema.safeParse(convert(text));
  if (parsed.success) return parsed.data;
  throw new AssayError('SETTINGS_INVALID', `${name} cannot be used: ${parsed.error.issues[0]?.message}.`, {
    hint: 'Correct the variable, or unset it.',
  });
}
