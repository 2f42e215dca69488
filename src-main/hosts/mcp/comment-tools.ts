import { z } from 'zod';
import { LONGEST_WAIT_SECONDS } from '#contract/agent-loop.ts';
import { AssayError } from '#contract/errors.ts';
import { pagesOf } from '#contract/pages.ts';
import { printableName } from '#contract/printable.ts';
import { count } from '#contract/wording.ts';
import { startDesktop } from '../cli/desktop.ts';
import { defineTool, rangeFrom, rangeInput, type Connection, type McpTool } from './tool.ts';

function pageOf(text: string, page: number): string {
  const pages = pagesOf(text);
  const shown = pages[page - 1];
  if (shown === undefined)
    throw new AssayError('USAGE', `The comments fill ${count(pages.length, 'page')}.`, {
      hint: 'Ask for an earlier page.',
    });
  return page < pages.length
    ? `${shown}[Page ${page} of ${pages.length}. Call again with page: ${page + 1}.]`
    : shown;
}

/** The rounds with the person who reviews the agent's work. None of them resolves a comment. */
export function commentTools({ client, repo }: Connection): McpTool[] {
  const request = defineTool(
    {
      name: 'request_review',
      description:
        'Asks the person to review your change: it opens in Assay, with a notification. Call it when the work is ready, and after each round of fixes. Then wait with list_comments.',
      input: rangeInput.extend({
        message: z.string().max(4000).optional().describe('What you did, and what to look at first'),
      }),
      stores: true,
    },
    async ({ message = '', ...input }, { caller, signal }) => {
      const range = await client.tools.range({ repo, range: rangeFrom(input) });
      const made = await client.agentLoop.request({ repo, range, agent: caller, message }, { signal });
      const { branch, root } = made.request;
      const where = made.isShown
        ? 'Assay is showing the request.'
        : (await startDesktop({ repo: root }))
          ? 'Assay is starting, to show it.'
          : 'Assay is not open, so tell the person to run `assay`: the request waits there.';
      return `Asked for a review of ${printableName(branch)} (${count(made.files, 'file')}). ${where}\nNext: list_comments with wait_seconds: ${LONGEST_WAIT_SECONDS}, again and again until the person answers.`;
    },
  );

  const list = defineTool(
    {
      name: 'list_comments',
      description:
        "The person's open review comments with their replies, the findings that they chose to send, and their decision. After request_review, it can wait for their answer.",
      input: rangeInput.extend({
        wait_seconds: z
          .number()
          .min(0)
          .optional()
          .describe(`With nothing to give yet, wait this long, up to ${LONGEST_WAIT_SECONDS}. Default: 0`),
        page: z.int().min(1).optional(),
      }),
      stores: true,
    },
    async ({ wait_seconds: wanted = 0, page = 1, ...input }, { signal }) => {
      const range = await client.tools.range({ repo, range: rangeFrom(input) });
      const waitSeconds = Math.min(wanted, LONGEST_WAIT_SECONDS);
      return pageOf(await client.agentLoop.receive({ repo, range, waitSeconds }, { signal }), page);
    },
  );

  const reply = defineTool(
    {
      name: 'reply_to_comment',
      description:
        'Answers a comment: what you changed, or why you did not. The person sees it at once, and only they resolve it. A range is needed only where two branches share the id.',
      input: rangeInput.extend({
        id: z.string().describe('From list_comments'),
        body: z.string().max(60_000).describe('Markdown'),
      }),
      stores: true,
    },
    async ({ id, body, branch }, { caller }) => {
      const { status } = await client.triage.replyAsAgent({ repo, branch, id, body, agent: caller });
      return status === 'open'
        ? 'Replied. The comment stays open until the person resolves it.'
        : 'Replied. The person has already resolved this comment.';
    },
  );

  return [request, list, reply];
}
