import { AssayError } from '#contract/errors.ts';
import { openRepo, type Repo } from '../../src-main/engine/git/index.ts';
import { LANGUAGES } from '../../src-main/engine/code/languages/index.ts';

const COMMITS_IN_A_CHANGE = 10;

/** What is measured. The clone is only ever read. */
export interface Subject {
  repo: Repo;
  path: string;
  tip: string;
  /** Where the change under review starts. Null in a clone with one commit. */
  base: string | null;
  /** The commit that is indexed cold, and the one after it, which is the last to have changed any source. */
  indexed: string;
  next: string | null;
  rounds: number;
}

export async function openSubject(
  path: string,
  { rev, since, rounds }: { rev: string; since?: string; rounds: number },
): Promise<Subject> {
  const repo = await openRepo(path);
  const commitOf = (name: string) =>
    repo.git.text(['rev-parse', '--verify', '--end-of-options', `${name}^{commit}`]).catch(() => {
      throw new AssayError('REF_NOT_FOUND', `${path} has no commit named "${name}".`, {
        hint: 'Name another with --rev or --since.',
      });
    });
  const tip = await commitOf(rev);
  const history = ['rev-list', '--first-parent'];
  const [, ...ancestors] = (await repo.git.text([...history, `-${COMMITS_IN_A_CHANGE + 1}`, tip])).split(
    '\n',
  );
  const sources = LANGUAGES.flatMap(({ extensions }) => extensions.map((extension) => `*${extension}`));
  const git = repo.git.with({ GIT_LITERAL_PATHSPECS: '0' });
  const last = await git.text([...history, '-1', tip, '--', ...sources]);
  const before = last && (await commitOf(`${last}^`).catch(() => ''));
  return {
    repo,
    path,
    tip,
    base: since === undefined ? (ancestors.at(-1) ?? null) : await commitOf(since),
    indexed: before || tip,
    next: before ? last : null,
    rounds,
  };
}

export const rangeOf = ({ tip, base }: Subject) =>
  ({ branch: tip, base: { kind: 'since', commit: base } }) as const;
