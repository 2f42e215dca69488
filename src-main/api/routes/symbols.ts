import type { SnapshotRef } from '#contract/change.ts';
import { maskSecretsIn } from '../../engine/platform/secrets/index.ts';
import type { ChangeSymbols, SnapshotSymbols } from '../../engine/code/symbols/index.ts';
import { openChangesOf } from '../parts/open-changes.ts';
import { snapshotAt } from '../parts/snapshots.ts';
import { symbolsOf } from '../parts/symbols.ts';
import { procedure, type Context } from '../procedure.ts';

interface Call<Input> {
  context: Context;
  input: Input;
  signal?: AbortSignal;
}

async function inSnapshot({
  context: { app },
  input,
  signal,
}: Call<{ at: SnapshotRef }>): Promise<SnapshotSymbols> {
  return symbolsOf(app).at(await snapshotAt(app, input.at), signal);
}

function inChange({ context: { app }, input, signal }: Call<{ changeId: string }>): Promise<ChangeSymbols> {
  return symbolsOf(app).of(openChangesOf(app).get(input.changeId).change, signal);
}

const { symbols } = procedure;

// What `assay symbols` and `assay refs` print may end up in a log, so its lines of code are masked.
export default {
  index: symbols.index.handler(async (call) => (await inSnapshot(call)).index()),
  search: symbols.search.handler(async (call) =>
    maskSecretsIn(await (await inSnapshot(call)).search(call.input.query, call.input.limit)),
  ),
  outline: symbols.outline.handler(async (call) => (await inSnapshot(call)).outline(call.input.path)),
  definition: symbols.definition.handler(async (call) => (await inSnapshot(call)).definition(call.input)),
  lostDefinition: symbols.lostDefinition.handler(async (call) =>
    (await inChange(call)).lostDefinition(call.input),
  ),
  hover: symbols.hover.handler(async (call) => (await inSnapshot(call)).hover(call.input)),
  references: symbols.references.handler(async (call) => (await inSnapshot(call)).references(call.input)),
  referencesByName: symbols.referencesByName.handler(async (call) =>
    maskSecretsIn(await (await inSnapshot(call)).referencesByName(call.input.name)),
  ),
  changes: symbols.changes.handler(async (call) => (await inChange(call)).diff()),
  impact: symbols.impact.handler(async (call) => (await inChange(call)).impact(call.input.id)),
  blastRadius: symbols.blastRadius.handler(async (call) => (await inChange(call)).blastRadius()),
};
