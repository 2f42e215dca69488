// Indexes a commit and resolves every use in it, which Assay itself never needs to do, and prints counts as JSON.
// Usage: node resolve-all.ts REPO COMMIT HOME
import { createHash } from 'node:crypto';
import { Snapshot } from '../../src-main/engine/change/index.ts';
import { openRepo } from '../../src-main/engine/git/index.ts';
import { Codebase, namesUsedIn, usesIn } from '../../src-main/engine/code/symbols/codebase.ts';
import { Layout } from '../../src-main/engine/code/symbols/layout.ts';
import { keyOf } from '../../src-main/engine/code/symbols/located.ts';
import { SymbolStore } from '../../src-main/engine/code/symbols/parsing/symbol-store.ts';
import { symbolsOf } from '../../src-main/engine/code/symbols/resolving/meanings.ts';
import { Resolver } from '../../src-main/engine/code/symbols/resolving/resolver.ts';

const [path, commit, home] = process.argv.slice(2);
const repo = await openRepo(path);
const snapshot = await Snapshot.ofCommit(repo, commit);
const store = new SymbolStore(home);
const codebase = new Codebase(snapshot, await Layout.read(snapshot), store);
const resolver = new Resolver(codebase);

const files = await codebase.files(codebase.layout.sources);
const counts = { files: files.length, symbols: 0, uses: 0, edges: 0 };
/** Stays the same for as long as every use means the same, which shows that a tuning changed nothing. */
const digest = createHash('sha256');
for (const file of files) {
  counts.symbols += file.definitions.length;
  let edges = file.path;
  for (const use of namesUsedIn(file).flatMap((name) => usesIn(file, name))) {
    const targets = symbolsOf(await resolver.meaningOf(file, use));
    counts.uses += 1;
    if (targets.length === 0) continue;
    counts.edges += 1;
    edges += `\n${use.line}:${use.column} ${targets.map(keyOf)}`;
  }
  digest.update(edges);
}
store.close();
repo.blobs.close();
console.log(JSON.stringify({ ...counts, digest: digest.digest('hex').slice(0, 12) }));
