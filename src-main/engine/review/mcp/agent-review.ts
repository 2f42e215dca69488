import { randomUUID } from 'node:crypto';
import type {
  AgentBriefing,
  AgentSubmission,
  PromptChoice,
  SubmittedFinding,
} from '#contract/agent-review.ts';
import { AssayError } from '#contract/errors.ts';
import type { Effort, LedgerEntry, PassResult } from '#contract/review-details.ts';
import type { ReviewBasis } from '#contract/review-run.ts';
import type { ReviewResult } from '#contract/review.ts';
import type { ToolOutcome } from '#contract/tools.ts';
import { listSome } from '#contract/wording.ts';
import type { Change } from '../../change/index.ts';
import { runToolCall, specOf } from '../../models/index.ts';
import type { ReviewTool } from '../../models/tools/index.ts';
import { maskSecrets, maskSecretsIn } from '../../platform/secrets/index.ts';
import type { Database } from '../../platform/store/index.ts';
import { FURTHER_LOOKS } from '../passes/further-looks.ts';
import { hunksSeen, Ledger } from '../passes/ledger.ts';
import { lookPass, passesFor, type Pass } from '../passes/passes.ts';
import { MAX_GROUP_CHARACTERS } from '../passes/plan.ts';
import { describeBackground } from '../prepare/background.ts';
import { runFirstStep } from '../prepare/first-step.ts';
import { gatherMaterial } from '../prepare/material.ts';
import { reviewerTools } from '../prepare/reviewer-tools.ts';
import { setUpReview, type Services } from '../prepare/setup.ts';
import { NOTHING_TO_GO_ON } from '../result/layers.ts';
import { resultOf } from '../result/result.ts';
import { digestOf } from '../runs/answer-cache.ts';
import { RunLog, runNotFound, treesOf } from '../runs/run-log.ts';
import type { ReviewContext } from '../verify/place-claim.ts';
import { AgentFindings } from './agent-findings.ts';
import { AgentPrompts } from './agent-prompts.ts';
import { forgetRun, mergeSavedRun, saveRun, type SavedRun, type SavedSubmission } from './saved-run.ts';

interface Parts {
  db: Database;
  saved: SavedRun;
  context: ReviewContext;
  effort: Effort;
  passes: Pass[];
  prompts: AgentPrompts;
  codeDigest: string;
}

/** A review whose reading is done by an outside coding agent, under the same quote check and ledger. */
export class AgentReview {
  readonly #parts: Parts;
  readonly #findings: AgentFindings;
  /** By a submission's id. Each goes through the quote check once. */
  readonly #placed = new Map<string, ReturnType<AgentFindings['add']>>();

  static async start(
    services: Services,
    change: Change,
    agent: { name: string; isPaged: boolean },
    basis: ReviewBasis,
  ): Promise<AgentReview> {
    const source = `agent:${agent.name}`;
    const { repo, range } = change;
    const saved: SavedRun = {
      version: 1,
      runId: '',
      root: repo.root,
      range,
      codeDigest: '',
      source,
      basis,
      isPaged: agent.isPaged,
      shown: [],
      prompts: {},
      submissions: [],
    };
    const review = await AgentReview.#open(services, change, saved);
    saved.codeDigest = review.#parts.codeDigest;
    saved.basis = { ...basis, effort: review.#parts.effort };
    saved.runId = new RunLog(services.db).begin(change, source, { ...basis, useModel: true });
    review.#save();
    return review;
  }

  /**
   * If uncommitted files have changed since, or a setting that decides what the prompts show, the findings are
   * placed anew, and the change has to be read again.
   */
  static async resume(services: Services, change: Change, saved: SavedRun): Promise<AgentReview> {
    const review = await AgentReview.#open(services, change, saved);
    const { codeDigest } = review.#parts;
    // A briefing that was given whole is out of date too, so from here on only fetched pages count.
    if (codeDigest !== saved.codeDigest)
      Object.assign(saved, { codeDigest, isPaged: true, shown: [], prompts: {} });
    new RunLog(services.db).resume(saved.runId, change);
    return review;
  }

  static async #open(services: Services, change: Change, saved: SavedRun): Promise<AgentReview> {
    const { symbols, models, db, settings } = services;
    const setup = await setUpReview(services, change, { ...saved.basis, useModel: false });
    const { config, effort } = setup;
    const material = await gatherMaterial(await runFirstStep(services, setup), models.withheldPaths());
    const embed = settings.reviewPrompt !== 'manifest';
    const setting = {
      material,
      config,
      background: describeBackground(material, config, embed),
      maxCharacters: MAX_GROUP_CHARACTERS,
    };
    const passes = await passesFor(setting, effort);
    if (effort === 'thorough' && passes.length > 0)
      passes.push(...FURTHER_LOOKS.map((number) => lookPass(number, setting)));
    const prompts = new AgentPrompts(setting, passes, saved, embed);
    const codeDigest = digestOf([
      treesOf(change),
      prompts.groups.map(({ files, shown }) => [files.map(({ path }) => path), shown.size]),
    ]);
    const context = { material, config, symbols };
    return new AgentReview({ db, saved, context, effort, passes, prompts, codeDigest });
  }

