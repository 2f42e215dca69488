import type { ContextPlan, FetchedPage, Inspection } from '#contract/chat-context.ts';
import type { ChatMessage, PromptMessage } from '#contract/chat-message.ts';
import type { Problem } from '#contract/errors.ts';
import { arrange } from './context/tiers.ts';
import { assemble, type Assembly } from './context/assemble.ts';
import type { ChatContext } from './context/chat-context.ts';
import {
  costOf,
  estimatePromptTokens,
  previewRequest,
  warnIfUnconfined,
  type Model,
} from '../models/index.ts';
import type { Memory } from './conversation-store.ts';
import { buildHistory, promptText, type History } from './history.ts';

export interface ChatSetup {
  context: ChatContext;
  model: Model;
  /** Why the model cannot be called. A plan and a preview need no key. */
  modelProblem: Problem | null;
}

/** A prompt with all that it needs, the conversation before it included. */
export interface Question {
  prompt: PromptMessage;
  ticked: string[];
  pages: FetchedPage[];
  earlier: ChatMessage[];
  memory: Memory;
  notices: string[];
}

export async function assembleQuestion(
  { context }: ChatSetup,
  { prompt, ticked, pages, earlier, memory }: Question,
): Promise<{ assembly: Assembly; history: History }> {
  const { whyWithheld } = context.source;
  const history = buildHistory(earlier, memory.compacted, whyWithheld);
  const turns = history.turns.map(({ pieces }) => pieces);
  const request = { ticked, pages, turns, summary: history.summary, prompt: promptText(prompt, whyWithheld) };
  return { assembly: await assemble(context, request), history };
}

export function describePlan(
  { context, model, modelProblem }: ChatSetup,
  question: Question,
  assembly: Assembly,
): ContextPlan {
  const { info } = model;
  const assumed = `Assay does not know this model's window, and assumes ${info.contextWindow.toLocaleString('en-US')} tokens. Set the real size in Settings.`;
  return {
    model: modelProblem ? null : info.name,
    window: info.contextWindow,
    limit: context.budget.limit,
    tokens: assembly.tokens,
    sections: assembly.sections,
    files: assembly.files,
    estimatedCostUsd: modelProblem ? null : costOf(info.price, { inputTokens: assembly.tokens }),
    blocked: modelProblem ?? assembly.overflow,
    notices: [
      ...question.notices,
      ...(info.isWindowAssumed && !modelProblem ? [assumed] : []),
      ...warnIfUnconfined([model]),
    ],
  };
}

export async function inspectQuestion(setup: ChatSetup, question: Question): Promise<Inspection> {
  const { assembly } = await assembleQuestion(setup, question);
  const { tools } = setup.context;
  // A provider takes no prompt that ends without the user's words.
  const { conversation } = assembly.parts;
  const last = conversation.at(-1);
  const ended = last?.tokens === 0 ? conversation.with(-1, { ...last, text: '…', tokens: 1 }) : conversation;
  const { pieces } = arrange(
    { ...assembly.parts, conversation: ended },
    setup.model.info,
    question.memory.cache,
  );
  const preview = await previewRequest(setup.model, { sections: pieces, tools });
  const tiers = new Map(pieces.map(({ name, tier }) => [name, tier]));
  return {
    plan: describePlan(setup, question, assembly),
    sections: [
      {
        name: 'Tools',
        role: 'tools',
        tier: 'L0',
        text: tools.map(({ name, description }) => `${name}: ${description}`).join('\n'),
        tokens: estimatePromptTokens({ sections: [], tools }),
        breakpoint: false,
      },
      ...preview.sections.map(({ name, role, text, tokens, cache = false }) => {
        return { name, role, tier: tiers.get(name) ?? 'active', text, tokens, breakpoint: cache };
      }),
    ],
    body: JSON.stringify(preview.body, null, 2),
  };
}
