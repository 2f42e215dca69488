import type { Layer } from '#contract/finding.ts';
import { REVIEWERS, type Effort, type Reviewer } from '#contract/review-details.ts';
import { capitalised, count, listSome } from '#contract/wording.ts';
import type { ReviewConfig, Rule } from '../../config/index.ts';
import { fenced } from '../../models/tools/index.ts';
import { folderOf, isTestFile, nameOf, stemOf } from '../../code/languages/index.ts';
import type { Background } from '../prepare/background.ts';
import { governingDocuments } from '../prepare/conventions.ts';
import { hintsFor } from '../prepare/hints.ts';
import type { Group } from '../prepare/manifest.ts';
import { isProse, type Material } from '../prepare/material.ts';
import { listed, paragraphs, promptText } from '../prompts.ts';
import { pitfallsFor } from './pitfalls.ts';
import type { ReadFile } from '../prepare/read-file.ts';

export interface Pass {
  id: string;
  label: string;
  layer: Layer;
  files: ReadFile[];
  /** The files that it must have seen for its layer to pass. By default, all of `files`. */
  concerns?: ReadFile[];
  /** `all`: what concerns it and it leaves unread is sent to it. `some`: what it reads counts in the ledger. */
  reads: 'all' | 'some' | 'uncounted';
  /** It covers every subject, and each of its findings says which it falls under. */
  isGeneral?: true;
  /** It comes after the layers, and is told what has been found. */
  isLook?: true;
  rule?: Rule;
  /** What follows the manifest. */
  task(group: Group): string;
  /** All that its answer about one file rests on, besides the code. */
  basis(file: ReadFile): unknown;
}

export interface PassSetting {
  material: Material;
  config: ReviewConfig;
  background: Background;
  /** The most text that documents may add to one prompt. */
  maxCharacters: number;
}

/** A document that does not fit is named, never cut. */
function quoted(documents: readonly { path: string; text: string }[], maxCharacters: number): string {
  let left = maxCharacters;
  const fitting = documents.filter(({ text }) => text.length <= left && (left -= text.length) >= 0);
  return paragraphs(
    ...fitting.map(({ path, text }) => `# ${path}\n${fenced(text)}`),
    listed(
      'Read these too, with read_file at the base:',
      documents.filter((document) => !fitting.includes(document)).map(({ path }) => path),
    ),
  );
}

const languagesFor = ({ isEmbedded }: Group): number => (isEmbedded ? 4 : 1);
const readTheRest = ({ isEmbedded }: Group): string =>
  isEmbedded ? '' : 'Read every hunk that is not shown.';

function reviewerPass(id: Reviewer, { material, config }: PassSetting): Pass {
  const { files } = material;
  const layer = id === 'security' ? 'security' : 'quality';
  const instructions = paragraphs(promptText(id), config.mode.layers[layer]);
  const concerns = { correctness: files, security: files.filter(({ path }) => !isProse(path)) }[id as string];
  return {
    id,
    label: capitalised(id),
    layer,
    files,
    concerns: concerns ?? [],
    reads: concerns ? 'all' : 'some',
    task: (group) =>
      paragraphs(
        instructions,
        id === 'correctness' ? pitfallsFor(group.files, languagesFor(group)) : hintsFor(id, group),
        concerns && readTheRest(group),
      ),
    basis: () => instructions,
  };
}

function quickPass({ material, config }: PassSetting): Pass {
  const instructions = paragraphs(promptText('quick'), config.mode.layers.quality);
  return {
    id: 'quick',
    label: 'Quick review',
    layer: 'quality',
    files: material.files,
    reads: 'all',
    isGeneral: true,
    task: (group) =>
      paragraphs(instructions, pitfallsFor(group.files, languagesFor(group)), readTheRest(group)),
    basis: () => instructions,
  };
}

/** `number` counts the layers' reading as the first look, so it starts at 2. */
export function lookPass(number: number, { material }: Pick<PassSetting, 'material'>): Pass {
  return {
    id: number === 2 ? 'second-look' : `look-${number}`,
    label: number === 2 ? 'Second look' : `Look ${number}`,
    layer: 'quality',
    files: material.files,
    reads: 'all',
    isGeneral: true,
    isLook: true,
    task: (group) => paragraphs(promptText('second-look'), readTheRest(group)),
    basis: () => promptText('second-look'),
  };
}

function rulePass(rule: Rule, { material }: PassSetting): Pass {
  const paths = new Set(rule.files);
  return {
    id: `rule:${rule.id}`,
    label: rule.name,
    layer: 'quality',
    files: material.files.filter(({ path }) => paths.has(path)),
    reads: 'all',
    rule,
    task: (group) => paragraphs(promptText('rule'), readTheRest(group)),
    basis: () => [promptText('rule'), rule.body],
  };
}

function requirementsPass({ material, config, background }: PassSetting): Pass {
  const documents = config.requirements.filter(({ path }) => material.source.whyWithheld(path) === null);
  // They may come from outside the repository, where no tool reaches.
  const task = paragraphs(
    quoted(
      documents.filter(({ path }) => !background.documents.has(path)),
      Infinity,
    ),
    promptText('requirements'),
    config.mode.layers.requirements,
  );
  return {
    id: 'requirements',
    label: 'Requirements',
    layer: 'requirements',
    files: documents.length > 0 ? material.files : [],
    // Its answer has to quote the code that meets each requirement, which shows that it saw that code.
    concerns: [],
    reads: 'uncounted',
    task: () => task,
    basis: () => [task, documents],
  };
}

