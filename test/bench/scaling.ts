// A made-up change of 3,000 files against one of 300, each in a repository of its own.
import { execFileSync } from 'node:child_process';
import { whole } from '../support/figures.ts';
import { scratchFolder } from '../support/program.ts';
import { assay } from './measure.ts';
import type { Report } from './report.ts';

const [USUAL, LARGE] = [300, 3000];
const FILES_IN_A_FOLDER = 25;
const METHODS = 6;

type Side = 'base' | 'tip';

/** Every module changes a body. Of each twenty, one also gains a parameter, one moves, and one renames a method. */
const gainsParameter = (at: number, side: Side) => side === 'tip' && at % 20 === 3;
const moves = (at: number, side: Side) => side === 'tip' && at % 20 === 8;
const methodName = (at: number, method: number, side: Side) =>
  side === 'tip' && at % 20 === 14 && method === 0 ? 'begin' : `step${method}`;
const folderOf = (at: number) => `area${Math.floor(at / FILES_IN_A_FOLDER)}`;
const nameOf = (at: number, side: Side) => `${moves(at, side) ? 'moved' : 'unit'}${at}`;

/** Each module uses the first of its language, as every file uses a logger, and the one before it. */
function typescript(at: number, side: Side): string {
  const used = [...new Set([0, at - 2])].filter((other) => other >= 0 && other < at);
  const methods = Array.from({ length: METHODS }, (_, method) => [
    `  ${methodName(at, method, side)}(items: number[]): number {`,
    `    let total = ${at + method};`,
    '    for (const item of items) {',
    `      if (item > ${method === 2 && side === 'tip' ? 10 : 0}) total += price${used.at(method % 2 ? -1 : 0) ?? at}(item);`,
    '    }',
    '    return total;',
    '  }',
    '',
  ]);
  return [
    ...used.map((other) => `import { price${other} } from '../${folderOf(other)}/${nameOf(other, side)}';`),
    `export function price${at}(amount: number${gainsParameter(at + 1, side) ? ', rate: number' : ''}): number {`,
    `  return amount * ${at + 1};`,
    '}',
    `export class Ledger${at} {`,
    ...methods.flat(),
    '}',
    '',
  ].join('\n');
}

function python(at: number, side: Side): string {
  const used = [...new Set([1, at - 2])].filter((other) => other >= 1 && other < at);
  const methods = Array.from({ length: METHODS }, (_, method) => [
    `    def ${methodName(at + 1, method, side)}(self, items):`,
    `        total = ${at + method}`,
    '        for item in items:',
    `            if item > ${method === 2 && side === 'tip' ? 10 : 0}:`,
    `                total += price${used.at(method % 2 ? -1 : 0) ?? at}(item)`,
    '        return total',
    '',
  ]);
  return [
    ...used.map((other) => `from ${folderOf(other)}.${nameOf(other, side)} import price${other}`),
    `def price${at}(amount${gainsParameter(at, side) ? ', rate' : ''}):`,
    `    return amount * ${at + 1}`,
    `class Ledger${at}:`,
    ...methods.flat(),
  ].join('\n');
}

function repoChanging(files: number): string {
  const commit = (side: Side) => [
    `commit refs/heads/main\ncommitter Bench <bench@example.invalid> 0 +0000\ndata 0\ndeleteall\n`,
    ...Array.from({ length: files }, (_, at) => {
      const [text, extension] = at % 2 ? [python(at, side), 'py'] : [typescript(at, side), 'ts'];
      return `M 644 inline ${folderOf(at)}/${nameOf(at, side)}.${extension}\ndata ${text.length}\n${text}\n`;
    }),
  ];
  const cwd = scratchFolder();
  execFileSync('git', ['init', '--quiet', '--bare', '--initial-branch=main'], { cwd });
  execFileSync('git', ['fast-import', '--quiet'], {
    cwd,
    input: [...commit('base'), ...commit('tip')].join(''),
  });
  return cwd;
}

async function reviewOf(files: number) {
  const repo = repoChanging(files);
  const review = (flag: string) =>
    assay(scratchFolder(), repo, 'review', flag, '--no-types', '--since', 'main^', '--format', 'json');
  const costs = { 'Static review': await review('--no-model'), 'Dry run': await review('--dry-run') };
  // A review that skipped the work would scale beautifully.
  const result = JSON.parse(costs['Static review'].stdout);
  const broken = result.findings.filter(({ rule }) => rule === 'broken-reference');
  const breaks = new Set(broken.map(({ path }) => path)).size;
  if (result.files.length !== files || breaks !== files / 10)
    throw new Error(
      `The review of ${files} files saw ${result.files.length} of them, and breaks in ${breaks}`,
    );
  return costs;
}

export async function scaling(): Promise<Report> {
  const [usual, large] = [await reviewOf(USUAL), await reviewOf(LARGE)];
  return {
    timings: Object.entries(large).map(([name, cost]) => ({
      measure: `${name} of ${whole(LARGE)} files`,
      cost,
      against: { name: `${USUAL} files`, cost: usual[name] },
      target: { wall: 12, memory: 3 },
    })),
  };
}