  private constructor(parts: Parts) {
    this.#parts = parts;
    this.#findings = new AgentFindings(parts.context, parts.saved.source);
  }

  get runId(): string {
    return this.#parts.saved.runId;
  }

  get change(): Change {
    return this.#parts.context.material.statics.change;
  }

  /** What `resume` needs. It is kept up to date. */
  get saved(): SavedRun {
    return this.#parts.saved;
  }

  /** Takes in what other processes have added to the run. Fails if one of them has finished it. */
  async catchUp(): Promise<void> {
    const { db, saved } = this.#parts;
    if (new RunLog(db).hasResult(this.runId)) throw runNotFound(this.runId);
    mergeSavedRun(db, saved);
    for (const submission of saved.submissions) await this.#place(submission);
  }

  briefing(): Promise<AgentBriefing> {
    const { prompts, context } = this.#parts;
    return maskSecretsIn({
      runId: this.runId,
      instructions: prompts.instructions,
      background: prompts.background,
      groups: prompts.groups.map((group) => prompts.codeOf(group)),
      tasks: prompts.groups.flatMap((group) => prompts.tasksOf(group)),
      tools: this.#tools()
        .map(specOf)
        .map(({ name, description, schema }) => ({ name, description, inputSchema: schema })),
      staticFindings: context.material.statics.findings,
      unread: this.#unread(prompts.groups),
    });
  }

  prompt(choice: PromptChoice): Promise<string> {
    const page = this.#parts.prompts.page(choice, this.#findings.standing);
    this.#save();
    return maskSecrets(page);
  }

  /** Null for a tool that is not a reviewer's. */
  async callTool(name: string, input: unknown, signal?: AbortSignal): Promise<ToolOutcome | null> {
    const tools = this.#tools();
    if (!tools.some((tool) => tool.name === name)) return null;
    const { text, isError } = await runToolCall(tools, { id: '', name, input: input ?? {} }, signal);
    this.#save();
    return { text, isError };
  }

  async submit(
    reviewer: string | undefined,
    findings: readonly SubmittedFinding[],
  ): Promise<AgentSubmission> {
    const { passes, prompts, saved } = this.#parts;
    const isAll = reviewer === 'all' || (reviewer === undefined && findings.some((one) => one.reviewer));
    const usual = this.#pass(isAll || reviewer === undefined ? this.#defaultPassId : reviewer);
    // In a look, a finding's `reviewer` is only its subject, unless it names a rule.
    const passIdOf = (finding: SubmittedFinding): string =>
      passes.find(({ id, rule }) => id === finding.reviewer && (rule || !usual.isLook))?.id ?? usual.id;
    const withPasses = findings.map((finding) => ({ ...finding, passId: passIdOf(finding) }));
    const answered = isAll ? passes.filter((pass) => !pass.isLook && prompts.wasAsked(pass)) : [usual];
    const submission: SavedSubmission = {
      id: randomUUID(),
      codeDigest: saved.codeDigest,
      answered: [...answered.map(({ id }) => id), ...withPasses.map(({ passId }) => passId)],
      groupsSent: prompts.sentGroups.map(({ number }) => number),
      findings: withPasses,
    };
    const outcome = await this.#place(submission);
    saved.submissions.push(submission);
    this.#save();
    return maskSecretsIn({
      ...outcome,
      unread: this.#unread(prompts.sentGroups),
      nextLook: this.#nextLook()?.id ?? null,
    });
  }

