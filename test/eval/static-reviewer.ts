// What `breaks` and `alarms` share: the static checks of one commit.
import type { Finding } from '#contract/finding.ts';
import { loadChange } from '../../src-main/engine/change/index.ts';
import { runStaticRules } from '../../src-main/engine/code/rules/index.ts';
import type { Repo } from '../../src-main/engine/git/index.ts';
import { Symbols } from '../../src-main/engine/code/symbols/index.ts';
import { scratchFolder } from '../support/program.ts';

/** It starts with no cache, so a change to an extractor always shows. */
export function startReviewer() {
  const engine = new Symbols(scratchFolder());
  async function review(repo: Repo, base: string, head: string) {
    await using change = await loadChange(repo, {
      branch: head,
      baseRef: base,
      base,
      head,
      uncommitted: false,
    });
    const symbols = await engine.of(change);
    const { findings, skipped } = await runStaticRules({ change, symbols, signal: undefined });
    const failed = [...(await symbols.diff()).skipped, ...skipped].filter(({ kind }) => kind === 'failed');
    return { findings, failed };
  }
  return { review, [Symbol.dispose]: () => engine.close() };
}

export function describeFinding(
  { severity, rule, path, line, title, body }: Finding,
  verbose = false,
): string {
  return `${severity} ${rule} ${path}:${line} ${title}${verbose ? `\n      ${body}` : ''}`;
}
