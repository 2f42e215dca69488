import type { Settings } from '#contract/settings.ts';
import type { ReviewConfig } from '../../config/index.ts';
import { promptRoom, type Model, type Section } from '../../models/index.ts';
import { describeBackground } from '../prepare/background.ts';
import { groupFiles } from '../prepare/groups.ts';
import { describeGroup, type Group } from '../prepare/manifest.ts';
import { sizeOf, versionOf, type Material } from '../prepare/material.ts';
import { listed, paragraphs, promptText } from '../prompts.ts';
import type { AnswerCache } from '../runs/answer-cache.ts';
import type { Claim, CriterionAnswer, RequirementsAnswer } from './answers.ts';
import type { Pass, PassSetting } from './passes.ts';
import type { ReadFile } from '../prepare/read-file.ts';

export const MAX_GROUP_CHARACTERS = 80_000;
/** A window with room for less diff than this is small, and gets a manifest unless the whole diff fits. */
const SMALL_WINDOW_CHARACTERS = 30_000;
/** A cache makes the diff cheap to share if reading from it costs at most this part of the usual price. */
const CHEAP_CACHE_RATE = 0.5;
/** For tools, instructions and the task. */
const FIXED_TOKENS = 3500;

/** What one pass said about one file, or in the case of requirements about the whole change. */
export interface Answer {
  claims: Claim[];
  /** Claims whose quote was not found, even after asking again. */
  unplaced: Claim[];
  criteria: CriterionAnswer[];
  requirements: RequirementsAnswer['requirements'];
  /** By path, the indexes of the hunks that it was shown. */
  shown: [path: string, hunks: number[]][];
}

export interface PlannedPass {
  pass: Pass;
  model: Model;
  /** The most diff that one of its prompts may hold. */
  maxCharacters: number;
  background: string;
  /** Still to be read. */
  groups: Group[];
  reused: Answer[];
  groupsReused: number;
  /** Under which its answer about a file is stored. */
  keyOf(file: ReadFile): unknown;
}

export interface PlanSetting {
  material: Material;
  config: ReviewConfig;
  answerCache: AnswerCache;
  model: Model;
  /** By a rule's id, where it names its own. */
  ruleModels: ReadonlyMap<string, Model>;
  reviewPrompt: Settings['reviewPrompt'];
}

/** Half of the room goes to the diff, at three characters a token; the rest is for what a reviewer looks up. */
function charactersFor({ info }: Model): number {
  return Math.max(1500, Math.min(MAX_GROUP_CHARACTERS, Math.floor((promptRoom(info) - FIXED_TOKENS) * 1.5)));
}

function embedsDiff({ reviewPrompt, material }: PlanSetting, model: Model): boolean {
  if (reviewPrompt !== 'auto') return reviewPrompt === 'embedded';
  const { isAgent, cacheBreakpoints, price } = model.info;
  const hasCheapCache =
    cacheBreakpoints > 0 ||
    (price?.cacheRead !== undefined && price.cacheRead <= price.input * CHEAP_CACHE_RATE);
  const fits = charactersFor(model) >= Math.min(sizeOf(material.files), SMALL_WINDOW_CHARACTERS);
  return isAgent || (hasCheapCache && fits);
}

export function systemText({ mode }: ReviewConfig): string {
  return paragraphs(mode.roleDefinition, promptText('findings'));
}

export const ruleText = ({ rule }: Pass): string =>
  rule ? `# Review rule: ${rule.name}\n\n${rule.body}` : '';

/** All but the task is the same for every pass over a group. A rule's body comes before any code. */
export function sectionsOf(
  config: ReviewConfig,
  { pass, background }: PlannedPass,
  code: string,
  task: string,
): Section[] {
  return [
    { name: 'instructions', role: 'system', text: systemText(config) },
    { name: 'rule', role: 'user', text: ruleText(pass) },
    { name: 'background', role: 'user', text: background },
    // Writing to a cache costs extra, and no other pass would read the quick one's prompt.
    { name: 'change', role: 'user', text: code, cache: pass.id !== 'quick' },
    { name: 'task', role: 'user', text: task },
  ];
}

/** Requirements are traced through the whole change at once, so a large one is only listed. */
function overview({ files }: Material, maxCharacters: number, embed: boolean): Group {
  const group = describeGroup(files, 1, { maxCharacters, embed, total: files.length });
  if (group.manifest.length <= maxCharacters * 1.2) return group;
  let left = maxCharacters;
  const paths = files.map(({ path }) => path).filter((path) => (left -= path.length + 3) > 0);
  const manifest = listed(
    `# The change: ${files.length} files`,
    files.map(({ path }) => path),
    paths.length,
  );
  return { ...group, manifest, shown: new Set(), isEmbedded: false };
}

/** Works out what is left to read, once stored answers are taken into account. Sends nothing. */
export async function planPasses(
  setting: PlanSetting,
  choose: (setting: PassSetting) => Pass[] | Promise<Pass[]>,
): Promise<PlannedPass[]> {
  const { material, config, answerCache } = setting;
  const { base, tip } = material.statics.change;
  const embed = embedsDiff(setting, setting.model);
  const background = describeBackground(material, config, embed);
  const passes = await choose({ material, config, background, maxCharacters: charactersFor(setting.model) });
  const drafts = [];
  for (const pass of passes) {
    const model = (pass.rule && setting.ruleModels.get(pass.rule.id)) ?? setting.model;
    const isWhole = pass.id === 'requirements';
    const keyOf = (file: ReadFile): unknown => [
      [pass.id, model.info.name, systemText(config), embed, pass.basis(file)],
      isWhole ? [base.tree, tip.tree] : [file, ...file.uses].map(versionOf),
      // A new base can bring new callers, and leave the file as it was.
      file.callers.flat().map(({ symbol, path, text }) => [symbol, path, text]),
    ];
    const answers = new Map<ReadFile, Answer | null>();
    for (const file of isWhole ? pass.files.slice(0, 1) : pass.files)
      answers.set(file, await answerCache.recall(keyOf(file)));
    const stale = new Set(answers.keys().filter((file) => answers.get(file) === null));
    drafts.push({ pass, model, keyOf, isWhole, answers, stale, maxCharacters: charactersFor(model) });
  }

  const groupsOf = (files: readonly ReadFile[], maxCharacters: number): Group[] =>
    groupFiles(files, maxCharacters).map((group, index) =>
      describeGroup(group, index + 1, { maxCharacters, embed, total: material.files.length }),
    );
  const sharing = drafts.filter(({ pass, isWhole }) => !pass.rule && !isWhole);
  const shared = groupsOf(
    material.files.filter((file) => sharing.some(({ stale }) => stale.has(file))),
    charactersFor(setting.model),
  );
  return drafts.map(({ isWhole, answers, stale, ...planned }) => {
    const { pass, maxCharacters } = planned;
    const candidates = isWhole
      ? [overview(material, maxCharacters, embed)]
      : pass.rule
        ? groupsOf([...stale], maxCharacters)
        : shared;
    const groups = candidates.filter(({ files }) => files.some((file) => stale.has(file)));
    const reread = new Set(groups.flatMap(({ files }) => files));
    const kept = [...answers.keys()].filter((file) => !reread.has(file));
    const reused = kept.flatMap((file) => answers.get(file) ?? []);
    return {
      ...planned,
      background: background.text,
      groups,
      reused,
      groupsReused: groupFiles(kept, maxCharacters).length,
    };
  });
}
