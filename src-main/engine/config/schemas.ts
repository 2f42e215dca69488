import { posix } from 'node:path';
import { z } from 'zod';
import { LAYERS, type Layer } from '#contract/finding.ts';
import { splitPatterns } from '../platform/paths/index.ts';
import { strictKeys } from './yaml-file.ts';

const CONFIG_VERSION = 1;
export const BUILT_IN_CHECKLISTS = ['security', 'performance', 'style'] as const;

const text = z.string().trim().min(1, 'cannot be empty');
const slug = text.regex(/^\w[\w.:-]*$/, 'may hold only letters, digits and "_.:-"');
const unquoteNumber = (value: unknown): unknown =>
  typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value;
const seconds = z.preprocess(
  unquoteNumber,
  z.number().positive('must be above 0').max(86_400, 'can be at most 86400'),
);
const flag = z.union([z.boolean(), z.stringbool()]);

function oneOrMore<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.union([item, z.array(item)]).transform((value) => [value].flat() as z.output<Item>[]);
}

const innerPath = text
  .transform((path) => posix.normalize(path.replaceAll('\\', '/')).replace(/^\.\/?$|\/$/, ''))
  .refine((path) => !/^(\/|[a-z]:|\.\.(\/|$))/i.test(path), 'must be a relative path inside the repository');

const patterns = oneOrMore(text.max(1000, 'is too long for a pattern')).transform((list) =>
  list.flatMap(splitPatterns),
);

function requireUniqueNames(list: { name: string }[], context: z.RefinementCtx): void {
  list.forEach(({ name }, index) => {
    if (list.findIndex((other) => other.name === name) === index) return;
    context.addIssue({ code: 'custom', path: [index, 'name'], message: `repeats "${name}"` });
  });
}

const commands = z
  .array(
    strictKeys({
      name: text.regex(/^[^=\n]+$/, 'must be one line, without "="'),
      command: text.describe('A shell command.'),
      directory: innerPath.optional().describe("Where it runs, from the repository's root."),
      timeoutSeconds: seconds.optional(),
    }),
  )
  .superRefine(requireUniqueNames);

export const configSchema = strictKeys({
  version: z
    .preprocess(
      unquoteNumber,
      z
        .int()
        .min(1, `must be ${CONFIG_VERSION}`)
        .max(CONFIG_VERSION, 'is newer than this Assay can read. Update Assay'),
    )
    .optional(),
  mode: slug.optional().describe('The slug of the mode that reviews use.'),
  modes: z
    .array(strictKeys({ slug, file: innerPath.optional().describe('From .framework/.') }))
    .optional()
    .describe('The mode registry. Left out, it is every file in .framework/modes/.'),
  gates: commands.optional().describe('Commands that must exit with 0. Left out, they are detected.'),
  setup: oneOrMore(text).optional().describe('Prepares a temporary checkout. Left out, it is detected.'),
  timeoutSeconds: seconds.default(900).describe('The limit for each command that sets none.'),
  scanners: commands.default([]).describe('Commands that print SARIF, or write it to {sarif}.'),
  coverage: oneOrMore(innerPath).optional().describe('lcov or Cobertura reports.'),
  ignore: patterns.optional().describe('Files to leave out of reviews, as in .gitignore.'),
  requirements: patterns.optional().describe('Where requirements and specifications live.'),
  architecture: patterns.optional().describe('Where ADRs and architecture documents live.'),
  conventions: patterns.optional().describe('Convention files, each of which governs its folder.'),
  checklists: oneOrMore(z.enum(BUILT_IN_CHECKLISTS)).optional().describe('The built-in checklists to use.'),
});
export type ConfigFile = z.output<typeof configSchema>;

const instructions = Object.fromEntries(LAYERS.map((layer) => [layer, text.optional()]));

export const modeSchema = strictKeys({
  slug,
  name: text,
  description: text,
  roleDefinition: text.describe('Who the reviewer is. It opens every prompt.'),
  layers: strictKeys(instructions as Record<Layer, z.ZodOptional<typeof text>>)
    .optional()
    .describe('Instructions for each layer, in place of the built-in ones.'),
});

export const ruleSchema = strictKeys({
  name: text,
  paths: patterns.refine((list) => list.length > 0, 'needs at least one pattern'),
  marker: text.regex(/^(<!--)?((?!-->)[^<>\n])+(-->)?$/, 'must be one HTML comment on one line').optional(),
  model: text.optional(),
  enabled: flag.default(true),
  description: text.optional(),
  // Erk's own keys, accepted so that its files work unchanged.
  timeout_minutes: z.unknown().optional(),
  allowed_tools: z.unknown().optional(),
});

export const checklistSchema = strictKeys({
  name: text.optional(),
  paths: patterns.optional(),
  enabled: flag.default(true),
  description: text.optional(),
});
