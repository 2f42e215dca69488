import type { Layer } from '#contract/finding.ts';
import { REVIEWERS, type Reviewer } from '#contract/review-details.ts';
import { capitalised, listSome } from '#contract/wording.ts';
import type { ReviewConfig, Rule } from '../../config/index.ts';
import { fenced } from '../../models/tools/index.ts';
import { isTestFile } from '../../code/languages/index.ts';
import { hintsFor } from '../prepare/hints.ts';
import type { Group } from '../prepare/manifest.ts';
import { isProse, type Material, type ReadFile } from '../prepare/material.ts';
import { listed, paragraphs, promptText } from '../prompts.ts';

export interface Pass {
  id: string;
  label: string;
  layer: Layer;
  files: ReadFile[];
  /** `all`: what it leaves unread is sent again. `some`: what it reads counts in the ledger. */
  reads: 'all' | 'some' | 'uncounted';
  rule?: Rule;
  /** What follows the manifest. */
  task(group: Group): string;
  /** All that its answer about one file rests on, besides the code. */
  basis(file: ReadFile): unknown;
}

interface PassSetting {
  material: Material;
  config: ReviewConfig;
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

function reviewerPass(id: Reviewer, { material, config }: PassSetting): Pass {
  const layer = id === 'security' ? 'security' : 'quality';
  const instructions = paragraphs(promptText(id), config.mode.layers[layer]);
  return {
    id,
    label: capitalised(id),
    layer,
    files: material.files,
    reads: id === 'correctness' ? 'all' : 'some',
    task: (group) =>
      paragraphs(
        instructions,
        id === 'correctness' ? 'Read every hunk that is not shown.' : hintsFor(id, group),
      ),
    basis: () => instructions,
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
    task: () => paragraphs(promptText('rule'), 'Read every hunk that is not shown.'),
    basis: () => [promptText('rule'), rule.body],
  };
}

function requirementsPass({ material, config }: PassSetting): Pass {
  const documents = config.requirements.filter(({ path }) => material.source.whyWithheld(path) === null);
  // They may come from outside the repository, where no tool reaches.
  const task = paragraphs(
    quoted(documents, Infinity),
    promptText('requirements'),
    config.mode.layers.requirements,
  );
  return {
    id: 'requirements',
    label: 'Requirements',
    layer: 'requirements',
    files: documents.length > 0 ? material.files : [],
    reads: 'uncounted',
    task: () => task,
    basis: () => task,
  };
}

function architecturePass({ material, config, maxCharacters }: PassSetting): Pass {
  const governing = (files: readonly ReadFile[]): ReviewConfig['architecture'] =>
    config.architecture.filter(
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

function testingPass({ material, config }: PassSetting, inventory: readonly string[]): Pass {
  const { gates, coverage } = material.statics.gates;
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
  const changedTests = tests.map(({ path }) => path);
  return {
    id: 'testing',
    label: 'Testing',
    layer: 'testing',
    files: material.files.filter(({ path }) => !isProse(path)),
    reads: 'uncounted',
    task: ({ files }) =>
      paragraphs(
        listed('Test files in the change:', changedTests, 30) || 'The change touches no test file.',
        listed('Test files in the repository:', inventory, 30) || 'The repository has no test files.',
        listed('Changed lines that no test ran:', files.flatMap(uncovered), 60),
        listed(
          'Gates:',
          gates.map(({ name, status }) => `${name}: ${status}`),
        ),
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

/** Those with something to read, in the order in which they run. `onlyRules` leaves out all others. */
export async function passesFor(setting: PassSetting, onlyRules: boolean): Promise<Pass[]> {
  const { material, config } = setting;
  const rules = config.rules.map((rule) => rulePass(rule, setting));
  const inventory = [...(await material.statics.change.tip.list()).keys()].filter(
    (path) => isTestFile(path) && material.source.whyWithheld(path) === null,
  );
  const passes = onlyRules
    ? rules
    : [
        // In a part, whatever the rest implements would seem to be missing.
        ...(material.isWhole ? [requirementsPass(setting)] : []),
        architecturePass(setting),
        ...REVIEWERS.map((reviewer) => reviewerPass(reviewer, setting)),
        ...rules,
        checklistsPass(setting),
        testingPass(setting, inventory),
      ];
  return passes.filter(({ files }) => files.length > 0);
}
