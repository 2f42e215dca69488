import type { ReviewResult } from '#contract/review.ts';
import { Snapshot } from '../../engine/change/index.ts';
import type { Repo } from '../../engine/git/index.ts';
import {
  branchReportName,
  checkReportFolder,
  formatComments,
  formatDryRun,
  formatReport,
  issueReportName,
  saveReport,
} from '../../engine/review/report/index.ts';
import { repoAt } from '../parts/repos.ts';
import { procedure } from '../procedure.ts';

/** Of the files that have findings. A working tree may have changed since, so it gives none. */
async function tipLinesOf(repo: Repo, { tip, findings }: ReviewResult): Promise<Map<string, string[]>> {
  const lines = new Map<string, string[]>();
  if (tip === null) return lines;
  const snapshot = await Snapshot.ofCommit(repo, tip);
  for (const path of new Set(findings.map((finding) => finding.path))) {
    lines.set(path, ((await snapshot.readText(path)) ?? '').split(/\r?\n/));
  }
  return lines;
}

export default {
  render: procedure.report.render.handler(async ({ context: { app }, input: { repo, result, format } }) =>
    formatReport(
      result,
      format,
      format === 'sarif' ? await tipLinesOf(await repoAt(app, repo), result) : undefined,
    ),
  ),

  renderDryRun: procedure.report.renderDryRun.handler(({ input }) =>
    formatDryRun(input.dryRun, input.format),
  ),

  renderComments: procedure.report.renderComments.handler(({ input }) =>
    formatComments(input.comments, input.finished, input.resolved),
  ),

  check: procedure.report.check.handler(async ({ context: { app }, input: { repo, issue } }) => {
    const name = issue === undefined ? undefined : issueReportName(issue);
    await checkReportFolder(await repoAt(app, repo), name);
  }),

  save: procedure.report.save.handler(async ({ context: { app }, input: { repo, result } }) => {
    const name = result.issue === null ? branchReportName(result.branch) : issueReportName(result.issue);
    return { path: await saveReport(await repoAt(app, repo), name, formatReport(result, 'markdown')) };
  }),
};
