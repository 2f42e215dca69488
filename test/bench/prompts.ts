// Bills reviews under the stand-in's prefix cache: the five reviewers under each prompt, and the whole review at each effort.
// With a manifest, reviewers that must see the diff read all of it, and the others their hinted ranges.
import { REVIEWERS } from '#contract/review-details.ts';
import { finishReview } from '#contract/review-run.ts';
import type { Settings } from '#contract/settings.ts';
import { percent, whole } from '../support/figures.ts';
import { scratchFolder } from '../support/program.ts';
import { findings, playing, readingPatch, roleOf } from '../support/reviewers.ts';
import { startAnthropic, type SeenRequest } from '../support/vendors/index.ts';
import { PrefixCache } from '../support/vendors/prefix-cache.ts';
import { billedAsInput, tokensIn } from '../support/vendors/script.ts';
import { startEngine } from './engine.ts';
import { run, sum } from './measure.ts';
import type { Report } from './report.ts';
import { rangeOf, type Subject } from './subject.ts';

const isEmbedded = ({ text }: SeenRequest) => text.includes('Every hunk is shown.');

function readingHints(request: SeenRequest) {
  const toolCalls = [...request.text.matchAll(/^- (\S+):(\d+)-(\d+) \(/gm)].map(([, path, first, last]) => ({
    name: 'read_file',
    input: { path, start_line: Number(first), end_line: Number(last) },
  }));
  return isEmbedded(request) || request.toolResults.length > 0 || toolCalls.length === 0
    ? findings()
    : { toolCalls };
}

const readingAll = (request: SeenRequest) => (isEmbedded(request) ? findings() : readingPatch(request));

/** Billed afresh, so that a prefix which other requests wrote is not free to these. */
function billed(requests: SeenRequest[]) {
  const cache = new PrefixCache();
  return requests.map((seen) => cache.bill(seen.body));
}

async function runReview(
  subject: Subject,
  home: string,
  settings: Pick<Settings, 'reviewPrompt' | 'reviewEffort'>,
) {
  await using server = await startAnthropic();
  server.respond(
    playing({
      ...Object.fromEntries(REVIEWERS.map((reviewer) => [reviewer, readingHints])),
      ...Object.fromEntries(
        ['correctness', 'security', 'secondLook', 'quick'].map((role) => [role, readingAll]),
      ),
    }),
  );
  await using engine = startEngine({ ...server.env, ASSAY_HOME: home });
  await engine.client.settings.update(settings);
  const request = {
    repo: subject.path,
    range: rangeOf(subject),
    useModel: true,
    types: false,
    fresh: true,
    maxCostUsd: 1000,
  };
  const { ledger, incomplete } = await finishReview(await engine.client.review.run(request));
  const isWhole = incomplete.length === 0 && ledger.every(({ status }) => status !== 'unread');
  return { requests: [...server.requests], isWhole };
}

export async function prompts(subject: Subject): Promise<Report> {
  const { stdout: diff } = await run([
    'git',
    '-C',
    subject.path,
    'diff',
    '--no-ext-diff',
    subject.base,
    subject.tip,
  ]);
  const home = scratchFolder();
  const rows = [
    { reviewPrompt: 'auto', reviewEffort: 'standard' },
    { reviewPrompt: 'auto', reviewEffort: 'quick' },
    { reviewPrompt: 'auto', reviewEffort: 'thorough' },
    { reviewPrompt: 'manifest', reviewEffort: 'standard' },
  ] as const;
  const billOf = (requests: SeenRequest[]) => sum(billed(requests).map(billedAsInput));
  const table = [];
  let standardBill: number | undefined;
  for (const row of rows) {
    const { requests, isWhole } = await runReview(subject, home, row);
    if (requests.length === 0)
      return { notes: ['No prompt was billed: the change holds nothing for a model to read.'] };
    const ofFive = requests.filter((seen) => (REVIEWERS as readonly string[]).includes(roleOf(seen)));
    const firsts = ofFive.filter(({ toolResults }) => toolResults.length === 0);
    const bill = billOf(requests);
    standardBill ??= bill;
    table.push({
      [`Review of a diff of ${whole(diff.length)} characters`]: `${row.reviewEffort}, ${row.reviewPrompt}${isWhole ? '' : ' (not read in full)'}`,
      Requests: whole(requests.length),
      'Input billed, in tokens': whole(bill),
      'To standard': percent(bill, standardBill),
      'Five reviewers, to five diffs': ofFive.length > 0 ? percent(billOf(ofFive), 5 * tokensIn(diff)) : '',
      'Their largest first request, to the diff':
        firsts.length > 0 ? percent(Math.max(...firsts.map(({ raw }) => raw.length)), diff.length) : '',
    });
  }
  return { table };
}
