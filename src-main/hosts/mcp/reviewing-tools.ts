import { z } from 'zod';
import {
  promptChoiceSchema,
  submittedFindingSchema,
  type AgentBriefing,
  type AgentSubmission,
} from '#contract/agent-review.ts';
import { pagesOf } from '#contract/pages.ts';
import { printableName } from '#contract/printable.ts';
import { EFFORTS, type LedgerEntry } from '#contract/review-details.ts';
import type { ReviewResult } from '#contract/review.ts';
import { describeReview } from '#contract/tools.ts';
import { count, listSome } from '#contract/wording.ts';
import { defineTool, rangeFrom, rangeInput, runIdInput, type Connection, type McpTool } from './tool.ts';

const MAX_LISTED_HUNKS = 40;

function firstPage(lines: readonly string[], whereTheRestIs: string): string {
  const [first = '', ...more] = pagesOf(lines.join('\n'));
  return more.length === 0 ? first : `${first}[Cut here. ${whereTheRestIs}]`;
}

function describeUnread(unread: readonly LedgerEntry[]): string {
  if (unread.length === 0) return 'No hunk is left to read.';
  const places = unread.map(
    ({ path, side, line, endLine }) =>
      `${printableName(path)}:${line}-${endLine}${side === 'base' ? ' (base)' : ''}`,
  );
  return `${count(unread.length, 'hunk')} left to read, with read_diff or read_file and this run_id: ${listSome(places, MAX_LISTED_HUNKS)}.`;
}

function describeStart({ runId, groups, tasks, staticFindings, unread }: AgentBriefing): string[] {
  const reviewersOf = (number: number): string[] =>
    tasks.filter(({ group }) => group === number).map(({ reviewer }) => reviewer);
  return [
    `run_id: ${runId}`,
    `The static checks gave ${count(staticFindings.length, 'finding')}. They stand whatever you submit; static_review lists them.`,
    ...(groups.length === 0
      ? ['The change holds nothing to read. Call finish_review.']
      : [
          'For each group below, call get_review_prompt and do its tasks, reading the code around the change through these tools with this run_id. Then call submit_findings once, with reviewer "all". Its answer names the next step.',
          `Beyond what the prompts show: ${describeUnread(unread)}`,
          ...groups.map((_, at) => `Group ${at + 1}: ${reviewersOf(at + 1).join(', ')}`),
        ]),
  ];
}

function describeNextStep(nextLook: string | null): string {
  if (nextLook === null) return 'Next: finish_review.';
  return `Next: another look, for what was missed. For each group, call get_review_prompt with reviewer "${nextLook}", then submit under that reviewer. A fresh context finds more: if you can start a subagent, give it this step and the run_id, and have it add fresh: true.`;
}

function describeSubmission({ accepted, rejected, unread, nextLook }: AgentSubmission): string[] {
  return [
    `${accepted.length} accepted, ${rejected.length} rejected. ${describeUnread(unread)}`,
    ...rejected.map(({ reason, title, explanation }) =>
      printableName(`rejected (${reason}): ${title}: ${explanation}`),
    ),
    ...accepted.map(({ path, line, title }) => printableName(`accepted at ${path}:${line}: ${title}`)),
    describeNextStep(nextLook),
  ];
}

/** Static findings are left to `static_review`, which knows what may be shown of them. */
function describeEnd(result: ReviewResult): string[] {
  const [verdict = ''] = describeReview(result);
  const findings = result.findings.filter(({ source }) => source !== 'static');
  const dismissed = result.dismissed.filter(({ source }) => source !== 'static');
  const unlisted = result.findings.length + result.dismissed.length - findings.length - dismissed.length;
  return [
    verdict,
    `The review is stored, and shows in Assay.${unlisted > 0 ? ` For its ${count(unlisted, 'static finding')}, see static_review.` : ''}`,
    ...describeReview({ ...result, findings, dismissed }).slice(1),
  ];
}

/** A review that the agent reads, under the quote check and the ledger that Assay's own reviewers face. */
export function reviewingTools({ client, repo }: Connection): McpTool[] {
  const inRun = z.object({ run_id: runIdInput });

  const start = defineTool(
    {
      name: 'start_review',
      description:
        "Starts a full review in which you do the reading, with the prompts of Assay's reviewers. Assay checks your findings, tracks what you read and stores the result. The change is fixed as it is now.",
      input: rangeInput.extend({
        issue: z.string().optional().describe('The id of the issue whose requirements apply'),
        effort: z
          .enum(EFFORTS)
          .optional()
          .describe('quick: one task. thorough: more looks. Default: standard, or the setting'),
        types: z.boolean().optional().describe('False skips the type checkers, which can take a while'),
      }),
      stores: true,
    },
    async ({ issue, effort, types, ...input }, { caller, signal }) => {
      const range = await client.tools.range({ repo, range: rangeFrom(input) });
      const briefing = await client.agentReview.start(
        { repo, range, issue, effort, types, agent: caller, paged: true },
        { signal },
      );
      return firstPage(describeStart(briefing), `There are ${briefing.groups.length} groups.`);
    },
  );

  const prompt = defineTool(
    {
      name: 'get_review_prompt',
      description:
        "A review's instructions, the diff of one group of files, and the reviewers' tasks for it. What was sent before is left out.",
      input: inRun.extend(promptChoiceSchema.shape),
    },
    ({ run_id: runId, ...choice }, { signal }) => client.agentReview.prompt({ runId, ...choice }, { signal }),
  );

  const submit = defineTool(
    {
      name: 'submit_findings',
      description:
        'Adds findings to a review, or an empty list for none. Each quote is checked against the code; a rejected finding can be corrected and sent again.',
      input: inRun.extend({
        reviewer: z
          .string()
          .optional()
          .describe(
            '"all" for the answers to every task at once, a look such as "second-look", or one task. Default: correctness',
          ),
        findings: z.array(submittedFindingSchema),
      }),
      stores: true,
    },
    async ({ run_id: runId, ...input }, { signal }) => {
      const submission = await client.agentReview.submit({ runId, ...input }, { signal });
      return firstPage(describeSubmission(submission), 'Submit fewer at a time to see what becomes of each.');
    },
  );

  const finish = defineTool(
    {
      name: 'finish_review',
      description:
        'Ends a review, stores it and gives its verdict. Any hunk left unread makes it incomplete.',
      input: inRun,
      stores: true,
    },
    async ({ run_id: runId }) => {
      const result = await client.agentReview.finish({ runId });
      return firstPage(describeEnd(result), 'Assay shows the rest.');
    },
  );

  return [start, prompt, submit, finish];
}