function architecturePass({ material, config, maxCharacters }: PassSetting): Pass {
  const documents = governingDocuments(config);
  const governing = (files: readonly ReadFile[]): ReviewConfig['architecture'] =>
    documents.filter(
      ({ path, folder }) =>
        material.source.whyWithheld(path) === null &&
        files.some((file) => folder === '' || file.path.startsWith(`${folder}/`)),
    );
  const instructions = paragraphs(promptText('architecture'), config.mode.layers.architecture);
  return {
    id: 'architecture',
    label: 'Architecture',
    layer: 'architecture',
    files: material.files.filter((file) => governing([file]).length > 0),
    reads: 'uncounted',
    task: ({ files }) => paragraphs(quoted(governing(files), maxCharacters), instructions),
    basis: (file) => [instructions, governing([file])],
  };
}

/** The tests that are named for a changed file come first, then those in the same folder. */
function describeInventory(inventory: readonly string[], files: readonly ReadFile[]): string {
  if (inventory.length === 0) return 'The repository has no test files.';
  const folders = new Set(files.map(({ path }) => folderOf(path)));
  const named = inventory.filter((test) => files.some(({ path }) => nameOf(test).includes(stemOf(path))));
  const near = [...new Set([...named, ...inventory.filter((test) => folders.has(folderOf(test)))])];
  const heading = `The repository has ${count(inventory.length, 'test file')}, among them:`;
  return listed(heading, (near.length > 0 ? near : inventory).slice(0, 8));
}

function testingPass({ material, config }: PassSetting, inventory: readonly string[]): Pass {
  const { coverage } = material.statics.gates;
  const instructions = paragraphs(promptText('testing'), config.mode.layers.testing);
  const tests = material.files.filter(({ path }) => isTestFile(path));
  const testsByFile = Map.groupBy(
    tests.flatMap((test) => test.uses.map((file) => ({ file, version: test.diff.tip }))),
    ({ file }) => file,
  );
  const uncovered = ({ path }: ReadFile): string[] =>
    (coverage?.files.find((file) => file.path === path)?.uncovered ?? []).map(
      ({ line, endLine }) => `${path}:${line}-${endLine}`,
    );

  return {
    id: 'testing',
    label: 'Testing',
    layer: 'testing',
    files: material.files.filter(({ path }) => !isProse(path)),
    reads: 'uncounted',
    task: ({ files }) =>
      paragraphs(
        tests.length === 0 && 'The change touches no test file.',
        describeInventory(inventory, files),
        listed('Changed lines that no test ran:', files.flatMap(uncovered), 60),

        instructions,
      ),
    basis: (file) => [
      instructions,
      uncovered(file),
      (testsByFile.get(file) ?? []).map(({ version }) => version),
    ],
  };
}

function checklistsPass({ material, config }: PassSetting): Pass {
  const applying = (files: readonly ReadFile[]): ReviewConfig['checklists'] =>
    config.checklists.filter((checklist) => files.some(({ path }) => checklist.files.includes(path)));
  return {
    id: 'checklists',
    label: 'Checklists',
    layer: 'quality',
    concerns: [],
    files: material.files.filter((file) => applying([file]).length > 0),
    reads: 'uncounted',
    task: ({ files }) =>
      paragraphs(
        ...applying(files).map(({ name, criteria, files: paths }) => {
          const own = files.map(({ path }) => path).filter((path) => paths.includes(path));
          const heading = own.length < files.length ? `# ${name}, for ${listSome(own, 40)}` : `# ${name}`;
          return listed(
            heading,
            criteria.map(({ id, text }) => `${id}: ${text}`),
          );
        }),
        promptText('checklists'),
      ),
    basis: (file) => [promptText('checklists'), applying([file]).map(({ criteria }) => criteria)],
  };
}

async function layerPasses(setting: PassSetting, rules: Pass[]): Promise<Pass[]> {
  const { material } = setting;
  const inventory = [...(await material.statics.change.tip.list()).keys()].filter(
    (path) => isTestFile(path) && material.source.whyWithheld(path) === null,
  );
  return [
    // In a part, whatever the rest implements would seem to be missing.
    ...(material.isWhole ? [requirementsPass(setting)] : []),
    architecturePass(setting),
    ...REVIEWERS.map((reviewer) => reviewerPass(reviewer, setting)),
    ...rules,
    checklistsPass(setting),
    testingPass(setting, inventory),
    lookPass(2, setting),
  ];
}

/** Those with something to read, in the order in which they run. A thorough review adds looks as it goes. */
export async function passesFor(setting: PassSetting, extent: Effort | 'rules'): Promise<Pass[]> {
  const rules = setting.config.rules.map((rule) => rulePass(rule, setting));
  let passes = rules;
  if (extent === 'quick') passes = [quickPass(setting), ...rules];
  else if (extent !== 'rules') passes = await layerPasses(setting, rules);
  return passes.filter(({ files }) => files.length > 0);
}
