import type { ReportFormat } from '#contract/report.ts';
import type { ReviewResult } from '#contract/review.ts';
import { client, desktop } from '../../client/index.ts';
import { copyText, downloadText, pathInside, toast } from '../../ui/index.ts';
import { reviewFileName } from '../export/index.ts';

const EXTENSIONS: Record<ReportFormat, string> = {
  text: 'txt',
  json: 'json',
  markdown: 'md',
  sarif: 'sarif',
  codequality: 'json',
};

export async function saveReport(repo: string, result: ReviewResult): Promise<void> {
  const { path } = await client.report.save({ repo, result });
  const action = desktop
    ? { label: 'Reveal', run: () => client.app.revealFile({ repo, path }) }
    : { label: 'Copy path', run: () => copyText(pathInside(repo, path), 'Path copied') };
  toast(`Report saved to ${path}`, { action });
}

export async function copyReport(repo: string, result: ReviewResult): Promise<void> {
  await copyText(await client.report.render({ repo, result, format: 'markdown' }), 'Report copied');
}

export async function exportReport(repo: string, result: ReviewResult, format: ReportFormat): Promise<void> {
  downloadText(
    reviewFileName(result, EXTENSIONS[format]),
    await client.report.render({ repo, result, format }),
  );
}
