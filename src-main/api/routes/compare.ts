import { compareSymbols, readComparedDiff, resolvePair } from '../../engine/overview/compare/index.ts';
import { branchesAt } from '../parts/comparisons.ts';
import { repoAt } from '../parts/repos.ts';
import { symbolsOf } from '../parts/symbols.ts';
import { procedure } from '../procedure.ts';

const { compare } = procedure;

export default {
  branches: compare.branches.handler(async ({ context: { app }, input: { repo, a, b }, signal }) => {
    const pair = await resolvePair(await repoAt(app, repo), a, b);
    return (await branchesAt(app, { repo, pair }, signal)).comparison;
  }),
  symbols: compare.symbols.handler(async ({ context: { app }, input, signal }) =>
    compareSymbols(await branchesAt(app, input, signal), symbolsOf(app), signal),
  ),
  diff: compare.diff.handler(async ({ context: { app }, input, signal }) =>
    readComparedDiff(await branchesAt(app, input, signal), input.path, input.of),
  ),
};
