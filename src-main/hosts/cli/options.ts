import { Option, type Command } from 'commander';
import type { BaseChoice, Range } from '#contract/range.ts';

export interface RangeOptions {
  branch?: string;
  base?: string;
  from?: string;
  since?: string;
  parent?: boolean;
  uncommitted?: boolean;
}

export function addRangeOptions(command: Command): Command {
  return command
    .option('--branch <ref>', 'the branch or revision to review (default: the current branch)')
    .addOption(new Option('--base <ref>', 'start at the merge base with this ref (default: the trunk)'))
    .addOption(new Option('--from <commit>', 'the first commit to review').conflicts(['base', 'since']))
    .addOption(new Option('--since <commit>', 'the exact base commit').conflicts('base'))
    .addOption(
      new Option('--parent', 'start at the branch that this one is stacked on').conflicts([
        'base',
        'from',
        'since',
      ]),
    );
}

function baseOf({ base, from, since, parent }: RangeOptions): BaseChoice | undefined {
  if (parent) return { kind: 'parent' };
  if (from !== undefined) return { kind: 'from', commit: from };
  if (since !== undefined) return { kind: 'since', commit: since };
  return base === undefined ? undefined : { kind: 'divergence', ref: base };
}

export function rangeOf(options: RangeOptions): Range {
  return { branch: options.branch, base: baseOf(options), uncommitted: options.uncommitted };
}

export function formatOption(formats: readonly string[] = ['text', 'json']): Option {
  return new Option('--format <format>', 'how to print the result').choices(formats).default('text');
}
