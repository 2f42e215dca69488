import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type Document } from 'yaml';
import { z } from 'zod';
import { suggest } from '#contract/suggestions.ts';
import { explainUnknownKey } from './keys.ts';
import { invalidConfig, type ConfigProblem } from './problems.ts';

export type KeyPath = readonly PropertyKey[];

export interface YamlFile<Value> {
  value: Value;
  /** Locates a problem that is found after parsing. */
  problemAt(keys: KeyPath, text: string): ConfigProblem;
}

const MOST_ALIASES = 100;
const EXPECTED: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of "key: value" lines',
};

function nameOf(keys: KeyPath): string {
  const parts = keys.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`));
  return parts.join('').replace(/^\./, '');
}

/** Where the key is written or, if it is missing, the nearest thing around it. */
function offsetOf(document: Document, keys: KeyPath): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of keys) {
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
      : undefined;
    node = isSeq(node) && typeof key === 'number' ? node.items[key] : pair?.value;
    const written = pair?.key ?? node;
    if (isNode(written)) offset = written.range?.[0] ?? offset;
  }
  return offset;
}

/** A strict object whose error message lists its keys, from which `describe` suggests one. */
export function strictKeys<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) => (issue.code === 'unrecognized_keys' ? Object.keys(shape).join(' ') : undefined),
  });
}

function describe(issue: z.core.$ZodIssue): { keys: KeyPath; text: string }[] {
  const keys = issue.path;
  const name = keys.length > 0 ? `"${nameOf(keys)}"` : 'The file';
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({
      keys: [...keys, key],
      text: explainUnknownKey(key, nameOf([...keys, key]), issue.message.split(' ')),
    }));
  }
  if (issue.code === 'invalid_union') {
    // One value or a list of them: the complaint that fits is about the form that was written.
    const fitting = issue.errors[Array.isArray(issue.input) ? 1 : 0] ?? [];
    return fitting.flatMap((inner) => describe({ ...inner, path: [...keys, ...inner.path] }));
  }
  if (issue.code === 'invalid_type') {
    const fault =
      issue.input === undefined ? 'is missing' : `must be ${EXPECTED[issue.expected] ?? issue.expected}`;
    return [{ keys, text: `${name} ${fault}.` }];
  }
  if (issue.code === 'invalid_value') {
    const typed = String(issue.input);
    return [{ keys, text: `${name} cannot be "${typed}". ${suggest(typed, issue.values.map(String))}` }];
  }
  return [{ keys, text: `${name} ${issue.message}.` }];
}

function syntaxAdvice(line: string): string {
  if (/^\s*\t/.test(line)) return ' Indent with spaces.';
  return /(^|[-:,[]\s*)[*!@{`]/.test(line.trim())
    ? ' Put quotes around a value that starts with a symbol.'
    : '';
}

/** A key with nothing after it counts as left out. `firstLine` is where `text` starts in its file. */
export function parseYaml<Schema extends z.ZodType>(
  schema: Schema,
  path: string,
  text: string,
  firstLine = 1,
): YamlFile<z.output<Schema>> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true, logLevel: 'silent' });
  const lineAt = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);
  const problem = (offset: number, message: string): ConfigProblem => ({
    path,
    line: lineAt(offset) + firstLine - 1,
    text: message,
  });
  const notYaml = (offset: number, reason: string): Error => {
    const advice = syntaxAdvice(text.split('\n')[lineAt(offset) - 1] ?? '');
    return invalidConfig([problem(offset, `This is not valid YAML: ${reason.replace(/\.$/, '')}.${advice}`)]);
  };

  // An unquoted `!pattern` is a tag to YAML, which only warns and then reads it as empty.
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) throw notYaml(fault.pos[0], fault.message);
  let data: unknown;
  try {
    data = document.toJS({
      maxAliasCount: MOST_ALIASES,
      reviver: (key, value) => (value === null && !/^\d*$/.test(String(key)) ? undefined : value),
    });
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    const alias = /^Unresolved alias.*?: (.*)$/.exec(reason)?.[1];
    throw notYaml(alias === undefined ? 0 : text.indexOf(`*${alias}`), reason);
  }

  const problemAt = (keys: KeyPath, message: string): ConfigProblem =>
    problem(offsetOf(document, keys), message);
  const result = schema.safeParse(data ?? {}, { reportInput: true });
  if (result.success) return { value: result.data, problemAt };
  throw invalidConfig(result.error.issues.flatMap(describe).map(({ keys, text }) => problemAt(keys, text)));
}
