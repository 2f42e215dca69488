import { SvelteMap } from 'svelte/reactivity';
import type { Finding, Layer } from '#contract/finding.ts';
import type { GateProgress, GateResult, ScannerResult } from '#contract/gates.ts';
import type { PassResult } from '#contract/review-details.ts';
import type { ReviewEstimate, ReviewEvent, RunStage } from '#contract/review-run.ts';
import { STAGE_NAMES } from '#contract/review-wording.ts';
import type { ReviewUsage } from '#contract/review.ts';
import { toastProblem } from '../../ui/index.ts';

/** A run that this window started, as far as its events have come. */
export class LiveRun {
  id = $state<string>();
  cancelling = $state(false);
  estimate = $state.raw<ReviewEstimate>();
  usage = $state.raw<ReviewUsage>();
  findings = $state.raw<readonly Finding[]>([]);
  gates = $state.raw<readonly GateResult[]>([]);
  scanners = $state.raw<readonly ScannerResult[]>([]);
  /** The command that is running now. */
  command = $state.raw<Extract<GateProgress, { type: 'started' }>>();
  readonly passes = new SvelteMap<string, PassResult>();
  readonly layers = new SvelteMap<Layer, 'running' | 'read' | 'not-assessed'>();
  #stage = $state<RunStage>();

  get step(): string {
    if (this.cancelling) return 'Cancelling';
    if (this.#stage !== 'reading') return this.#stage ? STAGE_NAMES[this.#stage] : 'Starting';
    const ended = [...this.passes.values()].filter(({ status }) => status === 'done' || status === 'failed');
    return `${STAGE_NAMES.reading}: ${ended.length} of ${this.passes.size} passes`;
  }

  take(event: ReviewEvent): void {
    if (event.type === 'started') this.id = event.runId;
    else if (event.type === 'stage') [this.#stage, this.command] = [event.stage, undefined];
    else if (event.type === 'layer') this.layers.set(event.layer, event.status);
    else if (event.type === 'pass') this.passes.set(event.pass.id, event.pass);
    else if (event.type === 'usage') this.usage = event.usage;
    else if (event.type === 'gate') this.#takeGate(event.progress);
    else if (event.type === 'finding') this.#takeFinding(event.finding);
    else if (event.type === 'unnotified') toastProblem(event.problem);
    else if (event.type === 'planned') {
      this.estimate = event.estimate;
      for (const pass of event.passes) this.passes.set(pass.id, pass);
    }
  }

  /** Static findings were on screen before the run began. */
  #takeFinding(finding: Finding): void {
    const isNew = finding.source !== 'static' && !this.findings.some(({ id }) => id === finding.id);
    if (isNew) this.findings = [...this.findings, finding];
  }

  #takeGate(progress: GateProgress): void {
    this.command = progress.type === 'started' ? progress : undefined;
    const isOther = ({ name }: { name: string }): boolean =>
      progress.type === 'started' || name !== progress.result.name;
    if (progress.type === 'gate') this.gates = [...this.gates.filter(isOther), progress.result];
    if (progress.type === 'scanner') this.scanners = [...this.scanners.filter(isOther), progress.result];
  }
}
