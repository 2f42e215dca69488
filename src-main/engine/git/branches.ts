import type { Branch } from '#contract/repo.ts';
import type { Repo } from './repo.ts';

const FIELDS = [
  'refname',
  'symref',
  'HEAD',
  'objectname',
  'authorname',
  'authordate:iso-strict',
  'subject',
  'upstream:lstrip=2',
  'upstream:track,nobracket',
];

function parseBranch(line: string): Branch[] {
  const fields = line.split('\0');
  const [ref = '', symref, head, id = '', author = '', date = '', subject = '', upstream, track = ''] =
    fields;
  if (ref === '' || symref) return [];
  const distance = (word: string): number => Number(new RegExp(`${word} (\\d+)`).exec(track)?.[1] ?? 0);
  return [
    {
      name: ref.replace(/^refs\/(heads|remotes)\//, ''),
      remote: ref.startsWith('refs/remotes/'),
      current: head === '*',
      commit: { id, author, date, subject },
      upstream:
        upstream && track !== 'gone'
          ? { name: upstream, ahead: distance('ahead'), behind: distance('behind') }
          : null,
    },
  ];
}

/** Local and remote, most recently committed first. */
export async function listBranches(repo: Repo): Promise<Branch[]> {
  const format = `--format=${FIELDS.map((field) => `%(${field})`).join('%00')}`;
  const { stdout } = await repo.git.run([
    'for-each-ref',
    '--sort=-committerdate',
    format,
    'refs/heads',
    'refs/remotes',
  ]);
  return stdout.toString().split('\n').flatMap(parseBranch);
}
