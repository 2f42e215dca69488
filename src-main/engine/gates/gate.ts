import { NOT_RUN, type GateResult, type SuppliedGate } from '#contract/gates.ts';
import { listSome } from '#contract/wording.ts';
import { ranNoTest } from './no-tests.ts';
import type { Gate } from './plan.ts';
import { describeEnding, NOTHING_RAN } from './process/run.ts';
import { canHideFailure } from './process/shell.ts';
import type { CheckOutcome, Workspace, Workspaces } from './workspace.ts';

export function notRun({
  name,
  source,
  command,
}: Pick<GateResult, 'name' | 'source' | 'command'>): GateResult {
  return { name, status: 'not-run', source, command, failure: null, summary: NOT_RUN, ...NOTHING_RAN };
}

export function suppliedResult({ name, status }: SuppliedGate, command: string | null): GateResult {
  return { ...notRun({ name, source: 'supplied', command }), status, summary: `Reported as ${status}.` };
}

async function tryOnBase(gate: Gate, base: Workspace): Promise<[GateResult['failure'], string]> {
  if (!gate.onBase || base.context.change.range.base === null) return ['new', 'The base has no such gate.'];
  const onBase = { ...gate, command: gate.onBase.command, probe: gate.onBase.probe };
  const setupFailure = await base.prepare(onBase);
  if (setupFailure) return ['unknown', `The base could not be tried. ${setupFailure.summary}`];
  const { outcome } = await base.run('gate', onBase);
  if (outcome.durationMs === null) return ['new', 'The base has no such folder.'];
  return outcome.exitCode === 0
    ? ['new', 'It passes on the base.']
    : ['pre-existing', `On the base it ${describeEnding(outcome)}.`];
}

/** An exit code of 0 is a pass only if it is about the tip's code, and something was checked. */
function judgeSuccess(
  gate: Gate,
  { outcome, rewritten }: CheckOutcome,
): Pick<GateResult, 'status' | 'summary'> {
  if (rewritten.length > 0) {
    const summary = `It passed after rewriting ${listSome(rewritten)}. Commit its changes, or run it without its fixing option.`;
    return { status: 'inconclusive', summary };
  }
  if (canHideFailure(gate.command)) {
    const summary =
      'The shell here reports only the last command of a pipeline. Remove the pipe, or call a script.';
    return { status: 'inconclusive', summary };
  }
  return ranNoTest(gate, outcome.output)
    ? { status: 'not-run', summary: 'It exited with code 0, but ran no test.' }
    : { status: 'passed', summary: 'Passed.' };
}

export async function runGate(gate: Gate, { base, tip }: Workspaces): Promise<GateResult> {
  const setupFailure = await tip.prepare(gate);
  if (setupFailure) return { ...notRun(gate), ...setupFailure, status: 'setup-failed' };
  const { outcome, rewritten } = await tip.run('gate', gate);
  const ran = { ...notRun(gate), ...outcome };
  if (outcome.exitCode === 0) return { ...ran, ...judgeSuccess(gate, { outcome, rewritten }) };
  const [failure, onBase] = await tryOnBase(gate, base);
  return { ...ran, status: 'failed', failure, summary: `It ${describeEnding(outcome)}. ${onBase}` };
}
