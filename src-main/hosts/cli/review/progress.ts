import { createLogUpdate } from 'log-update';
import { costLabel } from '#contract/amounts.ts';
import type { GateProgress } from '#contract/gates.ts';
import { printableName } from '#contract/printable.ts';
import type { PullRunEvent } from '#contract/pulls.ts';
import type { PassResult } from '#contract/review-details.ts';
import type { ReviewEstimate } from '#contract/review-run.ts';
import {
  estimateWords,
  gateStatusWords,
  LAYER_NAMES,
  placeOf,
  STAGE_NAMES,
  statusWords,
} from '#contract/review-wording.ts';
import { count } from '#contract/wording.ts';
import { printNote } from '../output.ts';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 100;

function printEstimate(estimate: ReviewEstimate): void {
  const { problem, model, files, passes, reusedPasses, costUsd, maxCostUsd } = estimate;
  if (files === 0) return;
  if (problem)
    return printNote(`${problem.message} ${problem.hint}\nAdd --no-model to ask for the static checks only.`);
  const reused = reusedPasses > 0 ? `, ${reusedPasses} of them answered already` : '';
  printNote(
    printableName(
      `Reviewing ${count(files, 'file')} with ${model}, in ${count(passes, 'pass', 'passes')}${reused}.`,
    ),
  );
  printNote(`Estimate: ${estimateWords(estimate)}.`);
  // These say what limits an agent, and whether it is confined, which must be known before it starts.
  if (estimate.panel.some((name) => name.startsWith('agent/')))
    estimate.notes.map(printableName).forEach((note) => printNote(note));
  if (costUsd !== null && costUsd > maxCostUsd)
    printNote('The cap may stop the review early. --max-cost raises it.');
}

function gateLine(progress: GateProgress): string {
  if (progress.type === 'gate') return `Gate ${progress.result.name}: ${gateStatusWords(progress.result)}`;
  if (progress.type === 'scanner')
    return `Scanner ${progress.result.name}: ${statusWords(progress.result.status)}`;
  return `Running ${progress.name}${progress.side === 'base' ? ' on the base' : ''}: ${progress.command}`;
}

function passLine({ label, status, groups, groupsDone, groupsReused, detail }: PassResult): string {
  if (status === 'failed') return `${label}: failed. ${detail ?? ''}`;
  if (status === 'done') return `${label}: done${groupsReused === groups ? ' (reused)' : ''}`;
  return `${label}: ${groups > 1 ? `${groupsDone} of ${groups} groups read` : 'reading'}`;
}

/**
 * A run's progress on stderr. Milestones are plain lines, for a log and a terminal alike; a terminal also gets
 * what is happening now, redrawn beneath them.
 */
export class Progress {
  readonly #live =
    process.stderr.isTTY && process.env.TERM !== 'dumb'
      ? createLogUpdate(process.stderr, { showCursor: true })
      : undefined;
  readonly #timer = this.#live && setInterval(() => this.#draw(), FRAME_MS).unref();
  readonly #startedAt = Date.now();
  readonly #passes = new Map<string, PassResult>();
  #stage = 'Starting';
  #spent = '';

  show(event: PullRunEvent): void {
    if (event.type === 'planned') {
      this.#live?.clear();
      printEstimate(event.estimate);
    }
    const line = this.#milestoneOf(event);
    if (line === undefined) return;
    this.#live?.clear();
    printNote(printableName(line));
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#live?.clear();
    // In a terminal the result follows on the same screen.
    if (this.#live) printNote('');
  }

  #milestoneOf(event: PullRunEvent): string | undefined {
    switch (event.type) {
      case 'stage':
        this.#stage = STAGE_NAMES[event.stage];
        return this.#live ? undefined : this.#stage;
      case 'layer':
        return event.status === 'read'
          ? undefined
          : `Layer ${LAYER_NAMES[event.layer].toLowerCase()}: ${statusWords(event.status)}`;
      case 'pass': {
        const { pass } = event;
        const before = this.#passes.get(pass.id);
        this.#passes.set(pass.id, pass);
        const isShownLive = pass.status === 'waiting' || (this.#live && pass.status === 'running');
        return isShownLive || (before && passLine(before) === passLine(pass))
          ? undefined
          : `  ${passLine(pass)}`;
      }
      case 'gate':
        return gateLine(event.progress);
      case 'finding':
        return `Found: ${event.finding.severity}  ${placeOf(event.finding)}  ${event.finding.title}`;
      case 'usage':
        this.#spent = `, ${count(event.usage.requests, 'request')}, ${costLabel(event.usage.costUsd)}`;
        return undefined;
      default:
        return undefined;
    }
  }

  #draw(): void {
    const elapsedMs = Date.now() - this.#startedAt;
    const spinner = SPINNER[Math.floor(elapsedMs / FRAME_MS) % SPINNER.length];
    const running = [...this.#passes.values()].filter(({ status }) => status === 'running');
    const lines = [
      ...running.map((pass) => `  ${passLine(pass)}${pass.detail ? `. ${pass.detail}` : ''}`),
      `${spinner} ${this.#stage} (${Math.floor(elapsedMs / 1000)} s${this.#spent}). Ctrl-C cancels.`,
    ];
    this.#live?.(
      lines.map((line) => printableName(line).slice(0, process.stderr.columns || undefined)).join('\n'),
    );
  }
}
