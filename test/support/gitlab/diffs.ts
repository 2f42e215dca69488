import { createHash } from 'node:crypto';
import type { TestRepo } from '../repo.ts';

export interface DiffRefs {
  base_sha: string;
  start_sha: string;
  head_sha: string;
}

export interface Position extends DiffRefs {
  position_type: string;
  old_path?: string;
  new_path?: string;
  old_line?: number | null;
  new_line?: number | null;
  line_range?: Record<'start' | 'end', { line_code?: string; old_line?: number; new_line?: number }> | null;
}

/** GitLab's view of the changes between commits. */
export class Diffs {
  readonly #repo: TestRepo;
  readonly #outputs = new Map<string, string>();

  constructor(repo: TestRepo) {
    this.#repo = repo;
  }

  /** Only for commands on commit ids, whose output never changes. */
  #git(...args: string[]) {
    const output = this.#outputs.get(args.join(' ')) ?? this.#repo.git(...args);
    this.#outputs.set(args.join(' '), output);
    return output;
  }

  refsOf(start_sha: string, head_sha: string): DiffRefs {
    return { base_sha: this.#git('merge-base', start_sha, head_sha), start_sha, head_sha };
  }

  files({ base_sha, head_sha }: DiffRefs) {
    const patches = this.#git('diff', '-M', base_sha, head_sha).split(/^diff --git /m);
    const names = this.#git('diff', '-M', '--name-status', '-z', base_sha, head_sha);
    return [...names.matchAll(/R\d+\0([^\0]+)\0([^\0]+)\0|(\w)\0([^\0]+)\0/g)].map(
      ([, from, to, status, path], at) => {
        const start = patches[at + 1].indexOf('\n@@');
        return {
          ...{ old_path: from ?? path, new_path: to ?? path },
          ...{ new_file: status === 'A', deleted_file: status === 'D', renamed_file: from !== undefined },
          diff: start < 0 ? '' : `${patches[at + 1].slice(start + 1).replace(/\n$/, '')}\n`,
        };
      },
    );
  }

  /** Every line of the file, by its line code: GitLab unfolds the diff to place a comment on an unchanged one. */
  linesAt({ base_sha, head_sha, old_path, new_path }: Position) {
    const lines = new Map<string, { old_line: number | null; new_line: number | null }>();
    const paths = [old_path, new_path].filter((path) => path !== undefined);
    const patch = this.#git('diff', '-M', '-U1000000', base_sha, head_sha, '--', ...paths);
    const [header, ...rows] = patch.slice(patch.indexOf('\n@@') + 1).split('\n');
    let [base, tip] = /^@@ -(\d+)\S* \+(\d+)/.exec(header)?.slice(1).map(Number) ?? [];
    const hash = createHash('sha1').update(paths.at(-1)).digest('hex');
    for (const [sign] of base === undefined ? [] : rows.filter((row) => /^[ +-]/.test(row)))
      lines.set(`${hash}_${base}_${tip}`, {
        old_line: sign === '+' ? null : base++,
        new_line: sign === '-' ? null : tip++,
      });
    return lines;
  }

  /** Null unless both numbers are those of one line: an unchanged line needs both, and any other only its own. */
  lineCodeOf(position: Position) {
    const { old_line = null, new_line = null } = position;
    const lines = [...this.linesAt(position)];
    return lines.find(([, line]) => line.old_line === old_line && line.new_line === new_line)?.[0] ?? null;
  }

  /** Where a position is in a later version. Once its line has changed, it stays as it was. The range never moves. */
  trace(position: Position, refs: DiffRefs): Position {
    if (position.head_sha === refs.head_sha || !position.new_line) return { ...position, ...refs };
    const { new_path: path, new_line: line } = position;
    const push = { ...position, old_path: path, base_sha: position.head_sha, head_sha: refs.head_sha };
    const moves = [...this.linesAt(push).values()];
    const moved = moves.length === 0 ? line : moves.find(({ old_line }) => old_line === line)?.new_line;
    return moved ? { ...position, ...refs, new_line: moved } : position;
  }
}
