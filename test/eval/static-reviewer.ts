// What `breaks` and `alarms` share: the static checks of one commit.
import type { Finding } from '#contract/finding.ts';
import { loadChange } from '../../src-main/engine/change/index.ts';
import type { Repo } from '../../src-main/engine/git/index.ts';
import { Symbols } from '../../src-main/engine/code/symbols/index.ts';
import { runStaticStep } from '../../src-main/engine/review/prepare/static-results.ts';
import { withTypes } from '../../src-main/engine/review/prepare/type-results.ts';
import { scratchFolder } from '../support/program.ts';

/** It starts with no cache, so a change to an extractor always shows. */
export function startReviewer({ types }: { types: boolean }) {
  const engine = new Symbols(scratchFolder());
  const services = { symbols: engine, models: { withheldPaths: () => () => null } };
  async function review(repo: Repo, base: string, head: string) {
    await using change = await loadChange(repo, {
      branch: head,
      baseRef: base,
      base,
      head,
      uncommitted: false,
    });
    const ignored = new Map<string, string>();
    const quick = await runStaticStep(change, ignored, engine);
    const { findings, unparsed } = types ? await withTypes(quick, ignored, services) : quick;
    return { findings, failed: unparsed.filter(({ kind }) => kind === 'failed') };
  }
  return { review, [Symbol.dispose]: () => engine.close() };
}

export function describeFinding(
  { severity, rule, path, line, title, body }: Finding,
  verbose = false,
): string {
  return `${severity} ${rule} ${path}:${line} ${title}${verbose ? `\n      ${body}` : ''}`;
}
