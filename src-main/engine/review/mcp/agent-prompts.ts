import type { AgentTask, PromptChoice } from '#contract/agent-review.ts';
import { AssayError } from '#contract/errors.ts';
import type { Finding } from '#contract/finding.ts';
import { pagesOf } from '#contract/pages.ts';
import { count } from '#contract/wording.ts';
import { describeFound, describeStaticFindings } from '../passes/earlier.ts';
import type { Pass, PassSetting } from '../passes/passes.ts';
import { MAX_GROUP_CHARACTERS, ruleText, systemText } from '../passes/plan.ts';
import { describeTask } from '../passes/shared-turn.ts';
import { groupFiles } from '../prepare/groups.ts';
import { describeGroup, type Group } from '../prepare/manifest.ts';
import { paragraphs, promptText } from '../prompts.ts';
import type { SavedRun, SentPrompt } from './saved-run.ts';

/** Assay's own models answer these passes in a form of their own. An outside agent has only findings to give. */
const AS_FINDINGS: Record<string, string> = {
  requirements: 'Report each requirement that is not met, quoting the code that falls short.',
  checklists: 'Report each criterion that fails, unless another task has the same fault.',
};

const noSuchPrompt = (message: string, hint: string): AssayError =>
  new AssayError('PROMPT_NOT_FOUND', message, { hint });

/** An outside agent's prompts, handed out a page at a time. What it has been sent is recorded in `saved`. */
export class AgentPrompts {
  readonly groups: Group[];
  readonly instructions: string;
  readonly #setting: PassSetting;
  readonly #passes: readonly Pass[];
  readonly #saved: SavedRun;

  constructor(setting: PassSetting, passes: readonly Pass[], saved: SavedRun, embed: boolean) {
    const { files } = setting.material;
    const options = { maxCharacters: MAX_GROUP_CHARACTERS, embed, total: files.length };
    this.groups = groupFiles(files, MAX_GROUP_CHARACTERS).map((some, at) =>
      describeGroup(some, at + 1, options),
    );
    this.instructions = paragraphs(systemText(setting.config), promptText('agent'));
    this.#setting = setting;
    this.#passes = passes;
    this.#saved = saved;
  }

  get background(): string {
    return this.#setting.background.text;
  }

  /** The groups whose code has reached the agent. */
  get sentGroups(): Group[] {
    return this.groups.filter(({ number }) =>
      this.#wasSent(({ group, hasCode }) => hasCode && group === number),
    );
  }

  wasAsked({ id }: Pass): boolean {
    return this.#wasSent(({ tasks }) => tasks.includes(id));
  }

  wasAskedOfEveryGroup({ id }: Pass): boolean {
    return this.groups.every(({ number }) =>
      this.#wasSent(({ group, tasks }) => group === number && tasks.includes(id)),
    );
  }

  codeOf(group: Group): string {
    return paragraphs(group.manifest, describeStaticFindings(this.#setting.material, group));
  }

  /** Without the looks, which come once these have been answered. */
  tasksOf(group: Group): AgentTask[] {
    return this.#passesOf(group)
      .filter(({ isLook }) => !isLook)
      .map((pass) => ({ reviewer: pass.id, group: group.number, prompt: this.#taskOf(pass, group) }));
  }

  /** `found` is what the agent has submitted so far. */
  page(
    { group: number = 1, reviewer, page = 1, fresh = false }: PromptChoice,
    found: readonly Finding[],
  ): string {
    const group = this.groups[number - 1];
    if (!group)
      throw noSuchPrompt(
        `This review has ${count(this.groups.length, 'group')}.`,
        'Give one that start_review listed.',
      );
    const offered = this.#passesOf(group);
    const passes = offered.filter(({ id, isLook }) => (reviewer === undefined ? !isLook : id === reviewer));
    if (passes.length === 0 && reviewer !== undefined)
      throw noSuchPrompt(
        `Group ${number} has no task for "${reviewer}".`,
        `Use one of: ${offered.map(({ id }) => id).join(', ')}.`,
      );

    const sent = (this.#saved.prompts[JSON.stringify([number, reviewer, fresh])] ??= {
      group: number,
      tasks: passes.map(({ id }) => id),
      hasInstructions: fresh || !this.#wasSent(({ hasInstructions }) => hasInstructions),
      hasCode: fresh || !this.sentGroups.includes(group),
      found: '',
      pagesSent: [],
      isWhole: false,
    });
    if (passes.some(({ isLook }) => isLook) && (page === 1 || sent.found === ''))
      sent.found = describeFound(this.#setting.material, group, found);
    const pages = pagesOf(
      paragraphs(
        sent.hasInstructions && paragraphs(this.instructions, this.background),
        sent.hasCode
          ? this.codeOf(group)
          : 'The instructions and the code were sent before. In a new context, ask with fresh: true.',
        sent.found,
        ...passes.map((pass) => describeTask(pass, this.#taskOf(pass, group))),
      ),
    );
    const text = pages[page - 1];
    if (text === undefined)
      throw noSuchPrompt(`This prompt has ${count(pages.length, 'page')}.`, 'Start at page 1.');
    sent.pagesSent = [...new Set([...sent.pagesSent, page])];
    sent.isWhole ||= sent.pagesSent.length >= pages.length;
    return page < pages.length
      ? `${text}[Page ${page} of ${pages.length}. Go on with page ${page + 1}.]`
      : text;
  }

  /** An agent that does not fetch pages was given everything at the start. */
  #wasSent(matches: (prompt: SentPrompt) => boolean): boolean {
    return (
      !this.#saved.isPaged ||
      Object.values(this.#saved.prompts).some((prompt) => prompt.isWhole && matches(prompt))
    );
  }

  #passesOf(group: Group): Pass[] {
    return this.#passes.filter(({ id, files }) =>
      id === 'requirements' ? group.number === 1 : files.some((file) => group.files.includes(file)),
    );
  }

  #taskOf(pass: Pass, group: Group): string {
    const only = pass.rule && `It applies to: ${pass.rule.files.join(', ')}.`;
    return paragraphs(ruleText(pass), only, pass.task(group), AS_FINDINGS[pass.id]);
  }
}
