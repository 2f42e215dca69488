import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { Finding } from './finding.ts';
import { printable, printableName } from './printable.ts';
import { rangeSchema, type Range } from './range.ts';
import { inRepo } from './repo.ts';
import type { ReviewResult } from './review.ts';
import { count } from './wording.ts';

export interface ToolListing {
  name: string;
  description: string;
  /** JSON Schema for an object. */
  inputSchema: Record<string, unknown>;
}

/** A tool's failure is a result, so that the model which called it can correct itself. */
export interface ToolOutcome {
  text: string;
  isError: boolean;
}

function describeFinding({ severity, path, line, side, rule, title, body }: Finding): string[] {
  const place = (line === null ? path : `${path}:${line}`) + (side === 'base' ? ' (at the base)' : '');
  const details = body === '' ? [] : printable(body).split('\n');
  return [printableName(`${severity} ${place} [${rule}] ${title}`), ...details.map((text) => `  ${text}`)];
}

/** For a model, which may be given only the first lines: the verdict comes first. */
export function describeReview({
  verdict,
  scope,
  findings,
  dismissed,
  coverage,
  notes,
}: ReviewResult): string[] {
  const extent = `${coverage.reviewed} of ${count(coverage.hunks, 'hunk')} checked`;
  return [
    `Verdict: ${verdict} (${count(findings.length, 'finding')}; ${extent}${scope === 'static' ? '; static checks only' : ''})`,
    ...notes.map(printableName),
    ...findings.flatMap(describeFinding),
    ...dismissed.map(({ who, reason, ...finding }) =>
      printableName(`dismissed by ${who} (${reason}): ${describeFinding(finding)[0]}`),
    ),
    ...coverage.skipped.map(({ kind, path, reason }) =>
      printableName(`not checked (${kind}): ${path}: ${reason}`),
    ),
  ];
}

/** The read-only tools that Assay's own models use, for a coding agent outside it. */
export const toolsContract = {
  /** The same for every repository. */
  list: oc.output(type<ToolListing[]>()),
  /**
   * Reads the range anew. Unless the range says otherwise or names a branch, uncommitted work is part of it.
   * The text is masked and bounded.
   */
  call: oc
    .input(inRepo.extend({ range: rangeSchema, name: z.string(), input: z.unknown() }))
    .output(type<ToolOutcome>()),
  /** The range with `uncommitted` filled in as `call` would. */
  range: oc.input(inRepo.extend({ range: rangeSchema })).output(type<Range>()),
  /** Masks secrets in any other text that is sent to an agent. */
  mask: oc.input(z.object({ text: z.string() })).output(type<string>()),
};
