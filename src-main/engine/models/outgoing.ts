import { toAgentPrompt } from './agents/prompt.ts';
import { maskOutgoing } from './mask.ts';
import { jsonSchemaOf, specOf, type Prompt, type Section } from './prompt.ts';
import type { ApiModel, Model, Request } from './provider.ts';
import { openProvider } from './providers/index.ts';
import { estimatePromptTokens, estimateSectionTokens, promptRoom } from './tokens.ts';
import { costOf } from './usage.ts';

/** An empty section hands its breakpoint to the one before it. */
function withoutEmpty(sections: readonly Section[]): Section[] {
  const kept: Section[] = [];
  for (const section of sections) {
    const last = kept.at(-1);
    if (section.text.trim() !== '') kept.push({ ...section });
    else if (last && section.cache) last.cache = true;
  }
  return kept;
}

/** Later requests in the turn only append to this one: vendors reject thinking whose prompt has changed. */
export async function firstRequest(model: Model, prompt: Prompt, key: string | null): Promise<Request> {
  const sections = withoutEmpty(prompt.sections);
  for (const section of sections) section.text = await maskOutgoing(section.text, key);
  return {
    providerId: model.info.provider,
    modelId: model.info.id,
    cacheBreakpoints: model.info.cacheBreakpoints,
    sections,
    tools: (prompt.tools ?? []).map(specOf),
    outputSchema: prompt.output ? jsonSchemaOf(prompt.output, 'output') : null,
    exchanges: [],
    maxOutputTokens: model.info.maxOutputTokens,
  };
}

export interface RequestPreview {
  /** The JSON body, exactly as it would be sent. For an agent, what Assay hands to it. */
  body: object;
  /** As sent: masked, and without the empty ones. */
  sections: (Section & { tokens: number })[];
  /** Estimated, tools and schema included. */
  tokens: number;
  fitsWindow: boolean;
  /** Of the prompt alone, with no cache hit. Null where the price is unknown. */
  costUsd: number | null;
}

/** The vendor's SDK builds the request, and is stopped at its `fetch`. */
async function captureBody(model: ApiModel, request: Request): Promise<object> {
  let body: object | undefined;
  const provider = await openProvider(model.protocol, {
    baseUrl: 'http://preview.invalid',
    key: 'none',
    fetch(_url, init) {
      body = JSON.parse(String(init?.body)) as object;
      return Promise.reject(new Error('A preview is not sent'));
    },
  });
  try {
    for await (const event of provider.send(request, undefined)) void event;
  } catch (error) {
    if (!body) throw error;
  }
  return body ?? {};
}

/** Needs no key and sends nothing. */
export async function previewRequest(model: Model, prompt: Prompt): Promise<RequestPreview> {
  const request = await firstRequest(model, prompt, await model.storedKey());
  const body = model.protocol === 'agent' ? toAgentPrompt(request) : await captureBody(model, request);
  const tokens = estimatePromptTokens({ ...prompt, sections: request.sections });
  return {
    body,
    sections: request.sections.map((section) => ({
      ...section,
      tokens: estimateSectionTokens(section.text),
    })),
    tokens,
    fitsWindow: tokens <= promptRoom(model.info),
    costUsd: costOf(model.info.price, { inputTokens: tokens }),
  };
}
