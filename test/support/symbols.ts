import { afterAll } from 'vitest';
import { qualifiedName, shownSymbol } from '#contract/symbols.ts';
import { runStaticRules } from '../../src-main/engine/code/rules/index.ts';
import { Symbols } from '../../src-main/engine/code/symbols/index.ts';
import { changeOf } from './app.ts';
import { repoWith, type Files } from './repo.ts';
import { tempDir } from './temp.ts';

// One engine for a test file, so that its parser process starts once.
let engine: Symbols | undefined;
afterAll(() => engine?.close());

/** A real change from `base` to `tip`, with short forms of what the engine says about it. */
export async function analyse(base: Files, tip: Files = {}) {
  const change = await changeOf(repoWith({ base, tip }));
  const symbols = await (engine ??= new Symbols(tempDir('home'))).of(change);
  const findings = async (rule: string) =>
    (await runStaticRules({ change, symbols, signal: undefined })).findings.filter(
      (one) => one.rule === rule,
    );
  const flatten = (entries) => entries.flatMap((entry) => [entry, ...flatten(entry.children)]);
  return {
    symbols,
    findings,
    /** `critical a.ts:3` */
    broken: async () =>
      (await findings('broken-reference')).map(({ severity, path, line }) => `${severity} ${path}:${line}`),
    /** `method Store.save` */
    outline: async (path: string) =>
      flatten((await symbols.tip.outline(path)).symbols).map((one) => `${one.kind} ${qualifiedName(one)}`),
    /** `a.ts:3`, with a `?` after a use that only the name links. */
    uses: async (name: string) =>
      (await symbols.tip.referencesByName(name)).results.map(
        ({ path, line, resolution }) => `${path}:${line}${resolution === 'resolved' ? '' : '?'}`,
      ),
    /** `renamed Store.save` */
    changes: async () =>
      (await symbols.diff()).files
        .flatMap((file) => file.changes)
        .map((one) => `${one.kind} ${qualifiedName(shownSymbol(one).symbol)}`),
  };
}
