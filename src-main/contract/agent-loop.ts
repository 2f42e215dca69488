import { eventIterator, oc, type } from '@orpc/contract';
import { z } from 'zod';
import { findingSchema } from './finding.ts';
import type { Notice } from './notify.ts';
import { printableName } from './printable.ts';
import { rangeSchema } from './range.ts';
import { inRepo } from './repo.ts';
import { reviewTargetSchema } from './review-run.ts';
import { textSchema, type ReviewRequest } from './triage.ts';

/** MCP clients commonly give up on a call after 60 seconds. */
export const LONGEST_WAIT_SECONDS = 50;

export function requestNotice({ agent, branch, root }: ReviewRequest): Notice {
  return {
    title: `${agent} asks for your review`,
    body: printableName(`${branch} in ${root.split(/[/\\]/).at(-1)}`),
  };
}

const batchSchema = z.object({
  target: reviewTargetSchema,
  /** Those that the person chose, from a review of the target's code. */
  findings: z.array(findingSchema),
  note: textSchema.default(''),
});
const requestKeySchema = inRepo.extend({ branch: z.string() });

/** The rounds between a coding agent and the person who reviews its work. */
export const agentLoopContract = {
  /** Replaces the branch's earlier request. `isShown`: a window has taken it. */
  request: oc
    .input(inRepo.extend({ range: rangeSchema, agent: z.string(), message: z.string().max(4000) }))
    .output(type<{ request: ReviewRequest; files: number; isShown: boolean }>()),
  /** Yields the requests that no window has shown, at once and whenever they change. */
  watch: oc.output(eventIterator(type<ReviewRequest[]>())),
  /** True for the one window that is to show the request. */
  take: oc.input(requestKeySchema).output(type<boolean>()),
  /** Leaves the request for the window of its repository to open. */
  handOver: oc.input(requestKeySchema),
  /** The batch as the agent would get it. Stores nothing. */
  preview: oc.input(batchSchema).output(type<{ text: string; items: number }>()),
  /** Sends the open comments. Each finding becomes a comment too, so that it can be answered and resolved. */
  send: oc
    .input(
      batchSchema.extend({
        /** The person pastes it to the agent themselves. */
        isCopied: z.boolean().default(false),
      }),
    )
    .output(type<{ text: string; items: number; wasAwaited: boolean }>()),
  /** What there is for the agent, as Markdown. With nothing yet, it waits that long for a batch or a decision. */
  receive: oc
    .input(inRepo.extend({ range: rangeSchema, waitSeconds: z.number().min(0).max(LONGEST_WAIT_SECONDS) }))
    .output(type<string>()),
};
