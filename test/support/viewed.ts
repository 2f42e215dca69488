import type { OpenChange } from '#contract/change.ts';
import type { MarkTarget, PartChoice } from '#contract/viewed.ts';
import { startApp } from './app.ts';
import type { Files, TestRepo } from './repo.ts';

/** Sixty numbered lines, with some of them replaced. */
export function text(name: string, edits: Record<number, string> = {}) {
  return Array.from({ length: 60 }, (_, at) => `${edits[at + 1] ?? `${name} ${at + 1}`}\n`).join('');
}

export function moveTrunk(repo: TestRepo, files: Files) {
  repo.git('checkout', '--quiet', 'main');
  repo.commit('Move the trunk', files);
  repo.git('checkout', '--quiet', 'feat');
}

export function amend(repo: TestRepo, files: Files) {
  repo.write(files).git('add', '--all');
  repo.git('commit', '--quiet', '--amend', '--no-edit');
}

export function startReviewer(env?: NodeJS.ProcessEnv) {
  const started = startApp(env);
  const { client } = started;
  return {
    ...started,
    mark: ({ id }: OpenChange, targets: (MarkTarget | string)[], viewed = true) =>
      client.progress.mark({
        changeId: id,
        targets: targets.map((target) => (typeof target === 'string' ? { path: target } : target)),
        viewed,
      }),
    /** By path: `x` or `-` for each hunk, then the state of the file. */
    async marksIn({ id }: OpenChange) {
      const { files } = await client.progress.get({ changeId: id });
      return Object.fromEntries(
        files.map(({ path, hunks, viewed, changedSince }) => {
          const state = viewed ? 'viewed' : changedSince ? 'changed' : 'unviewed';
          return [path, `${hunks.map((hunk) => (hunk.viewed ? 'x' : '-')).join('')} ${state}`.trim()];
        }),
      );
    },
    openPart: ({ id }: OpenChange, choice: PartChoice) => client.progress.openPart({ changeId: id, choice }),
    /** By path: the lines that a change removes and adds. */
    async linesIn({ id, files }: OpenChange) {
      const lines: Record<string, string[]> = {};
      for (const { path } of files) {
        const diff = await client.change.diff({ changeId: id, path });
        const [base = [], tip = []] = [diff.base, diff.tip].map((side) =>
          side?.kind === 'text' ? side.text.split('\n') : [],
        );
        lines[path] = diff.hunks
          .flatMap(({ edits }) => edits)
          .flatMap(({ baseStart, baseCount, tipStart, tipCount }) => [
            ...base.slice(baseStart - 1, baseStart - 1 + baseCount).map((line) => `-${line}`),
            ...tip.slice(tipStart - 1, tipStart - 1 + tipCount).map((line) => `+${line}`),
          ]);
      }
      return lines;
    },
  };
}