  async finish(): Promise<ReviewResult> {
    const { db, saved, context, effort, passes, prompts } = this.#parts;
    const unsent = prompts.groups.filter((group) => !prompts.sentGroups.includes(group));
    if (unsent.length > 0) {
      throw new AssayError(
        'PROMPT_NOT_READ',
        `The prompt has not been read to its end for group ${listSome(unsent.map(({ number }) => String(number)))}.`,
        {
          hint: 'Fetch every page with get_review_prompt and do its tasks, then finish.',
        },
      );
    }
    const { material, config } = context;
    const answered = passes.filter((pass) => this.#answersTo(pass).length > 0);
    const skippedLook = this.#nextLook();
    const found = await resultOf(material.statics, {
      ...(await this.#findings.close()),
      scope: 'partial',
      effort,
      runId: this.runId,
      source: saved.source,
      issue: saved.basis.issue ?? null,
      notes: [
        ...config.notes,
        'An outside agent did the reading. No other model checked its findings.',
        ...(skippedLook ? [`The agent left out a step: ${skippedLook.label.toLowerCase()}.`] : []),
      ],
      passes: answered.map((pass) => this.#resultOf(pass)),
      rules: answered.flatMap(({ rule }) => rule ?? []),
      ledger: this.#ledger(prompts.groups),
      whyNotRead(layer) {
        if (passes.some((pass) => pass.layer === layer)) return 'The agent submitted nothing for it.';
        return effort === 'quick'
          ? 'A quick review has no reviewer for this layer.'
          : NOTHING_TO_GO_ON[layer];
      },
    });
    const result = await new RunLog(db).finish(this.runId, 'finished', material.statics.change, found);
    forgetRun(db, this.runId);
    return result;
  }

  #save(): void {
    saveRun(this.#parts.db, this.#parts.saved);
  }

  get #defaultPassId(): string {
    return this.#parts.effort === 'quick' ? 'quick' : 'correctness';
  }

  #pass(id: string): Pass {
    const { passes } = this.#parts;
    const pass = passes.find((one) => one.id === id);
    if (pass) return pass;
    throw new AssayError('REVIEWER_UNKNOWN', `This review has no task for "${id}".`, {
      hint: `Use one of: ${passes.map((one) => one.id).join(', ') || 'none, since there is nothing to read'}.`,
    });
  }

  /** A finding whose task has gone since, as when a rule was removed, goes to the default task. */
  #place({ id, findings }: SavedSubmission): ReturnType<AgentFindings['add']> {
    const passes = new Map(this.#parts.passes.map((pass) => [pass.id, pass]));
    const placed =
      this.#placed.get(id) ??
      this.#findings.add(
        findings.flatMap(({ passId, ...finding }) => {
          const pass = passes.get(passId) ?? passes.get(this.#defaultPassId);
          return pass ? { finding, pass } : [];
        }),
      );
    this.#placed.set(id, placed);
    return placed;
  }

  /** Those that were given for the code as it is now. */
  #answersTo({ id }: Pass): SavedSubmission[] {
    const { saved } = this.#parts;
    return saved.submissions.filter(
      ({ answered, codeDigest }) => codeDigest === saved.codeDigest && answered.includes(id),
    );
  }

  /** Of the looks that the effort has, the first two are always due. A later one follows only one that found a fault. */
  #nextLook(): Pass | undefined {
    const { passes, prompts } = this.#parts;
    const looks = passes.filter(({ isLook }) => isLook);
    const at = looks.findIndex(
      (look) => this.#answersTo(look).length === 0 || !prompts.wasAskedOfEveryGroup(look),
    );
    const previous = looks[at - 1];
    return at < 2 || (previous && this.#findings.foundFaults(previous)) ? looks[at] : undefined;
  }

  #resultOf(pass: Pass): PassResult {
    const { id, label, layer, files, concerns = files } = pass;
    const { groups } = this.#parts.prompts;
    // An answer says nothing of a group that was sent after it.
    const numbers = new Set(this.#answersTo(pass).flatMap(({ groupsSent }) => groupsSent));
    const answeredGroups = groups.filter(({ number }) => numbers.has(number));
    const paths = new Set(concerns.map(({ path }) => path));
    const hunksUnseen = this.#unread(answeredGroups).filter(({ path }) => paths.has(path)).length;
    const progress = { groups: groups.length, groupsDone: groups.length, groupsReused: 0 };
    return {
      id,
      label,
      layer,
      status: 'done',
      ...progress,
      ...(hunksUnseen > 0 && { hunksUnseen }),
      detail: null,
    };
  }

  #tools(): ReviewTool[] {
    const { context, prompts, saved } = this.#parts;
    const inPrompt = new Set(saved.isPaged ? prompts.sentGroups.flatMap(({ shown }) => [...shown]) : []);
    return reviewerTools(context.material, context.symbols, {
      inPrompt,
      onShown: (lines) => saved.shown.push(lines),
    });
  }

  /** The hunks in the prompts of `sent` count as read. */
  #ledger(sent: AgentPrompts['groups']): LedgerEntry[] {
    const {
      context: { material },
      saved,
    } = this.#parts;
    const inPrompt = new Set(sent.flatMap(({ shown }) => [...shown]));
    const ledger = new Ledger(material, material.files);
    for (const file of material.files)
      ledger.record(saved.source, file.path, hunksSeen(file, inPrompt, saved.shown));
    return ledger.entries();
  }

  #unread(sent: AgentPrompts['groups']): LedgerEntry[] {
    return this.#ledger(sent).filter(({ status }) => status === 'unread');
  }
}
