import type { AgentBriefing, AgentSubmission, SubmittedFinding } from '#contract/agent-review.ts';
import { AssayError } from '#contract/errors.ts';
import type { Finding } from '#contract/finding.ts';
import type { DroppedFinding, LedgerEntry, PassResult } from '#contract/review-details.ts';
import type { ReviewBasis } from '#contract/review-run.ts';
import type { ReviewResult } from '#contract/review.ts';
import type { Change, FindingDraft } from '../../change/index.ts';
import type { ReviewTool, ShownLines } from '../../models/tools/index.ts';
import { identifyFindings } from '../../triage/index.ts';
import { runToolCall, specOf } from '../../models/index.ts';
import { maskSecretsIn } from '../../platform/secrets/index.ts';
import type { Database } from '../../platform/store/index.ts';
import { setUpReview, type Services } from '../prepare/setup.ts';
import { runFirstStep } from '../prepare/first-step.ts';
import type { ReviewContext } from '../verify/place-claim.ts';
import { placeAndMerge } from '../verify/verify.ts';
import { NOTHING_TO_GO_ON } from '../result/layers.ts';
import { groupFiles } from '../prepare/groups.ts';
import { hunksSeen, Ledger } from '../passes/ledger.ts';
import { describeGroup, type Group } from '../prepare/manifest.ts';
import { gatherMaterial } from '../prepare/material.ts';
import { reviewerTools } from '../prepare/reviewer-tools.ts';
import { paragraphs, promptText } from '../prompts.ts';
import { passesFor, type Pass } from '../passes/passes.ts';
import { MAX_GROUP_CHARACTERS, ruleText, systemText } from '../passes/plan.ts';
import { earlierResults } from '../passes/run-passes.ts';
import { resultOf } from '../result/result.ts';
import { RunLog } from '../runs/run-log.ts';

/** These passes answer in a form of their own. An agent has only findings to give. */
const AS_FINDINGS: Record<string, string> = {
  requirements:
    'Submit a finding for each requirement that is not met, quoting the code that falls short, and nothing else.',
  architecture: 'Put the citation in the body.',
  checklists: 'Submit a finding for each criterion that fails, and nothing else.',
};

/** A review whose reading is done by an outside coding agent, under the same quote check and ledger. */
export class AgentReview {
  readonly runId: string;
  readonly #context: ReviewContext;
  readonly #log: RunLog;
  readonly #source: string;
  readonly #issue: string | null;
  readonly #passes: Pass[];
  readonly #groups: Group[];
  readonly #tools: ReviewTool[];
  readonly #shown: ShownLines[] = [];
  readonly #answered = new Set<Pass>();
  readonly #drafts: FindingDraft[] = [];
  readonly #dropped: DroppedFinding[] = [];

  static async start(
    services: Services,
    change: Change,
    agent: string,
    basis: ReviewBasis,
  ): Promise<AgentReview> {
    const { symbols, models, db } = services;
    const setup = await setUpReview(services, change, { ...basis, useModel: false });
    const { config } = setup;
    const statics = await runFirstStep(services, setup);
    const material = await gatherMaterial(statics, models.withheldPaths());
    const passes = await passesFor({ material, config, maxCharacters: MAX_GROUP_CHARACTERS }, false);
    return new AgentReview({ material, config, symbols }, passes, db, `agent:${agent}`, basis);
  }

