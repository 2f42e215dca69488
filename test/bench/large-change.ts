// The static review of a real change of thousands of files, with nothing cached.
import { count } from '#contract/wording.ts';
import { scratchFolder } from '../support/program.ts';
import { assay } from './measure.ts';
import type { Report } from './report.ts';
import type { Subject } from './subject.ts';

const FILES_FOR_TARGET = 2500;
const MOST_MEGABYTES = 600;

export async function largeChange({ path, base, tip }: Subject): Promise<Report> {
  const flags = ['--no-model', '--no-types', '--format', 'json'];
  const cost = await assay(scratchFolder(), path, 'review', ...flags, '--branch', tip, '--since', base);
  const { length } = JSON.parse(cost.stdout).files;
  const target = { wanted: `≤ ${MOST_MEGABYTES} MB`, isMet: cost.peakBytes <= MOST_MEGABYTES * 2 ** 20 };
  return {
    timings: [
      {
        measure: `Static review of a real change of ${count(length, 'file')}`,
        cost,
        target: length >= FILES_FOR_TARGET ? target : undefined,
      },
    ],
  };
}
