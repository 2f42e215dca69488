// The index and the static review, against a bare single-thread tree-sitter parse of the same files.
import { setImmediate as nextTurn } from 'node:timers/promises';
import Parser from 'tree-sitter';
import { count, shortId } from '#contract/wording.ts';
import { Snapshot } from '../../src-main/engine/change/index.ts';
import { languageOf } from '../../src-main/engine/code/languages/index.ts';
import { findSkipReason } from '../../src-main/engine/code/symbols/parsing/skip-reason.ts';
import { scratchFolder } from '../support/program.ts';
import { assay, inRounds, sum, type Cost } from './measure.ts';
import type { Report, Timing } from './report.ts';
import type { Subject } from './subject.ts';

/** Below this, process start outweighs the work, and the targets say nothing. */
const LINES_FOR_TARGETS = 400_000;

interface Source {
  parser: Parser;
  text: string;
}

async function readSources({ repo, indexed }: Subject): Promise<Source[]> {
  const snapshot = await Snapshot.ofCommit(repo, indexed);
  const parsers = new Map();
  const sources: Source[] = [];
  for (const entry of (await snapshot.list()).values()) {
    const language = entry.kind === 'file' && languageOf(entry.path);
    const content = language && (await snapshot.read(entry.path));
    if (!content || findSkipReason(content)) continue;
    const { grammar, prepare = (text) => text } = await language.loadExtractor();
    if (!parsers.has(language)) parsers.set(language, new Parser().setLanguage(grammar));
    sources.push({ parser: parsers.get(language), text: prepare(content.toString()) });
  }
  return sources;
}

/** Only the parse calls are timed: not reading files, nor freeing trees. */
async function bareParse(sources: Source[]): Promise<Cost> {
  const cost = { wallMs: 0, cpuMs: 0, peakBytes: NaN };
  for (const { parser, text } of sources) {
    const [startWall, startCpu] = [performance.now(), process.threadCpuUsage()];
    parser.parse(text);
    const { user, system } = process.threadCpuUsage(startCpu);
    cost.wallMs += performance.now() - startWall;
    cost.cpuMs += (user + system) / 1000;
    await nextTurn();
  }
  return cost;
}

/** No command only indexes, so this also ranks every symbol against a query. */
export const indexWithAssay = (home: string, path: string, rev: string) =>
  assay(home, path, 'symbols', 'a', '--limit', '1', '--rev', rev);

export async function indexing(subject: Subject): Promise<Report> {
  const { path, tip, base, indexed, next, rounds } = subject;
  const sources = await readSources(subject);
  if (sources.length === 0)
    return { notes: ['Nothing was indexed: no file is in a language that Assay parses.'] };

  const review = (home: string, branch = tip) =>
    assay(home, path, 'review', '--no-model', '--no-types', '--branch', branch, '--since', base);
  const costs = await inRounds(rounds, async () => {
    const [indexHome, reviewHome] = [scratchFolder(), scratchFolder()];
    return {
      bare: await bareParse(sources),
      cold: await indexWithAssay(indexHome, path, indexed),
      warm: await indexWithAssay(indexHome, path, indexed),
      ...(next && { next: await indexWithAssay(indexHome, path, next) }),
      ...(base && {
        coldReview: await review(reviewHome),
        warmReview: await review(reviewHome),
        otherReview: await review(reviewHome, `${tip}^`),
      }),
    };
  });

  const lines = sum(sources.map(({ text }) => text.split('\n').length - 1));
  const target = (wall: number) => (lines >= LINES_FOR_TARGETS ? { wall } : undefined);
  const bare = { name: 'Bare parse', cost: costs.bare };
  const timings: Timing[] = [
    { measure: 'Bare parse', cost: costs.bare },
    { measure: 'Cold index', cost: costs.cold, against: bare, target: target(1.2) },
    { measure: 'Warm index', cost: costs.warm, against: bare },
    {
      measure: 'Index after one commit',
      cost: costs.next,
      against: { name: 'Cold index', cost: costs.cold },
      target: target(0.2),
    },
    { measure: 'Static review, cold', cost: costs.coldReview, against: bare, target: target(0.5) },
    { measure: 'Static review, warm', cost: costs.warmReview, against: bare, target: target(0.15) },
    { measure: 'Static review, one commit apart', cost: costs.otherReview, against: bare },
  ];
  return {
    timings: timings.filter(({ cost }) => cost),
    notes: [`Indexed: ${count(sources.length, 'file')} and ${count(lines, 'line')}, at ${shortId(indexed)}.`],
  };
}
