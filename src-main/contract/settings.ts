import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { EFFORTS } from './review-details.ts';

export const providerIdSchema = z
  .string()
  .regex(/^[a-z][a-z0-9-]*$/, 'use lower-case letters, digits and "-"');
const modelNameSchema = z.string().regex(/^[a-z][a-z0-9-]*\/\S+$/, 'write it as PROVIDER/ID');
export const baseUrlSchema = z.url({ protocol: /^https?$/, error: 'give an http:// or https:// address' });
export const ntfyTopicSchema = z
  .string()
  .regex(/^[\w-]{1,64}$/, 'give the topic’s name alone: up to 64 letters, digits, "-" and "_"');

const usd = z.number().nonnegative();
const rates = z.object({ input: usd, output: usd, cacheRead: usd.optional(), cacheWrite: usd.optional() });
/** USD per million tokens. A cache rate that is left out is the input rate. */
const priceSchema = rates.extend({ above: rates.extend({ promptTokens: z.int().positive() }).optional() });
export type Price = z.infer<typeof priceSchema>;

export const modelFactsSchema = z.object({
  contextWindow: z.int().min(1024).optional(),
  maxOutputTokens: z.int().min(256).optional(),
  price: priceSchema.optional(),
});
export type ModelFacts = z.infer<typeof modelFactsSchema>;

export const workspaceIdSchema = z
  .string()
  .regex(/^[\w-]+$/, 'give the workspace’s id alone, such as wrkspc_01AB');

const providerSettingsSchema = z.object({
  baseUrl: baseUrlSchema.optional(),
  /** A shell command that prints the key. */
  keyCommand: z.string().min(1).optional(),
  /** The id to use when only the provider is named. */
  model: z.string().min(1).optional(),
  /** For an Anthropic key that spans workspaces. */
  workspaceId: workspaceIdSchema.optional(),
});
export type ProviderSettings = z.infer<typeof providerSettingsSchema>;

const agentSettingsSchema = z.object({
  /** The program and arguments of an Agent Client Protocol agent. */
  command: z
    .array(z.string(), 'write it as a list, such as ["my-agent", "--acp"]')
    .refine(([program]) => program?.trim(), 'start the list with the program')
    .optional(),
  /** Gives it a seat in the consensus when another model reviews. */
  votes: z.boolean().optional(),
});

/** `settings.json`. It never holds a key, and nothing in a repository can change it. */
export const settingsSchema = z.object({
  theme: z.enum(['system', 'light', 'dark']).default('system'),
  diffColors: z.enum(['blue-orange', 'green-red']).default('blue-orange'),
  diffLayout: z.enum(['split', 'unified']).default('split'),
  /** By command id, in place of its usual keys. An empty list turns them off. */
  keybindings: z
    .record(z.string(), z.array(z.string().regex(/^[^\s()]+$/, 'write one key press, such as "$mod+k"')))
    .optional(),
  /** A program and its arguments, run with no shell. `{file}`, `{line}` and `{column}` are filled in. */
  editorCommand: z.string().min(1).optional(),
  gitPath: z.string().min(1).optional(),
  /** Left out, it is the default model of the first provider that has a key. */
  model: modelNameSchema.optional(),
  /** An id that is not built in adds an OpenAI-compatible server. */
  providers: z.record(providerIdSchema, providerSettingsSchema).default({}),
  /** By `PROVIDER/ID`. These override the shipped list. */
  models: z.record(modelNameSchema, modelFactsSchema).default({}),
  /** By name, each the model `agent/NAME`. The known agents need no entry. */
  agents: z.record(providerIdSchema, agentSettingsSchema).optional(),
  /** The most sessions of coding agents that one review may start. */
  agentSessions: z.int().min(1).default(30),
  /** How long one session may take. */
  agentMinutes: z.number().positive().max(1440).default(15),
  /** Files whose content is never sent to a model. */
  excludedPaths: z.array(z.string().min(1)).default([]),
  /** How long a provider may stay silent. */
  modelTimeoutSeconds: z.number().positive().max(86_400).default(300),
  modelRetries: z.int().min(0).max(10).default(3),
  /** The size of prompt that a chat aims for, where the model's window allows it. */
  chatBudgetTokens: z.int().min(2000).default(120_000),
  /** What one unattended review may spend, in USD. */
  reviewMaxCostUsd: z.number().nonnegative().default(5),
  /** `embedded` puts the whole diff in the reviewers' shared prompt. `auto` does where a cache makes that cheap. */
  reviewPrompt: z.enum(['auto', 'manifest', 'embedded']).default('auto'),
  reviewEffort: z.enum(EFFORTS).default('standard'),
  /** Hosts, with or without a port, whose pages the chat may fetch although their address is private. */
  privateUrlHosts: z.array(z.string().min(1)).default([]),
  /** GitHub Enterprise servers, as `https://HOST`. A token goes to no host that is not named here or in the environment. */
  githubEnterpriseUrls: z.array(baseUrlSchema).optional(),
  /** The same for the other forges, by kind: `gitlab` or `gitea`. */
  forgeUrls: z.record(z.string(), z.array(baseUrlSchema)).optional(),
  /** Merges a pull request after posting a review that is `mergeReady`. Off by default. */
  autoMerge: z.boolean().optional(),
  autoMergeMethod: z.enum(['merge', 'squash', 'rebase']).optional(),
  /** Left out, it is ntfy.sh. Nothing is sent without a topic. */
  ntfyServer: baseUrlSchema.optional(),
  ntfyTopic: ntfyTopicSchema.optional(),
  /** For a review that ends while its window is in the background. */
  systemNotifications: z.boolean().default(true),
  proxy: baseUrlSchema.optional(),
  /** PEM certificates to trust besides the system's. */
  caFile: z.string().min(1).optional(),
});
export type Settings = z.infer<typeof settingsSchema>;

/** Each named key is replaced whole; null puts it back to its default. */
export type SettingsPatch = { [Key in keyof Settings]?: Settings[Key] | null };

export const settingsContract = {
  get: oc.output(type<Settings>()),
  update: oc.input(type<SettingsPatch>()).output(type<Settings>()),
};
