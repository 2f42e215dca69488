// Scores the static rules on real commits, as they are and with one updated user put back as it was.
import { join } from 'node:path';
import { z } from 'zod';
import { AssayError, problemOf } from '#contract/errors.ts';
import type { Finding } from '#contract/finding.ts';
import { shortId } from '#contract/wording.ts';
import { openRepo, type Repo } from '../../src-main/engine/git/index.ts';
import { markdownTable } from '../support/figures.ts';
import { scratchFolder } from '../support/program.ts';
import { commitSchema, openClone, readData, repoNameSchema } from './input.ts';
import { describeFinding, startReviewer } from './static-reviewer.ts';

const caseSchema = z.object({
  repo: repoNameSchema,
  commit: commitSchema,
  symbol: z.string(),
  leftBehind: z.string(),
  lines: z.array(z.int()),
});
type Case = z.infer<typeof caseSchema>;

interface Options {
  cases: string;
  only: string;
  allRules?: boolean;
  verbose?: boolean;
}

const isQuestion = ({ severity }: Finding) => severity === 'question';

/** The commit with one file put back, made with plumbing so that nothing is checked out. */
async function leaveBehind(repo: Repo, commit: string, parent: string, path: string): Promise<string> {
  const git = repo.git.with({ GIT_INDEX_FILE: join(repo.gitDir, 'scratch-index') });
  await git.run(['read-tree', commit]);
  await git.run(['update-index', '--index-info'], {
    input: `${await git.text(['ls-tree', parent, '--', path])}\n`,
  });
  const identity = ['-c', 'user.name=Eval', '-c', 'user.email=eval@example.invalid'];
  const tree = await git.text(['write-tree']);
  return git.text([...identity, 'commit-tree', '--no-gpg-sign', tree, '-p', parent, '-m', 'Broken']);
}

async function scoreRepo(clones: string, name: string, cases: Case[], { verbose, allRules }: Options) {
  const clone = await openClone(
    clones,
    name,
    cases.map(({ commit }) => commit),
  );
  const copy = scratchFolder();
  await clone.git.run(['clone', '--quiet', '--bare', '--shared', clone.gitDir, copy]);
  const repo = await openRepo(copy);
  using reviewer = startReviewer({ types: Boolean(allRules) });
  const breaksIn = async (base: string, head: string) =>
    (await reviewer.review(repo, base, head)).findings.filter(({ rule, severity }) =>
      allRules ? severity !== 'suggestion' : rule === 'broken-reference',
    );

  const hits: Finding[] = [];
  const onClean = new Map<string, Finding[]>();
  for (const { commit, symbol, leftBehind, lines } of cases) {
    const parent = await repo.git.text(['rev-parse', `${commit}^`]);
    const clean = await breaksIn(parent, commit);
    const broken = await breaksIn(parent, await leaveBehind(repo, commit, parent, leftBehind));
    const hit = broken.find(({ path, line }) => path === leftBehind && lines.includes(line));
    if (hit) hits.push(hit);
    onClean.set(commit, clean);

    console.error(`${hit?.severity ?? 'MISSED'} ${name} ${shortId(commit)} ${symbol} ${leftBehind}`);
    for (const finding of clean)
      console.error(`  on the commit as it is: ${describeFinding(finding, verbose)}`);
    const nearMisses = hit ? [] : broken.filter(({ path }) => path === leftBehind);
    for (const finding of verbose ? broken : nearMisses) console.error(`  ${describeFinding(finding, true)}`);
  }
  for (const { blobs } of [clone, repo]) blobs.close();
  const alarms = [...onClean.values()].filter((findings) => !findings.every(isQuestion));
  return {
    Repository: name,
    'Breaks found': `${hits.length} of ${cases.length}`,
    'Of those, as a question': String(hits.filter(isQuestion).length),
    'Unbroken commits with a warning or worse': `${alarms.length} of ${onClean.size}`,
    'Questions on them': String([...onClean.values()].flat().filter(isQuestion).length),
  };
}

export async function scoreBreaks(clones: string, options: Options): Promise<void> {
  const cases = readData(options.cases, {
    schema: z.array(caseSchema),
    name: 'a list of cases',
    hint: 'Each line must be JSON, with repo, commit, symbol, leftBehind and lines.',
    parse: (text) => text.split('\n').flatMap((line) => (line.trim() ? [JSON.parse(line)] : [])),
  }).filter(({ repo, symbol }) => `${repo} ${symbol}`.includes(options.only));
  if (cases.length === 0) {
    throw new AssayError('USAGE', 'There is no case to run.', { hint: 'Check --only and --cases.' });
  }

  const rows = [];
  const unscored = [];
  for (const [name, some] of Map.groupBy(cases, ({ repo }) => repo)) {
    try {
      rows.push(await scoreRepo(clones, name, some, options));
    } catch (error) {
      const { message, hint } = problemOf(error);
      unscored.push(`Not scored: ${name}. ${message} ${hint}`);
      process.exitCode = 3;
    }
  }
  console.log([...(rows.length > 0 ? [markdownTable(rows)] : []), ...unscored].join('\n\n'));
}
