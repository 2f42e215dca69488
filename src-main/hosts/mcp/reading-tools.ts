import { AssayError } from '#contract/errors.ts';
import { inputSchemaOf, rangeFrom, rangeInput, runIdInput, type Connection, type McpTool } from './tool.ts';

const scopeInput = rangeInput.extend({
  run_id: runIdInput
    .optional()
    .describe('In place of a range: read for this review, so that it counts as read'),
});

/** The engine's tools. Each call reads a range of its own, or the change of a review that is under way. */
export async function readingTools({ client, repo }: Connection): Promise<McpTool[]> {
  return (await client.tools.list()).map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema: inputSchemaOf(scopeInput, inputSchema),
    async run(input, { signal }) {
      const { run_id: runId, ...range } = scopeInput.parse(input);
      if (runId === undefined)
        return client.tools.call({ repo, range: rangeFrom(range), name, input }, { signal });
      if (Object.keys(range).length > 0) {
        throw new AssayError('USAGE', 'A review reads the range that it was started with.', {
          hint: 'Give either run_id or a range.',
        });
      }
      return client.agentReview.callTool({ runId, name, input }, { signal });
    },
  }));
}
