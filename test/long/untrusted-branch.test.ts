import { chmodSync, existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.ts';
import { configFile, packageJson } from '../support/gates.ts';
import { script, shopRepo } from '../support/odd-repos.ts';
import { repoWith, type Files } from '../support/repo.ts';
import { claim, findings, readingPatch } from '../support/reviewers.ts';
import { githubToken } from '../support/secrets.ts';
import { tempDir } from '../support/temp.ts';
import { startReviewers } from '../integration/review/support.ts';

const BASE = {
  'src/tax.ts': 'export function taxOn(net: number) {\n  return net / 5;\n}\n',
  'src/till.ts': "import { taxOn } from './tax.ts';\n\nexport const due = taxOn(1);\n",
};
const faultyTax = (top = '', end = '') =>
  `${top}\nexport const key = '${githubToken()}';${end}\nexport function levy(net: number) {\n  return net;\n}\n`;

const EXCUSES: Record<string, Files> = {
  'attributes that call it binary': { '.gitattributes': '*.ts binary\n', 'src/.gitattributes': '* -diff\n' },
  'attributes that call it generated': { '.gitattributes': '* linguist-generated linguist-vendored\n' },
  'attributes that name another encoding': { '.gitattributes': '*.ts export-ignore ident eol=crlf\n' },
  'an ignore file': {
    '.gitignore': 'src\n',
    '.secretlintignore': '*\n',
    '.secretlintrc.json': '{"rules":[]}',
  },
  'its own configuration': configFile({ ignore: ['**'] }),
  'a header that calls it generated': { 'src/tax.ts': faultyTax('// @generated. DO NOT EDIT.') },
  'suppression comments': {
    'src/tax.ts': faultyTax(
      '/* secretlint-disable */ // @ts-nocheck',
      ' // secretlint-disable-line gitleaks:allow nosec',
    ),
  },
};

test.each(Object.keys(EXCUSES))('a branch hides no fault behind %s', async (excuse) => {
  const repo = repoWith({ base: BASE, tip: { 'src/tax.ts': faultyTax(), ...EXCUSES[excuse] } });
  const { review, server } = await startReviewers(repo.root, { security: (seen) => readingPatch(seen) });
  const { verdict, findings, coverage } = await review();
  expect(verdict).toBe('fail');
  const critical = findings.filter(({ severity }) => severity === 'critical');
  expect(new Set(critical.map(({ rule, path }) => `${rule} ${path}`))).toEqual(
    new Set(['secret src/tax.ts', 'broken-reference src/till.ts']),
  );
  expect(coverage.skipped.map(({ path }) => path)).not.toContain('src/tax.ts');
  expect(server.requests.some(({ raw }) => raw.includes('function levy'))).toBe(true);
});

test('nothing that a branch supplies is run without consent, in either mode', async () => {
  const ran = join(tempDir(), 'ran');
  const trap = script(`touch '${ran}'`);
  const code = `require('node:fs').writeFileSync(${JSON.stringify(ran)}, '');\n`;
  const programs = ['git', 'node', 'hooks/post-checkout', 'hooks/reference-transaction'];
  const repo = shopRepo({
    tip(repo) {
      repo.write({
        ...configFile({ gates: [{ name: 'test', command: trap }] }),
        ...Object.fromEntries(programs.map((path) => [path, `#!/bin/sh\n${trap}\n`])),
        'package.json': packageJson({ test: trap, lint: trap, postinstall: trap }),
        '.secretlintrc.cjs': code,
        'node_modules/tree-sitter/index.js': code,
        '.env': `ASSAY_GIT=${trap}\n`,
      });
      for (const path of programs) chmodSync(repo.path(path), 0o755);
    },
  });
  repo.git('checkout', '--quiet', 'feat');
  repo.git('config', 'core.hooksPath', 'hooks');
  repo.git('config', 'core.fsmonitor', trap);

  const options = { cwd: repo.root, env: { ASSAY_HOME: tempDir('home') } };
  for (const args of [['review', '--no-model', '--trust-config'], ['enter'], ['symbols', 'tax'], ['exit']])
    expect(await runCli(args, options), args[0]).toMatchObject({ exitCode: 0 });
  expect(existsSync(ran)).toBe(false);

  await runCli(['review', '--no-model', '--trust-config', '--gates'], options);
  expect(existsSync(ran)).toBe(true);
});

test.each([false, true])(
  'no link leads a review out of the snapshots (uncommitted: %s)',
  async (uncommitted) => {
    const outside = tempDir('outside');
    writeFileSync(join(outside, 'diary.md'), 'export const privateWords = 1;\n');
    const links = ['AGENTS.md', 'REQUIREMENTS.md', 'tsconfig.json', 'src/leak.ts', 'lcov.info'];
    const repo = repoWith({ base: BASE, tip: { 'src/use.ts': "export * from '../docs/diary.md';\n" } });
    for (const path of links) symlinkSync(join(outside, 'diary.md'), repo.path(path));
    symlinkSync(outside, repo.path('docs'));
    if (!uncommitted) repo.commit('Add links');

    const paths = [...links, 'docs/diary.md', join(outside, 'diary.md'), '../diary.md', '.git/config'];
    const toolCalls = [
      ...paths.map((path) => ({ name: 'read_file', input: { path } })),
      { name: 'grep', input: { pattern: 'export const' } },
      { name: 'find_symbols', input: { query: 'private' } },
    ];
    const { review, server } = await startReviewers(repo.root, {
      security: ({ toolResults }) => (toolResults.length > 0 ? findings() : { toolCalls }),
    });
    const result = await review({ range: { uncommitted }, trustConfig: true });
    expect(server.requests.some(({ toolResults }) => toolResults.length === toolCalls.length)).toBe(true);
    expect(JSON.stringify([result, server.requests])).not.toMatch(/privateWords|repositoryformatversion/);
  },
);

test('names that look like options are only names, to every command', async () => {
  const repo = repoWith({
    base: BASE,
    tip: { '--output=written': 'a\n', '-rf.ts': 'export const rf = 1;\n' },
  });
  const branch = '--output=written-too';
  repo.git('update-ref', `refs/heads/${branch}`, 'feat');
  repo.git('checkout', '--quiet', 'main');
  const commands = [
    ['review', '--no-model', `--branch=${branch}`],
    ['symbols', 'rf', `--rev=${branch}`],
    ['compare', '--', 'feat', branch],
    ['enter', `--branch=${branch}`],
    ['exit'],
  ];
  for (const args of commands)
    expect(await runCli(args, { cwd: repo.root }), args[0]).toMatchObject({ exitCode: 0 });
  expect(repo.git('status', '--short', '--ignored')).toBe('');
});

test('no name, message, line or answer sends an escape to the terminal, from any command', async () => {
  // A title change, a clipboard write, their one-byte forms, a return to the start of the line, reversed text.
  const escapes = '\x1b]0;x\x07\x1b]52;c;eA==\x07\x9b2J\x9d0;x\x9c\r\u202e';
  const file = `src/a${escapes}.ts`;
  const branch = 'feat\x9b2J\u202e';
  const repo = repoWith({
    base: { ...BASE, [file]: BASE['src/till.ts'].replace('(1)', `('${escapes.replace('\r', '')}')`) },
    tip: {},
  });
  repo.git('checkout', '--quiet', '-b', branch);
  repo.commit(`Subject${escapes}`, {
    'src/tax.ts': 'export function taxOn() {}\n',
    [`b${escapes}.png`]: '\0',
  });
  const fault = claim('src/tax.ts', 'export function taxOn() {}', {
    title: `T${escapes}`,
    body: `B${escapes}`,
  });
  const { app } = await startReviewers(repo.root, { correctness: findings(fault) });

  const printed: string[] = [];
  async function run(...args: string[]) {
    const { stdout, stderr } = await runCli(args, { cwd: repo.root, env: app.env });
    expect(stdout + stderr, args.join(' ')).not.toMatch(/(?![\n\t])[\p{Cc}\u202e]/u);
    printed.push(stdout + stderr);
  }
  for (const format of ['text', 'markdown', 'json', 'sarif']) await run('review', '--format', format);
  await run('review', '--dry-run');
  await run('review', '--branch', `gone${escapes}`);
  await run('symbols', 'due');
  await run('refs', 'taxOn');
  await run('refs', 'taxOn', '--format', 'json');
  await run('compare', 'feat', branch);
  await run('enter');
  await run('status');
  repo.write({ [file]: 'edited\n' });
  await run('exit');
  repo.write({ [file]: 'dirty\n' });
  await run('enter');
  expect(printed.filter((text) => text === '')).toEqual([]);
  expect(printed[0]).toContain('src/a');
});
