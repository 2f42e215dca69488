import { randomUUID } from 'node:crypto';
import { appendFile } from 'node:fs/promises';
import * as core from '@actions/core';
import { AssayError } from '#contract/errors.ts';
import type { Finding, Severity } from '#contract/finding.ts';
import { printable } from '#contract/printable.ts';

type Level = 'error' | 'warning' | 'notice';

const LEVELS: Record<Severity, Level> = {
  critical: 'error',
  warning: 'warning',
  suggestion: 'notice',
  question: 'notice',
};

/** GitHub drops a summary of over 1 MiB whole. */
const MOST_SUMMARY_BYTES = 1_000_000;
const CUT_SHORT =
  '_This report is cut short at GitHub’s limit of 1 MiB. The output `markdown-file` holds all of it._';

export function runnerVariable(name: string): string {
  const value = process.env[name];
  if (value) return value;
  throw new AssayError('USAGE', `${name} is not set: this command is a step of Assay’s GitHub Action.`, {
    hint: 'Elsewhere, run `assay review --pr NUMBER`.',
  });
}

export function annotate(level: Level, message: string, properties: core.AnnotationProperties): void {
  const { title = '', file } = properties;
  core[level](printable(message), { ...properties, title: printable(title), file: file && printable(file) });
}

export function annotateFinding({ severity, title, body, path, side, line, endLine }: Finding): void {
  const lines = side === 'tip' && line !== null ? { startLine: line, endLine: endLine ?? line } : undefined;
  annotate(LEVELS[severity], body || title, { title, file: path, ...lines });
}

/** The runner obeys log lines such as `::add-mask::`, and what `work` prints quotes the branch and a model. */
export async function withCommandsOff<Result>(work: () => Promise<Result>): Promise<Result> {
  const token = randomUUID();
  process.stdout.write(`::stop-commands::${token}\n`);
  try {
    return await work();
  } finally {
    process.stdout.write(`::${token}::\n`);
  }
}

/** The note goes first, since the cut may fall inside a fence. */
function withinLimit(markdown: string): string {
  if (Buffer.byteLength(markdown) <= MOST_SUMMARY_BYTES) return markdown;
  const head = Buffer.from(markdown).subarray(0, MOST_SUMMARY_BYTES).toString();
  return `${CUT_SHORT}\n\n${head.slice(0, head.lastIndexOf('\n'))}`;
}

export function addToSummary(markdown: string): Promise<void> {
  return appendFile(runnerVariable('GITHUB_STEP_SUMMARY'), `${withinLimit(markdown)}\n`);
}
