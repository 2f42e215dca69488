import pMap from 'p-map';
import { LAYERS, type Finding, type Layer } from '#contract/finding.ts';
import type { PassResult } from '#contract/review-details.ts';
import type { ReviewEvent } from '#contract/review-run.ts';
import { placeOf } from '#contract/review-wording.ts';
import { CONCURRENT_TURNS } from '../runs/model-session.ts';
import type { Ledger } from './ledger.ts';
import type { Group } from '../prepare/manifest.ts';
import type { Material } from '../prepare/material.ts';
import { listed, paragraphs } from '../prompts.ts';
import type { Pass } from './passes.ts';
import type { Answer, PlannedPass } from './plan.ts';
import { readGroup, type Readers } from './read-group.ts';

/** The five reviewers read together, so security runs beside quality. */
const WAVES: Layer[][] = [['requirements'], ['architecture'], ['quality', 'security'], ['testing']];

export interface PassOutcome {
  pass: Pass;
  model: string;
  result: PassResult;
  answers: Answer[];
}

export function pendingOutcome({ pass, model, groups, reused, groupsReused }: PlannedPass): PassOutcome {
  const { id, label, layer } = pass;
  const progress = { groups: groups.length + groupsReused, groupsDone: groupsReused, groupsReused };
  return {
    pass,
    model: model.info.name,
    result: { id, label, layer, status: 'waiting', ...progress, detail: null },
    answers: [...reused],
  };
}

/** What the static checks, the scanners and the passes in `done` found in a group's files. */
export function earlierResults(
  { statics }: Material,
  done: readonly PassOutcome[],
  { files }: Group,
): string {
  const answers = done.flatMap((reading) => reading.answers);
  const inGroup = (found: readonly Pick<Finding, 'path' | 'line' | 'title'>[]): string[] => [
    ...new Set(
      found
        .filter(({ path }) => files.some((file) => file.path === path))
        .map((finding) => `${placeOf(finding)} ${finding.title}`),
    ),
  ];
  const unmet = answers.flatMap(({ requirements }) => requirements).filter(({ status }) => status !== 'met');
  return paragraphs(
    listed('Already reported, so do not repeat:', inGroup(statics.findings), 25),
    // A claim may yet be dropped, and a later reviewer's answer may outlive it, so it must silence nobody.
    listed(
      'Claimed earlier, and not yet verified. Report any that is real and within your task:',
      inGroup(answers.flatMap(({ claims }) => claims)),
      25,
    ),
    listed(
      'Requirements found not to be met:',
      unmet.map(({ text, status }) => `${text} (${status})`),
      15,
    ),
  );
}

/** Runs every planned pass, layer after layer. A failure is in its pass's result. */
export async function runPasses(
  readers: Readers & { material: Material; ledger: Ledger; emit(event: ReviewEvent): void },
  plan: readonly PlannedPass[],
): Promise<PassOutcome[]> {
  const { material, ledger, emit } = readers;
  const all = plan.map((planned) => ({
    planned,
    reading: pendingOutcome(planned),
    failures: [] as string[],
  }));
  const update = (reading: PassOutcome, change: Partial<PassResult>): void =>
    emit({ type: 'pass', pass: (reading.result = { ...reading.result, ...change }) });
  const hasPass = (layer: Layer): boolean => plan.some(({ pass }) => pass.layer === layer);
  for (const layer of LAYERS) if (!hasPass(layer)) emit({ type: 'layer', layer, status: 'not-assessed' });

  const done: PassOutcome[] = [];
  for (const layers of WAVES.map((wave) => wave.filter(hasPass))) {
    const wave = all.filter(({ planned }) => layers.includes(planned.pass.layer));
    for (const layer of layers) emit({ type: 'layer', layer, status: 'running' });
    for (const { planned, reading } of wave)
      if (planned.groups.length === 0) update(reading, { status: 'done' });
    const jobs = wave
      .flatMap((entry) => entry.planned.groups.map((group) => ({ ...entry, group })))
      .sort((a, b) => a.group.number - b.group.number);
    await pMap(
      jobs,
      async ({ planned, reading, failures, group }) => {
        update(reading, { status: 'running' });
        const job = { planned, group, earlier: earlierResults(material, done, group) };
        const { answer, failure } = await readGroup(readers, job, (detail) => update(reading, { detail }));
        reading.answers.push(answer);
        if (failure !== null) failures.push(failure);
        if (failure !== null && planned.pass.reads === 'all')
          group.files.forEach(({ path }) => ledger.explain(path, failure));
        const groupsDone = reading.result.groupsDone + 1;
        const ending = failures.length > 0 ? 'failed' : 'done';
        update(reading, {
          groupsDone,
          status: groupsDone < reading.result.groups ? 'running' : ending,
          detail: failures[0] ?? null,
        });
      },
      { concurrency: CONCURRENT_TURNS },
    );
    for (const layer of layers) emit({ type: 'layer', layer, status: 'read' });
    done.push(...wave.map(({ reading }) => reading));
  }
  for (const { pass, answers } of done) {
    for (const [path, hunks] of answers.flatMap(({ shown }) => shown)) ledger.record(pass.id, path, hunks);
  }
  return all.map(({ reading }) => reading);
}
