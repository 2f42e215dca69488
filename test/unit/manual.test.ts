import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { expect, test } from 'vitest';
import { createProgram } from '../../src-main/hosts/cli/program.ts';
import { PAGES } from '../support/manual.ts';

test('the manual has at most 20 pages and 24,000 words', () => {
  expect(PAGES.filter((page) => page.startsWith('docs/')).length).toBeLessThanOrEqual(20);
  // As `wc -w` counts them, with the README, CONTRIBUTING and SECURITY included.
  const words = PAGES.flatMap((page) => readFileSync(page, 'utf8').match(/\S+/g));
  expect(words.length).toBeLessThanOrEqual(24_000);
});

function commandsAndFlagsOf(command: Command): string[] {
  const help = command.createHelp();
  const subcommands = help.visibleCommands(command).filter((each) => each.name() !== 'help');
  return [
    ...help.visibleOptions(command).map((option) => option.long ?? option.short),
    ...subcommands.flatMap((each) => [`${command.name()} ${each.name()}`, ...commandsAndFlagsOf(each)]),
  ];
}

test('the command line page names every command and flag, and no flag that is gone', () => {
  const page = readFileSync('docs/cli.md', 'utf8');
  const known = commandsAndFlagsOf(createProgram());
  expect(known.filter((name) => !new RegExp(`${name}(?![\\w-])`).test(page))).toEqual([]);
  expect(page.match(/--[a-z][a-z-]+/g).filter((flag) => !known.includes(flag))).toEqual([]);
});

const anchorsOf = (page: string) =>
  [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

test.each(PAGES)('the links, pictures and npm scripts in %s exist', (page) => {
  const text = readFileSync(page, 'utf8');
  const links = [...text.matchAll(/(?:\]\(|src="|srcset=")(?!\w+:)([^\s)"]+)/g)].map(([, link]) => link);
  const broken = links.filter((link) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
  const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));
  const named = [...text.matchAll(/npm run (?:-s )?(\w[\w:-]*)/g)];
  expect(named.map(([, name]) => name).filter((name) => !(name in scripts))).toEqual([]);
});

test('the README lists every page', () => {
  const readme = readFileSync('README.md', 'utf8');
  expect(PAGES.filter((page) => page !== 'README.md' && !readme.includes(`](${page})`))).toEqual([]);
});
