import type { Command } from 'commander';
import { AssayError } from '#contract/errors.ts';
import type { ReviewResult } from '#contract/review.ts';
import { addRangeOptions, rangeOf } from '../options.ts';
import { printNote } from '../output.ts';
import { exitCodeOf } from '../review/exit-code.ts';
import { addReviewOptions, reviewOptionsOf, type ReviewFlags } from '../review/options.ts';
import { checkOutputs, printReview, writeFiles } from '../review/outputs.ts';
import { printWaits, withSession, type Session } from '../session.ts';

function checkFlags({ model, rule, pr, post, autoMerge, allComments }: ReviewFlags): void {
  const usage = (message: string, hint: string): AssayError => new AssayError('USAGE', message, { hint });
  if (model === false && rule)
    throw usage(
      'A rule is checked by a model, so --rule cannot be used with --no-model.',
      'Leave out one of the two.',
    );
  if (post && pr === undefined)
    throw usage('--post needs a pull request to post to.', 'Add --pr NUMBER, or leave out --post.');
  if (allComments && pr === undefined)
    throw usage(
      '--all-comments needs a pull request to post to.',
      'Add --pr NUMBER, or leave out --all-comments.',
    );
  if (autoMerge && !post)
    throw usage('--auto-merge merges only after posting.', 'Add --pr NUMBER and --post.');
}

async function printDryRun({ client, dir, signal }: Session, flags: ReviewFlags): Promise<void> {
  const { format, pr } = flags;
  if (format !== 'text' && format !== 'json') {
    throw new AssayError('USAGE', `A dry run has no result to print as ${format}.`, {
      hint: 'Use --format text or --format json.',
    });
  }
  const fetched = pr === undefined ? null : await client.pulls.fetch({ repo: dir, pull: pr }, { signal });
  fetched?.notes.forEach(printNote);
  const target = { repo: dir, range: fetched?.range ?? rangeOf(flags), requirements: fetched?.requirements };
  const dryRun = await client.review.dryRun({ ...target, ...reviewOptionsOf(flags, dir) }, { signal });
  process.stdout.write(await client.report.renderDryRun({ dryRun, format }));
}

async function reviewLocally(session: Session, flags: ReviewFlags): Promise<ReviewResult> {
  const { runReview } = await import('../review/run.ts');
  const { dir } = session;
  const result = await runReview(session, {
    repo: dir,
    range: rangeOf(flags),
    ...reviewOptionsOf(flags, dir),
  });
  if (flags.format !== 'text') result.notes.forEach(printNote);
  await writeFiles(session, flags, result);
  await printReview(session, flags, result);
  return result;
}

async function review(session: Session, flags: ReviewFlags): Promise<void> {
  checkFlags(flags);
  await checkOutputs(session, flags);
  if (flags.pr !== undefined) await printWaits(session);
  if (flags.dryRun) return printDryRun(session, flags);
  const result =
    flags.pr === undefined
      ? await reviewLocally(session, flags)
      : await (await import('../review/pull.ts')).reviewPull(session, flags, flags.pr);
  if (result) process.exitCode = exitCodeOf(result, flags.failOn);
}

export function addReviewCommand(program: Command): void {
  addReviewOptions(addRangeOptions(program.command('review')))
    .description('review a change without touching the repository, and give a verdict')
    .addHelpText('after', '\nExit codes: 0 pass, 1 fail or conditional, 2 could not run, 3 incomplete.')
    .action((flags: ReviewFlags, command: Command) =>
      withSession(command, (session) => review(session, flags)),
    );
}