  private constructor(
    context: ReviewContext,
    passes: Pass[],
    db: Database,
    source: string,
    basis: ReviewBasis,
  ) {
    const { material, symbols } = context;
    const options = { maxCharacters: MAX_GROUP_CHARACTERS, embed: false, total: material.files.length };
    this.#context = context;
    this.#passes = passes;
    this.#log = new RunLog(db);
    this.#source = source;
    this.#issue = basis.issue ?? null;
    this.#groups = groupFiles(material.files, MAX_GROUP_CHARACTERS).map((files, at) =>
      describeGroup(files, at + 1, options),
    );
    this.#tools = reviewerTools(material, symbols, { onShown: (lines) => this.#shown.push(lines) });
    this.runId = this.#log.begin(material.statics.change, source, { ...basis, useModel: true });
  }

  briefing(): Promise<AgentBriefing> {
    const { material, config } = this.#context;
    const tasks = this.#groups.flatMap((group) =>
      this.#passes
        .filter(({ id, files }) =>
          id === 'requirements' ? group.number === 1 : files.some((file) => group.files.includes(file)),
        )
        .map((pass) => {
          const only = pass.rule && `It applies to: ${pass.rule.files.join(', ')}.`;
          const prompt = paragraphs(ruleText(pass), only, pass.task(group), AS_FINDINGS[pass.id]);
          return { reviewer: pass.id, group: group.number, prompt };
        }),
    );
    return maskSecretsIn({
      runId: this.runId,
      instructions: paragraphs(systemText(config), promptText('agent')),
      groups: this.#groups.map((group) => paragraphs(group.manifest, earlierResults(material, [], group))),
      tasks,
      tools: this.#tools
        .map(specOf)
        .map(({ name, description, schema }) => ({ name, description, inputSchema: schema })),
      staticFindings: material.statics.findings,
      unread: this.#unread(),
    });
  }

  async callTool(
    name: string,
    input: unknown,
    signal?: AbortSignal,
  ): Promise<{ text: string; isError: boolean }> {
    const { text, isError } = await runToolCall(this.#tools, { id: '', name, input: input ?? {} }, signal);
    return { text, isError };
  }

  async submit(reviewer: string, findings: readonly SubmittedFinding[]): Promise<AgentSubmission> {
    const pass = this.#passes.find(({ id }) => id === reviewer);
    if (!pass) {
      throw new AssayError('REVIEWER_UNKNOWN', `This review has no task for "${reviewer}".`, {
        hint: `Use one of: ${this.#passes.map(({ id }) => id).join(', ') || 'none, since there is nothing to read'}.`,
      });
    }
    this.#answered.add(pass);
    const submissions = findings.map(({ side = 'tip', line = null, replacement = null, ...finding }) => ({
      claim: { ...finding, side, line, replacement, citation: null },
      pass,
      source: this.#source,
    }));
    const { kept, dropped } = await placeAndMerge(this.#context, submissions, [
      ...this.#context.material.statics.findings,
      ...this.#drafts,
    ]);
    this.#drafts.push(...kept);
    this.#dropped.push(...dropped);
    const isNew = ({ path, line, title }: Finding): boolean =>
      kept.some((draft) => draft.path === path && draft.line === line && draft.title === title);
    return maskSecretsIn({
      accepted: identifyFindings(this.#drafts).filter(isNew),
      rejected: dropped,
      unread: this.#unread(),
    });
  }

  async finish(): Promise<ReviewResult> {
    const { material, config } = this.#context;
    const answered = this.#passes.filter((pass) => this.#answered.has(pass));
    const progress = { groups: this.#groups.length, groupsDone: this.#groups.length, groupsReused: 0 };
    const found = await resultOf(material.statics, {
      scope: 'partial',
      runId: this.runId,
      source: this.#source,
      issue: this.#issue,
      findings: identifyFindings(this.#drafts),
      dropped: this.#dropped,
      notes: [
        ...config.notes,
        'An outside agent did the reading. Its findings had no second reading and no vote.',
      ],
      passes: answered.map(({ id, label, layer }): PassResult => ({
        id,
        label,
        layer,
        status: 'done',
        ...progress,
        detail: null,
      })),
      rules: answered.flatMap(({ rule }) => rule ?? []),
      ledger: this.#ledger(),
      whyNotRead: (layer) =>
        this.#passes.some((pass) => pass.layer === layer)
          ? 'The agent submitted nothing for it.'
          : NOTHING_TO_GO_ON[layer],
    });
    return this.#log.finish(this.runId, 'finished', material.statics.change, found);
  }

  abandon(): void {
    this.#log.stop(this.runId, 'interrupted');
  }

  #ledger(): LedgerEntry[] {
    const ledger = new Ledger(this.#context.material, this.#context.material.files);
    for (const { files, shown } of this.#groups) {
      for (const file of files) ledger.record(this.#source, file.path, hunksSeen(file, shown, this.#shown));
    }
    return ledger.entries();
  }

  #unread(): LedgerEntry[] {
    return this.#ledger().filter(({ status }) => status === 'unread');
  }
}
