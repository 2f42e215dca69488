import type { PullReport } from '#contract/pulls.ts';
import type { ReviewResult } from '#contract/review.ts';
import { printNote, printResult } from '../output.ts';
import type { Session } from '../session.ts';
import { reviewOptionsOf, type ReviewFlags } from './options.ts';
import { printReview, writeFiles } from './outputs.ts';
import { outcomeText, previewText } from './pull-text.ts';
import { runPullReview } from './run.ts';

function printReport(report: PullReport, { format }: ReviewFlags): void {
  if (report.posted) printNote(outcomeText(report, report.posted));
  else if (format === 'text') printResult(`\n${previewText(report)}`);
  else if (format !== 'json') printNote(previewText(report));
}

export async function reviewPull(
  session: Session,
  flags: ReviewFlags,
  pull: string,
): Promise<ReviewResult | undefined> {
  const { post = false, autoMerge, allComments, format } = flags;
  const request = {
    repo: session.dir,
    pull,
    options: reviewOptionsOf(flags, session.dir),
    post,
    autoMerge,
    allComments,
  };
  let result: (ReviewResult & { pullRequest?: PullReport }) | undefined;
  try {
    for await (const event of runPullReview(session, request)) {
      if (event.type === 'result' && format !== 'text') event.result.notes.forEach(printNote);
      if (event.type === 'result') result = event.result;
      if (event.type === 'finished') result = { ...event.result, pullRequest: event.report };
    }
  } finally {
    // The findings are given even if posting failed. With JSON, stdout is then left to the error.
    if (result) await writeFiles(session, flags, result);
    if (result && (result.pullRequest || format !== 'json')) await printReview(session, flags, result);
  }
  if (result?.pullRequest) printReport(result.pullRequest, flags);
  return result;
}
