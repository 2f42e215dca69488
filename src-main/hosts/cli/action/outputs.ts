import { mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setOutput } from '@actions/core';
import type { ReportFormat } from '#contract/report.ts';
import type { ReviewResult } from '#contract/review.ts';
import type { Session } from '../session.ts';
import { addToSummary, runnerVariable } from './runner.ts';

const FILES = { json: 'assay.json', markdown: 'assay.md', sarif: 'assay.sarif' };

/** A gate that could not be set up has failed, as far as the next job is concerned. */
function gateLines({ gates }: ReviewResult): string {
  return gates
    .filter(({ status }) => status !== 'not-run')
    .map(({ name, status }) => `${name}=${status === 'passed' ? 'passed' : 'failed'}`)
    .join('\n');
}

/** To the log, the job's summary and the step's outputs. The files stay out of the checkout. */
export async function publishResult({ client, dir }: Session, result: ReviewResult): Promise<void> {
  const render = (format: ReportFormat): Promise<string> =>
    client.report.render({ repo: dir, result, format });
  const folder = await mkdtemp(join(runnerVariable('RUNNER_TEMP'), 'assay-'));
  setOutput('verdict', result.verdict);
  setOutput('merge-ready', String(result.mergeReady));
  setOutput('commit', result.tip ?? '');
  setOutput('gate-results', gateLines(result));
  for (const [format, name] of Object.entries(FILES) as [ReportFormat, string][]) {
    const [path, text] = [join(folder, name), await render(format)];
    await writeFile(path, text);
    setOutput(`${format}-file`, path);
    if (format === 'markdown') await addToSummary(text);
  }
  process.stdout.write(await render('text'));
}
