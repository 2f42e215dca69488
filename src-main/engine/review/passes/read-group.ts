import type { z } from 'zod';
import { listSome } from '#contract/wording.ts';
import type { ReviewConfig } from '../../config/index.ts';
import { fenced } from '../../models/tools/index.ts';
import type { ModelSession, Question, Reply } from '../runs/model-session.ts';
import { hunksSeen } from './ledger.ts';
import type { Group } from '../prepare/manifest.ts';
import type { Material } from '../prepare/material.ts';
import { pathIn } from '../prepare/reviewer-tools.ts';
import { paragraphs, promptText } from '../prompts.ts';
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
import { matchCorrections } from './corrections.ts';
import { splitByQuote } from './locate.ts';
import type { Pass } from './passes.ts';
import { sectionsOf, type Answer, type PlannedPass } from './plan.ts';
import { batchesOf } from './resend.ts';
import type { ReadFile } from '../prepare/read-file.ts';

export interface Job {
  planned: PlannedPass;
  group: Group;
  /** What the static checks and earlier layers found. */
  earlier: string;
  /** In place of a turn of its own, this pass's part of one that several passes share. */
  sharedReply?: () => Promise<Reply<Output>>;
}

export type Output = Partial<{ findings: Claim[]; criteria: CriterionAnswer[] } & RequirementsAnswer>;

interface Outcome {
  answer: Answer;
  lookups: Lookup[];
  failure: string | null;
}

export interface PassContext {
  material: Material;
  config: ReviewConfig;
  session: ModelSession;
  answerCache: AnswerCache;
}

/** These passes answer in a form of their own. All others give findings. */
const OWN_FORMS: Record<string, z.ZodType<Output> | undefined> = {
  requirements: requirementsAnswer,
  checklists: checklistsAnswer,
};

export const givesFindings = ({ id }: Pass): boolean => OWN_FORMS[id] === undefined;

export function questionOf(
  config: ReviewConfig,
  { planned, group, earlier }: Job,
  { code = group.manifest, task = planned.pass.task(group) } = {},
): Question<Output> {
  const { pass, model } = planned;
  const form = !givesFindings(pass) && promptText(`${pass.id}-answer`);
  return {
    model,
    sections: sectionsOf(config, planned, code, paragraphs(earlier, task, form)),
    output: OWN_FORMS[pass.id] ?? findingsAnswer,
    files: group.files,
    inPrompt: code === group.manifest ? group.shown : undefined,
    passId: pass.id,
  };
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

/** Sends a pass the hunks that concern it and that it did not read, and adds to `outcome` what it then finds. */
async function sendUnread(
  { config, session }: PassContext,
  job: Job,
  seen: Map<ReadFile, Set<number>>,
  outcome: Outcome,
  onActivity: (label: string) => void,
): Promise<void> {
  const { pass, maxCharacters } = job.planned;
  const concerned = new Set(pass.concerns ?? pass.files);
  const unread = job.group.files
    .filter((file) => concerned.has(file))
    .flatMap((file) =>
      [...file.hunks.keys()].filter((index) => !seen.get(file)?.has(index)).map((index) => ({ file, index })),
    );
  const task = pass.task({ ...job.group, isEmbedded: true });
  const lost = new Set<(typeof unread)[number]>();
  for (const batch of batchesOf(unread, maxCharacters)) {
    onActivity('Reading the hunks that it left unread');
    const again = await session.ask({ ...questionOf(config, job, { code: batch.text, task }), onActivity });
    outcome.answer.claims.push(...(again.output?.findings ?? salvageClaims(again.text)));
    outcome.lookups.push(...again.lookups);
    if (again.failure !== null) batch.hunks.forEach((hunk) => lost.add(hunk));
    outcome.failure ??= again.failure;
  }
  for (const hunk of unread) if (!lost.has(hunk)) seen.get(hunk.file)?.add(hunk.index);
}

/** Asks once more for the quotes that are not in the code. Claims that still have none become `unplaced`. */
async function requote(
  { material, config, session }: PassContext,
  job: Job,
  outcome: Outcome,
  onActivity: (label: string) => void,
): Promise<void> {
  const { answer } = outcome;
  const first = await splitByQuote(material.source, answer.claims);
  [answer.claims, answer.unplaced] = [first.placed, first.unplaced];
  if (first.unplaced.length === 0 || outcome.failure !== null) return;

  onActivity('Correcting its quotes');
  const task = paragraphs(fenced(JSON.stringify(first.unplaced), 'json'), promptText('requote'));
  const again = await session.ask({ ...questionOf(config, { ...job, earlier: '' }, { task }), onActivity });
  const { placed } = await splitByQuote(material.source, again.output?.findings ?? []);
  const corrections = matchCorrections(first.unplaced, placed);
  for (const [claim, { path, side, line, quote, replacement }] of corrections)
    answer.claims.push({ ...claim, path, side, line, quote, replacement });
  answer.unplaced = first.unplaced.filter((claim) => !corrections.has(claim));
  outcome.lookups.push(...again.lookups);
  outcome.failure = again.failure;
}

async function read(context: PassContext, job: Job, onActivity: (label: string) => void): Promise<Outcome> {
  const { config, session } = context;
  const { planned, group } = job;
  const reply = await (job.sharedReply?.() ?? session.ask({ ...questionOf(config, job), onActivity }));
  const {
    findings = salvageClaims(reply.output ? '' : reply.text),
    criteria = [],
    requirements = [],
  } = reply.output ?? {};
  const answer: Answer = { claims: findings, unplaced: [], criteria, requirements, shown: [] };
  const outcome = {
    answer,
    lookups: [...reply.lookups],
    failure: reply.failure ?? unanswered(config, job, answer),
  };
  if (outcome.failure === null) {
    const seen = new Map(
      group.files.map((file) => [file, new Set(hunksSeen(file, group.shown, reply.shown))]),
    );
    if (planned.pass.reads === 'all') await sendUnread(context, job, seen, outcome, onActivity);
    answer.shown = [...seen].map(([{ path }, hunks]) => [path, [...hunks]]);
  }
  await requote(context, job, outcome, onActivity);
  return outcome;
}

/** Stores an answer file by file, so that a later commit makes only the files that it affects be read again. */
function remember(answerCache: AnswerCache, { planned, group }: Job, { answer, lookups }: Outcome): void {
  const paths = new Set(group.files.map(({ path }) => path));
  const isStray = (path: string | undefined): boolean => !paths.has(path ?? '');
  const placeOfFailure = ({ status, evidence }: CriterionAnswer): string | null =>
    status === 'fail' ? (evidence[0]?.path ?? '') : null;
  const places = [
    ...[...answer.claims, ...answer.unplaced].map(({ path }) => path),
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
      unplaced: answer.unplaced.filter(({ path }) => concerns(path)),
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
  context: PassContext,
  job: Job,
  onActivity: (label: string) => void,
): Promise<Outcome> {
  const outcome = await read(context, job, onActivity);
  if (outcome.failure === null) remember(context.answerCache, job, outcome);
  return outcome;
}
