import type { Commit } from '#contract/repo.ts';
import type { Repo } from './repo.ts';

const FIELDS = ['%H', '%an', '%aI', '%s', '%b'];

/** Newest first. `selection` holds commit ids and options for `git log`, never text from a user. */
export async function readLog(
  repo: Repo,
  selection: readonly string[],
  paths: readonly string[] = [],
): Promise<Commit[]> {
  const format = [
    '-z',
    '--no-show-signature',
    '--no-color',
    '--encoding=UTF-8',
    `--format=${FIELDS.join('%x00')}`,
  ];
  const { stdout } = await repo.git.run(['log', ...format, ...selection, '--', ...paths]);
  const fields = stdout.toString().split('\0');
  const commits: Commit[] = [];
  for (let at = 0; at + FIELDS.length < fields.length; at += FIELDS.length) {
    const [id = '', author = '', date = '', subject = '', body = ''] = fields.slice(at, at + FIELDS.length);
    commits.push({ id, author, date, subject, body: body.trimEnd() });
  }
  return commits;
}

export async function readCommit(repo: Repo, id: string): Promise<Commit> {
  const [commit] = await readLog(repo, ['--max-count=1', id]);
  if (!commit) throw new Error(`git log printed nothing for ${id}`);
  return commit;
}
