import { duration, markdownTable, megabytes } from '../support/figures.ts';
import type { Cost } from './measure.ts';

export interface Timing {
  measure: string;
  cost: Cost;
  against?: { name: string; cost: Cost };
  /** The highest ratios that meet the target, or a condition and whether it held. */
  target?: { wall: number; memory?: number } | { wanted: string; isMet: boolean };
}

/** What one part of the benchmark found. Timings share one table, and so do tables with the same first column. */
export interface Report {
  timings?: Timing[];
  table?: Record<string, string>[];
  notes?: string[];
}

const times = (ratio: number): string => (Number.isFinite(ratio) ? `${ratio.toFixed(2)}×` : '');

function describeTarget({ target }: Timing, wall: number, memory: number): string {
  if (!target) return '';
  if ('wanted' in target) return `${target.wanted}: ${target.isMet ? 'met' : 'missed'}`;
  const judge = (ratio: number, most: number) =>
    `≤ ${most}×: ${Number.isNaN(ratio) ? 'not measured' : ratio <= most ? 'met' : 'missed'}`;
  return judge(wall, target.wall) + (target.memory ? `; memory ${judge(memory, target.memory)}` : '');
}

function rowOf(timing: Timing): Record<string, string> {
  const { measure, cost, against, target } = timing;
  const ratio = (part: keyof Cost) => cost[part] / (against?.cost[part] ?? NaN);
  const memory = target && 'memory' in target && times(ratio('peakBytes'));
  return {
    Measure: measure,
    Time: duration(cost.wallMs),
    Against: against?.name ?? '',
    Wall: times(ratio('wallMs')),
    CPU: times(ratio('cpuMs')),
    'Peak memory': megabytes(cost.peakBytes) + (memory ? ` (${memory})` : ''),
    Target: describeTarget(timing, ratio('wallMs'), ratio('peakBytes')),
  };
}

export function renderReports(reports: Report[]): string {
  const timings = reports.flatMap((report) => report.timings ?? []).map(rowOf);
  const rows = reports.flatMap(({ table }) => table ?? []);
  const tables = Map.groupBy([...timings, ...rows], (row) => Object.keys(row)[0]).values();
  return [...reports.flatMap(({ notes }) => notes ?? []), ...tables.map(markdownTable)].join('\n\n');
}
