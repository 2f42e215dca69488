import type { BlastRadius, Impact, SymbolUser } from '#contract/symbols.ts';
import type { Located } from '../../languages/index.ts';
import { describe, isInTest, keyOf, locate } from '../located.ts';
import { findEdges, ReferenceWriter, type Edge } from '../resolving/references.ts';
import type { Comparison } from './comparison.ts';
import { describeChange, type ChangedPair } from './structure.ts';

const MAX_DEPTH = 4;
const MAX_USERS = 300;

/** Drops the import of a symbol from files that also use it. */
function withoutImports(edges: Edge[]): Edge[] {
  const using = new Set(edges.filter(({ use }) => use.kind !== 'import').map(({ file }) => file));
  return edges.filter(({ file, use }) => use.kind !== 'import' || !using.has(file));
}

export async function findImpact(comparison: Comparison, pair: ChangedPair): Promise<Impact> {
  const side = pair.tip ? 'tip' : 'base';
  const resolver = comparison[side];
  const writer = new ReferenceWriter(resolver.codebase);
  const origin = pair[side] as Located;
  const users = new Map<string, SymbolUser>();
  let frontier = [origin];
  let truncated = false;

  for (let depth = 1; frontier.length > 0 && !truncated; depth++) {
    const edges = withoutImports(await findEdges(resolver, frontier));
    frontier = [];
    for (const edge of edges) {
      const { file, use } = edge;
      const holder = locate(file, use.container);
      const id = holder ? keyOf(holder) : `top:${file.path}`;
      if (users.has(id) || id === keyOf(origin)) continue;
      if ((truncated = users.size === MAX_USERS || depth > MAX_DEPTH)) break;
      const via = users.get(keyOf(edge.target));
      const isTest = isInTest({ file, container: use.container });
      users.set(id, {
        id,
        via: via?.id ?? null,
        depth,
        symbol: holder ? describe(holder) : null,
        use: await writer.write(edge),
        resolution: via?.resolution === 'name-only' ? 'name-only' : edge.resolution,
        inDiff: comparison.touches(file.path),
        isTest,
      });
      // Following name-only links twice in a row would reach most of the repository.
      if (holder && !isTest && (edge.resolution === 'resolved' || depth === 1)) frontier.push(holder);
    }
  }
  const tests = new Set(
    users
      .values()
      .filter(({ isTest }) => isTest)
      .map(({ use }) => use.path),
  );
  return {
    change: describeChange(pair),
    side,
    users: [...users.values()],
    tests: [...tests].sort(),
    truncated,
  };
}

/** The direct uses of each changed symbol: on the base for a removed one, otherwise on the tip. */
export async function findDirectUses(comparison: Comparison): Promise<Map<ChangedPair, Edge[]>> {
  const { changed } = comparison.structure;
  const uses = new Map<ChangedPair, Edge[]>();
  for (const side of ['base', 'tip'] as const) {
    const pairs = changed.filter(({ tip }) => (tip ? 'tip' : 'base') === side);
    const edges = await findEdges(
      comparison[side],
      pairs.map((pair) => pair[side] as Located),
      // Blast radius leaves these out, and there is one for each use of a name and each symbol that bears it.
      ({ path, language }) => !language.modules || !comparison.touches(path),
    );
    const byTarget = Map.groupBy(edges, ({ target }) => keyOf(target));
    for (const pair of pairs)
      uses.set(pair, withoutImports(byTarget.get(keyOf(pair[side] as Located)) ?? []));
  }
  return uses;
}

export function blastRadii(comparison: Comparison, uses: Map<ChangedPair, Edge[]>): BlastRadius[] {
  const byFile = Map.groupBy(uses, ([{ base, tip }]) => (tip ?? base)?.file);
  const radii = comparison.structure.files.map(({ diff, base, tip }) => {
    const edges = [base, tip]
      .flatMap((file) => (file && byFile.get(file)) ?? [])
      .flatMap(([, found]) => found)
      // Where types are followed, a common method name would otherwise outweigh every real caller.
      .filter(({ file, resolution }) => resolution === 'resolved' || !file.language.modules);
    const others = [...new Set(edges.map(({ file }) => file.path))].filter(
      (path) => path !== diff.path && path !== diff.oldPath,
    );
    const filesOutsideDiff = others.filter((path) => !comparison.touches(path)).length;
    return { path: diff.path, uses: edges.length, files: others.length, filesOutsideDiff };
  });
  return radii.sort(
    (a, b) => b.filesOutsideDiff - a.filesOutsideDiff || b.files - a.files || b.uses - a.uses,
  );
}
