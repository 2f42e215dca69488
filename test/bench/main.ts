// `npm run bench`. docs/benchmarks.md says how each figure is taken.
import '../support/isolate.ts';
import { availableParallelism, cpus, loadavg, type } from 'node:os';
import { basename, resolve } from 'node:path';
import { Command } from 'commander';
import { count, shortId } from '#contract/wording.ts';
import { runProgram, someOf, wholeNumber } from '../support/program.ts';
import { chat } from './chat.ts';
import { commitSearch } from './commit-search.ts';
import { firstDiff } from './first-diff.ts';
import { indexing } from './indexing.ts';
import { appMemory, mcpMemory } from './long-lived.ts';
import { largeChange } from './large-change.ts';
import { peer, requireOffline } from './peer.ts';
import { prompts } from './prompts.ts';
import { renderReports, type Report } from './report.ts';
import { scaling } from './scaling.ts';
import { startUp } from './start-up.ts';
import { openSubject } from './subject.ts';
import { types } from './types.ts';
import { inbox } from './window/inbox.ts';
import { streaming } from './window/streaming.ts';
import { switching } from './window/switching.ts';
import { watching } from './window/watching.ts';

const PARTS = {
  start: startUp,
  index: indexing,
  peer,
  diff: firstDiff,
  memory: appMemory,
  mcp: mcpMemory,
  types,
  scaling,
  large: largeChange,
  search: commitSearch,
  prompts,
  chat,
  switching,
  streaming,
  inbox,
  watching,
};
const NEED_A_CHANGE = ['diff', 'memory', 'mcp', 'types', 'large', 'prompts', 'chat'];
const BY_DEFAULT = Object.keys(PARTS).filter((name) => name !== 'peer' && name !== 'large');

async function bench(path: string, options): Promise<void> {
  const wanted = [...(options.only ?? BY_DEFAULT), ...(options.peer ? ['peer'] : [])];
  if (wanted.includes('peer')) await requireOffline();
  const subject = await openSubject(resolve(path), options);
  const { tip, base, rounds } = subject;
  const heading =
    `${basename(subject.path)} ${base ? `${shortId(base)}..` : 'at '}${shortId(tip)}. ` +
    `${count(availableParallelism(), 'core')} of ${cpus()[0]?.model.trim()}, ${type()}, Node ${process.versions.node}; ` +
    `load ${loadavg()[0].toFixed(1)} at the start; medians of ${count(rounds, 'round')}.`;

  const reports: Report[] = [];
  for (const [name, part] of Object.entries(PARTS).filter(([name]) => wanted.includes(name))) {
    console.error(`Measuring: ${name}…`);
    if (!base && NEED_A_CHANGE.includes(name)) {
      reports.push({ notes: [`Not measured: ${name}, since the clone has no earlier commit.`] });
      continue;
    }
    // One failure must not cost the minutes that the other parts took.
    const report = await part(subject).catch((error) => {
      process.exitCode = 2;
      return { notes: [`Not measured: ${name}. ${error.message} ${error.hint ?? ''}`.trim()] };
    });
    reports.push(report);
  }
  subject.repo.blobs.close();
  console.log(`${heading}\n\n${renderReports(reports)}`);
}

await runProgram(
  new Command('npm run bench --')
    .description('Measures Assay on a clone, which is only read, and prints Markdown tables.')
    .argument('<repo>', 'the path of any clone')
    .option('--rev <rev>', 'the tip', 'HEAD')
    .option('--since <commit>', 'the base of the change (default: 10 commits before the tip)')
    .option('--peer', 'also install CodeGraph in a temporary folder, and run it on a copy with no network')
    .option('--only <parts>', `some of ${Object.keys(PARTS).join(',')}`, someOf(Object.keys(PARTS)))
    .option('--rounds <n>', 'how often the timed parts repeat', wholeNumber(1), 3)
    .action(bench),
);
