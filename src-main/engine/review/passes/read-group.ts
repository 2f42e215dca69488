import { listSome } from '#contract/wording.ts';
import type { ReviewConfig } from '../../config/index.ts';
import type { ModelSession, Question } from '../runs/model-session.ts';
import { hunksSeen } from './ledger.ts';
import type { Group } from '../prepare/manifest.ts';
import type { ReadFile } from '../prepare/material.ts';
import { pathIn } from '../prepare/reviewer-tools.ts';
import { paragraphs } from '../prompts.ts';
import type { Lookup, AnswerCache } from '../runs/answer-cache.ts';
import {
  checklistsAnswer,
  findingsAnswer,
  requirementsAnswer,
  salvageClaims,
  type Claim,
  type CriterionAnswer,
  type RequirementsAnswer,
} from './answers.ts';
import { sectionsOf, type Answer, type PlannedPass } from './plan.ts';
import { batchesOf } from './resend.ts';

export interface Job {
  planned: PlannedPass;
  group: Group;
  /** What the static checks and earlier layers found. */
  earlier: string;
}

type Output = Partial<{ findings: Claim[]; criteria: CriterionAnswer[] } & RequirementsAnswer>;

interface Outcome {
  answer: Answer;
  lookups: Lookup[];
  failure: string | null;
}

export interface Readers {
  config: ReviewConfig;
  session: ModelSession;
  answerCache: AnswerCache;
}

export function questionOf(
  config: ReviewConfig,
  { planned, group, earlier }: Job,
  code = group.manifest,
): Question<Output> {
  const { pass, model } = planned;
  const output =
    { requirements: requirementsAnswer, checklists: checklistsAnswer }[pass.id] ?? findingsAnswer;
  const sections = sectionsOf(config, pass, code, paragraphs(earlier, pass.task(group)));
  return { model, sections, output, files: group.files, passId: pass.id };
}

/** A project's own criteria must all be answered. The built-in ones are advice, and are shown as not assessed. */
function unanswered(
  { checklists }: ReviewConfig,
  { planned, group }: Job,
  { criteria }: Answer,
): string | null {
  const missing = checklists
    .filter(({ path, files }) => path !== null && group.files.some((file) => files.includes(file.path)))
    .flatMap((checklist) => checklist.criteria.map(({ id }) => id))
    .filter((id) => !criteria.some((criterion) => criterion.id === id));
  return planned.pass.id === 'checklists' && missing.length > 0
    ? `The answer left out ${listSome(missing)}.`
    : null;
}

async function read(
  { config, session }: Readers,
  job: Job,
  onActivity: (label: string) => void,
): Promise<Outcome> {
  const { planned, group } = job;
  const reply = await session.ask({ ...questionOf(config, job), onActivity });
  const {
    findings = salvageClaims(reply.output ? '' : reply.text),
    criteria = [],
    requirements = [],
  } = reply.output ?? {};
  const answer: Answer = { claims: findings, criteria, requirements, shown: [] };
  const { lookups } = reply;
  let failure = reply.failure ?? unanswered(config, job, answer);
  if (failure !== null || planned.pass.reads === 'uncounted') return { answer, lookups, failure };

  const seen = new Map(group.files.map((file) => [file, new Set(hunksSeen(file, group.shown, reply.shown))]));
  const unread = (planned.pass.reads === 'all' ? group.files : []).flatMap((file) =>
    [...file.hunks.keys()].filter((index) => !seen.get(file)?.has(index)).map((index) => ({ file, index })),
  );
  const lost = new Set<(typeof unread)[number]>();
  for (const batch of batchesOf(unread, planned.maxCharacters)) {
    onActivity('Reading the hunks that it left unread');
    const again = await session.ask({ ...questionOf(config, job, batch.text), onActivity });
    answer.claims.push(...(again.output?.findings ?? salvageClaims(again.text)));
    lookups.push(...again.lookups);
    if (again.failure !== null) batch.hunks.forEach((hunk) => lost.add(hunk));
    failure ??= again.failure;
  }
  for (const hunk of unread) if (!lost.has(hunk)) seen.get(hunk.file)?.add(hunk.index);
  answer.shown = [...seen].map(([{ path }, hunks]) => [path, [...hunks]]);
  return { answer, lookups, failure };
}

/** Stores an answer file by file, so that a later commit makes only the files that it affects be read again. */
function remember(answerCache: AnswerCache, { planned, group }: Job, { answer, lookups }: Outcome): void {
  const paths = new Set(group.files.map(({ path }) => path));
  const isStray = (path: string | undefined): boolean => !paths.has(path ?? '');
  const placeOfFailure = ({ status, evidence }: CriterionAnswer): string | null =>
    status === 'fail' ? (evidence[0]?.path ?? '') : null;
  const places = [
    ...answer.claims.map(({ path }) => path),
    ...answer.criteria.flatMap((one) => placeOfFailure(one) ?? []),
  ];
  // A fault may have its cause in a file that uses the one where it shows; one that shows elsewhere, in any file.
  const causesFor = (file: ReadFile): ReadFile[] =>
    group.files.filter(
      ({ uses }) => places.some(isStray) || (places.includes(file.path) && uses.includes(file)),
    );
  // What one of the group's files needs of another is in its key.
  const outside = lookups.filter(
    ({ name, input }) => !name.startsWith('read_') || (pathIn(input) && isStray(pathIn(input))),
  );
  const files = planned.pass.id === 'requirements' ? group.files.slice(0, 1) : group.files;
  for (const file of files) {
    const concerns = (path: string | null): boolean => path === null || path === file.path || isStray(path);
    const own: Answer = {
      claims: answer.claims.filter(({ path }) => concerns(path)),
      criteria: answer.criteria.map((one) =>
        concerns(placeOfFailure(one))
          ? one
          : { id: one.id, status: 'not-applicable', explanation: '', evidence: [] },
      ),
      requirements: answer.requirements,
      shown: answer.shown.filter(([path]) => path === file.path),
    };
    answerCache.keep(planned.keyOf(file), own, outside, causesFor(file));
  }
}

/** One pass over one group. After a failure the answer holds what could be saved, and is not stored. */
export async function readGroup(
  readers: Readers,
  job: Job,
  onActivity: (label: string) => void,
): Promise<Outcome> {
  const outcome = await read(readers, job, onActivity);
  if (outcome.failure === null) remember(readers.answerCache, job, outcome);
  return outcome;
}
