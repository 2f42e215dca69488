import { z } from 'zod';
import { AssayError } from '#contract/errors.ts';
import type { Tool } from './prompt.ts';
import type { ToolCall, ToolResult } from './provider.ts';
import { estimateTokens } from './tokens.ts';

/** Whatever goes wrong becomes a result, so that the model can correct itself. */
export async function runToolCall(
  tools: readonly Tool[],
  { id, name, input }: ToolCall,
  signal: AbortSignal | undefined,
): Promise<ToolResult> {
  const failed = (text: string): ToolResult => ({ id, name, text, isError: true });
  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool) return failed(`There is no tool "${name}". Use one of: ${tools.map((t) => t.name).join(', ')}.`);
  const parsed = tool.input.safeParse(input);
  if (!parsed.success) return failed(`The arguments are not valid.\n${z.prettifyError(parsed.error)}`);
  try {
    const text = await tool.run(parsed.data, signal);
    return { id, name, text: text.trim() === '' ? '(empty)' : text, isError: false };
  } catch (error) {
    if (error instanceof AssayError) return failed(`${error.message} ${error.hint}`);
    return failed((error instanceof Error && error.message) || 'The tool failed.');
  }
}

const CUT_NOTE = '\n[Cut here: the rest does not fit the context window. Answer from what you have.]';

/** Cuts at the end of a line, and says so. */
export function cutToFit(text: string, tokens: number): string {
  if (estimateTokens(text) <= tokens) return text;
  let kept = text;
  while (kept !== '' && estimateTokens(kept + CUT_NOTE) > tokens) {
    const share = Math.min(0.95, Math.max(0, tokens) / estimateTokens(kept + CUT_NOTE));
    kept = kept.slice(0, Math.floor(kept.length * share));
  }
  const lineEnd = kept.lastIndexOf('\n');
  return (lineEnd > 0 ? kept.slice(0, lineEnd) : kept.toWellFormed()) + CUT_NOTE;
}

export const LAST_STEP_NOTE =
  '\n\n[No more tool calls are allowed. Answer now, and say what you could not check.]';
