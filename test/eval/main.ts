// `npm run eval`. docs/review-quality.md has the method.
import { join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { runProgram, someOf, wholeNumber } from '../support/program.ts';
import { listAlarms } from './alarms.ts';
import { scoreBreaks } from './breaks.ts';
import { evaluate } from './labelled.ts';

const CLONES = 'a folder of clones as OWNER/NAME, or a path such as "clones/{owner}-{name}"';

function dollars(text: string): number {
  if (/^\d+(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be an amount in USD, such as 2.50.');
}

const program = new Command('npm run eval --')
  .description('Measures the quality of reviews. Clones are only read.')
  .exitOverride();

program
  .command('labelled', { isDefault: true })
  .description('score whole reviews against labels in AACR-Bench’s format (the default command)')
  .argument('<dataset>', 'the path of a positive_samples.json')
  .argument('<clones>', CLONES)
  .option('--model <provider/id>', 'the reviewing model (default: the one that Assay would use)')
  .option('--no-model', 'run the static checks alone')
  .option('--judge <provider/id>', 'the model that matches findings to labels (default: the reviewing one)')
  .option('--no-judge', 'match by place alone')
  .option(
    '--prompt <kinds>',
    'auto, manifest, embedded, or several with commas',
    someOf(['auto', 'manifest', 'embedded']),
    ['auto'],
  )
  .option('--only <text>', 'the changes with this in their OWNER/NAME#NUMBER')
  .option('--limit <n>', 'the first n of them', wholeNumber(1))
  .option('--max-cost <usd>', 'the cap on each review (default: the setting reviewMaxCostUsd)', dollars)
  .option('--record <folder>', 'keep the models’ answers here, and reuse those that are here already')
  .addOption(new Option('--replay <folder>', 'take every answer from here; needs no key').conflicts('record'))
  .addOption(new Option('--format <format>', 'of the result').choices(['text', 'json']).default('text'))
  .action(evaluate);

program
  .command('breaks')
  .description('score broken-reference on real commits, each with one updated file put back')
  .argument('<clones>', CLONES)
  .option('--cases <file>', 'one case on each line', join(import.meta.dirname, 'breaks.jsonl'))
  .option('--only <text>', 'the cases with this in their repository or symbol', '')
  .option('--all-rules', 'count the findings of every static rule, type errors included')
  .option('--verbose', 'print every finding in full')
  .action(scoreBreaks);

program
  .command('alarms')
  .description('list the static findings on a clone’s last commits')
  .argument('<repo>', 'the path of any clone')
  .option('--commits <n>', 'how many', wholeNumber(1), 200)
  .option('--rev <rev>', 'the last of them', 'HEAD')
  .option('--rule <names...>', 'list only these rules; all are counted')
  .option('--no-types', 'skip the type checkers')
  .option('--verbose', 'print every finding in full')
  .action(listAlarms);

await runProgram(program);
