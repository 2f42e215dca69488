import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { Problem } from './errors.ts';
import type { KeySource } from './models.ts';
import { printableName } from './printable.ts';
import { inRepo } from './repo.ts';
import { allPassed, requiredFixes, leftToAPerson, reviewerHolds } from './review-outcome.ts';
import { tallyFindings, verdictSummary } from './review-wording.ts';
import type { ReviewResult } from './review.ts';
import { capitalised, count } from './wording.ts';

export const NTFY_VARIABLES = {
  server: 'ASSAY_NTFY_SERVER',
  topic: 'ASSAY_NTFY_TOPIC',
  token: 'ASSAY_NTFY_TOKEN',
} as const;

export const PUBLIC_NTFY = 'https://ntfy.sh';

/** The settings, with environment variables taking precedence. */
export interface NtfySetup {
  server: string;
  /** Null turns ntfy off. */
  topic: string | null;
  fromEnvironment: { server: boolean; topic: boolean };
  tokenSource: KeySource | null;
}

/** Plain text with no code, path or finding in it, since it may pass through a public server. */
export interface Notice {
  title: string;
  body: string;
}

const NAME_LENGTH = 80;

function shortName(name: string): string {
  const characters = Array.from(printableName(name));
  return characters.slice(0, NAME_LENGTH).join('') + (characters.length > NAME_LENGTH ? '…' : '');
}

/** Only `mergeReady` may hold the word "ready": at a glance, "not ready" reads the same. */
function nextStep(result: ReviewResult): string {
  const { mergeReady, verdict, scope } = result;
  if (mergeReady) return 'Ready to merge.';
  if (verdict === 'incomplete') return 'Hold the merge, and review again to check the rest.';
  if (verdict === 'pass' && reviewerHolds(result).length > 0)
    return 'Hold the merge until the reviewer lets it go.';
  if (verdict === 'pass' && scope === 'full' && leftToAPerson(result).length > 0)
    return 'Before merging, check what the review could not.';
  if (verdict === 'pass' && scope === 'full' && allPassed(result))
    return 'Hold the merge, and see the review’s summary for why.';
  if (verdict === 'pass')
    return `Before merging, run ${scope === 'full' ? 'the gates' : 'a full review with the gates'}.`;
  const { findings, gates } = requiredFixes(result);
  const fixes = [tallyFindings(findings), gates.length > 0 && count(gates.length, 'gate')].filter(Boolean);
  return fixes.length > 0
    ? `Hold the merge. Fix ${fixes.join(', ')}, then review again.`
    : 'Hold the merge, and read the reasons of the final vote.';
}

export function noticeOf(result: ReviewResult, repoName: string): Notice {
  return {
    title: `Review of ${shortName(result.branch)} in ${shortName(repoName)}: ${result.verdict}`,
    body: `${capitalised(verdictSummary(result))}.\n${nextStep(result)}`,
  };
}

export const notifyContract = {
  setup: oc.output(type<NtfySetup>()),
  /** An access token, or `USER:PASSWORD`. Null removes the stored one. */
  setToken: oc.input(z.object({ token: z.string().nullable() })),
  /** For a run with `notify: false`. Gives the reason if it was not sent. */
  announce: oc
    .input(inRepo.extend({ result: z.custom<ReviewResult>(), link: z.string() }))
    .output(type<Problem | null>()),
  /** Publishes a test message, or fails with the reason. */
  test: oc,
};
