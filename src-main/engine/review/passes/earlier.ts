import type { Finding } from '#contract/finding.ts';
import { placeOf } from '#contract/review-wording.ts';
import type { Group } from '../prepare/manifest.ts';
import type { Material } from '../prepare/material.ts';
import { listed, paragraphs } from '../prompts.ts';
import type { Pass } from './passes.ts';
import type { Answer } from './plan.ts';

const MAX_SCENARIO_CHARACTERS = 160;

type Found = Pick<Finding, 'path' | 'line' | 'title' | 'scenario'>;

/** Those in the group's files, and those in files that the change leaves alone, which any group may have caused. */
function concerning<One extends Found>(
  { files, source }: Material,
  group: Group,
  found: readonly One[],
): One[] {
  const elsewhere = new Set(files.filter((file) => !group.files.includes(file)).map(({ path }) => path));
  return found.filter(({ path }) => !elsewhere.has(path) && source.whyWithheld(path) === null);
}

const titlesOf = (found: readonly Found[]): string[] => [
  ...new Set(found.map((one) => `${placeOf(one)} ${one.title}`)),
];

export function describeStaticFindings(material: Material, group: Group): string {
  const sendable = concerning(material, group, material.statics.findings).filter(
    (one) => material.source.whyFindingWithheld(one) === null,
  );
  const titles = titlesOf(sendable);
  return listed(
    'Static checks have reported these, so do not repeat them:',
    titles,
    group.isEmbedded ? 25 : 5,
  );
}

/** For a look, which must be able to tell a new fault from one that is known. */
export function describeFound(material: Material, group: Group, found: readonly Found[]): string {
  const entries = concerning(material, group, found).map(({ scenario = '', ...one }) =>
    `${placeOf(one)} ${one.title}. ${scenario.replace(/\s+/g, ' ').slice(0, MAX_SCENARIO_CHARACTERS).toWellFormed()}`.trim(),
  );
  return listed('# Found so far', [...new Set(entries)], 100) || 'The reviewers have found nothing so far.';
}

/** What the static checks, the scanners and the passes that gave `answers` found in a group's files. */
export function describeEarlier(
  material: Material,
  pass: Pass,
  group: Group,
  answers: readonly Answer[],
): string {
  const claims = answers.flatMap((answer) => answer.claims);
  if (pass.isLook)
    return paragraphs(describeStaticFindings(material, group), describeFound(material, group, claims));
  const unmet = answers.flatMap(({ requirements }) => requirements).filter(({ status }) => status !== 'met');
  return paragraphs(
    describeStaticFindings(material, group),
    // A claim may yet be dropped, and a later reviewer's answer may outlive it, so it must silence nobody.
    listed(
      'Claimed earlier, and not yet verified. Report any that is real and within your task:',
      titlesOf(concerning(material, group, claims)),
      25,
    ),
    listed(
      'Requirements found not to be met:',
      unmet.map(({ text, status }) => `${text} (${status})`),
      15,
    ),
  );
}
