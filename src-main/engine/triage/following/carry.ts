import type { Database } from '../../platform/store/index.ts';
import type { Pin } from '../pins.ts';
import { nameWithTree, storedName } from '../review-key.ts';

/** One state of the files on disk that was read for a review. */
export interface Look {
  branch: string;
  tree: string;
  /** The change held no commit, so what was said of the whole of it was said of the uncommitted work. */
  isWhole: boolean;
  /** Once some of the work has been committed, the paths that have not. */
  remaining?: string[];
}

/** The part of a step's or a draft's state that says which code it is about. */
interface About {
  pin?: Pin;
  tree?: string;
}

const FROM = 'repo = @repo AND branch = @from';
const among = (list: string): string => `IN (SELECT value FROM json_each(@${list}))`;

/** Moves to the branch `to` what was stored about uncommitted work. What is about the commits of `branch` stays. */
export function carryWork(
  db: Database,
  repo: string,
  work: { branch: string; root: string; looks: Look[]; files: [path: string, contentId: string][] },
  to: string,
): void {
  const names = { repo, from: storedName(db, repo, work.branch), to: storedName(db, repo, to) };
  if (names.from === names.to) return;
  const run = (sql: string, values: object): unknown => db.prepare(sql).run({ ...names, ...values });
  const whole = work.looks.filter(({ isWhole, remaining }) => isWhole && !remaining);
  const isOfWork = ({ pin, tree }: About): boolean =>
    pin
      ? work.looks.some(
          (look) => look.tree === pin.uncommittedIn && (look.remaining?.includes(pin.path) ?? true),
        )
      : whole.some((look) => look.tree === tree);
  const select = (sql: string): (string | number)[] =>
    db
      .prepare<[object], { id: string | number; state: string }>(sql)
      .all(names)
      .flatMap(({ id, state }) => (isOfWork(JSON.parse(state) as About) ? id : []));

  // A subject's first step says what it is about. A comment whose id is taken on the other branch stays.
  const subjects = select(`SELECT subject AS id, state, min(id) FROM triage_log
    WHERE ${FROM} AND kind IN ('comment', 'decision') AND state NOT NULL AND subject NOT IN
      (SELECT subject FROM triage_log WHERE repo = @repo AND branch = @to AND kind = 'comment') GROUP BY subject`);
  const rounds = `${FROM} AND kind IN ('batch', 'received', 'finish')`;
  const [first = null] = select(
    `SELECT id, state FROM triage_log WHERE ${rounds} AND state NOT NULL ORDER BY id`,
  );
  const lists = {
    subjects: JSON.stringify(subjects),
    drafts: JSON.stringify(select(`SELECT id, state FROM comment_drafts WHERE ${FROM}`)),
    trees: JSON.stringify(whole.map(({ tree }) => tree)),
    paths: JSON.stringify(work.files.map(([path]) => path)),
  };
  run(
    `UPDATE triage_log SET branch = @to WHERE ${FROM} AND subject ${among('subjects')}
      OR ${rounds} AND coalesce(undoes, id) >= @first AND (state IS NULL OR state ->> 'tree' ${among('trees')})`,
    { ...lists, first },
  );
  run(`UPDATE OR IGNORE comment_drafts SET branch = @to WHERE ${FROM} AND id ${among('drafts')}`, lists);
  // A mark holds only for the lines that were marked, so both branches can have it.
  run(
    `INSERT OR IGNORE INTO viewed_marks SELECT root, @to, file, mark, tree FROM viewed_marks
      WHERE root = @repo AND branch = @from AND file ->> 1 ${among('paths')}`,
    lists,
  );
  if (whole.length === 0) return;
  run(
    `UPDATE OR IGNORE reviewed_tips SET branch = @to
      WHERE root = @repo AND branch = @from AND substr(head, instr(head, '+') + 1) ${among('trees')}`,
    lists,
  );
  run(
    `UPDATE OR IGNORE review_requests SET branch = @to, request = json_set(request, '$.range.branch', @to)
      WHERE ${FROM} AND request ->> 'root' = @root AND request ->> '$.range.uncommitted'`,
    { root: work.root },
  );
  for (const { branch, tree } of whole)
    run('INSERT OR REPLACE INTO review_names VALUES (@repo, @name, @to)', {
      name: nameWithTree(branch, tree),
    });
}
