import { z } from 'zod';
import { AssayError } from '#contract/errors.ts';
import type { Client } from '#contract/index.ts';
import type { Range } from '#contract/range.ts';
import type { ToolListing, ToolOutcome } from '#contract/tools.ts';
import { rangeOf } from '../cli/options.ts';

export interface Connection {
  client: Client;
  /** Any path inside the repository. A call cannot choose another. */
  repo: string;
}

export interface Call {
  /** The name that the client gives itself. */
  caller: string;
  signal: AbortSignal;
}

export interface McpTool extends ToolListing {
  /** It records something in Assay's own database. No tool writes to the repository. */
  stores?: boolean;
  /** Takes arguments that fit `inputSchema`. */
  run(input: Record<string, unknown>, call: Call): Promise<ToolOutcome>;
}

export const runIdInput = z.string().describe('From start_review');

/** Named as the command line's options are, so that the hints of its errors hold here too. */
export const rangeInput = z.object({
  branch: z.string().optional().describe('Revision to review. Default: the current branch'),
  base: z.string().optional().describe('Start at the merge base with this ref. Default: the trunk'),
  from: z.string().optional().describe('Or: the first commit to review'),
  since: z.string().optional().describe('Or: the exact base commit'),
  parent: z.boolean().optional().describe('Or: start at the branch this one is stacked on'),
  uncommitted: z
    .boolean()
    .optional()
    .describe('Include the files on disk. Default: true, unless branch is given'),
});

export function rangeFrom(input: z.infer<typeof rangeInput>): Range {
  if (
    [input.base, input.from, input.since, input.parent || undefined].filter((one) => one !== undefined)
      .length > 1
  ) {
    throw new AssayError('USAGE', 'base, from, since and parent each say where the change starts.', {
      hint: 'Give only one of them.',
    });
  }
  return rangeOf(input);
}

/** Unknown arguments are refused, since a misspelt one would quietly give an answer about another range. */
export function inputSchemaOf(
  input: z.ZodObject,
  own: ToolListing['inputSchema'] = {},
): ToolListing['inputSchema'] {
  const { properties, required } = z.toJSONSchema(input, { io: 'input' });
  return {
    type: 'object',
    ...(required && { required }),
    ...own,
    properties: { ...(own.properties as object | undefined), ...properties },
    additionalProperties: false,
  };
}

export function defineTool<Input extends z.ZodObject>(
  { input, ...listing }: { name: string; description: string; input: Input; stores?: boolean },
  run: (input: z.infer<Input>, call: Call) => Promise<string> | string,
): McpTool {
  return {
    ...listing,
    inputSchema: inputSchemaOf(input),
    run: async (given, call) => ({ text: await run(input.parse(given), call), isError: false }),
  };
}
