import { z } from 'zod';

/** One named piece of a prompt. Neighbours with the same role make one message; empty ones are left out. */
export interface Section {
  name: string;
  role: 'system' | 'user' | 'assistant';
  text: string;
  /** Caches the prompt up to and including this section. If there are too many, the earliest are ignored. */
  cache?: boolean;
}

export interface Tool<Input = unknown> {
  name: string;
  description: string;
  /** An object schema. */
  input: z.ZodType<Input>;
  /** What it throws goes back to the model as a failed result. */
  run(input: Input, signal: AbortSignal | undefined): Promise<string>;
}

/** Infers the type of `run`'s input from the schema. */
export function defineTool<Input>(tool: Tool<Input>): Tool<Input> {
  return tool;
}

export interface Prompt<Output = unknown> {
  /** System sections first, a user section last. Earlier turns are plain user and assistant sections. */
  sections: readonly Section[];
  tools?: readonly Tool[];
  /** Asks for JSON of this shape. To suit every vendor: an object, shallow, with `.nullable()` and no `.optional()`. */
  output?: z.ZodType<Output>;
}

export type JsonSchema = Record<string, unknown>;

export interface ToolSpec {
  name: string;
  description: string;
  schema: JsonSchema;
}

export function jsonSchemaOf(type: z.ZodType, io: 'input' | 'output'): JsonSchema {
  const schema: JsonSchema = z.toJSONSchema(type, {
    io,
    // zod spells out the range of safe integers, which costs tokens and tells a model nothing.
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  delete schema.$schema;
  return { ...schema };
}

export function specOf({ name, description, input }: Omit<Tool, 'run'>): ToolSpec {
  return { name, description, schema: jsonSchemaOf(input, 'input') };
}
