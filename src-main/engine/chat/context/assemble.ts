import type { FetchedPage, PlannedFile, PlannedSection } from '#contract/chat-context.ts';
import type { Problem } from '#contract/errors.ts';
import { count } from '#contract/wording.ts';
import { estimatePromptTokens } from '../../models/index.ts';
import { SHARES } from './budget.ts';
import type { ChatContext } from './chat-context.ts';
import { fenced } from '../../models/tools/index.ts';
import { piece, tokensOf, type Piece } from './piece.ts';
import { pickFiles } from './picked-files.ts';
import type { PromptParts } from './tiers.ts';

/** The shares of their usual room that the maps, the tree and the summary are tried at. */
const SCALES = [1, 1 / 2, 1 / 4, 1 / 8];
const FILES_NAMED = 5;

export interface ContextRequest {
  ticked: readonly string[];
  pages: readonly FetchedPage[];
  /** Oldest first. A turn is sent whole or not at all. */
  turns: readonly Piece[][];
  /** Stands for the turns before those. */
  summary: Piece[];
  prompt: string;
}

export interface Assembly {
  parts: PromptParts;
  sections: PlannedSection[];
  files: PlannedFile[];
  tokens: number;
  /** The room for the turns and their summary, and how many of the oldest turns found none. */
  history: { room: number; turnsLeftOut: number };
  /** Set when what the user chose does not fit. Such a prompt must not be sent. */
  overflow: Problem | null;
}

function pagePiece({ url, title, text, cut }: FetchedPage): Piece {
  const note = cut ? `${url} is cut short` : undefined;
  return piece(`Page ${url}`, `## Web page: ${title}\n${url}\n${fenced(text)}${cut ? '\n[Cut here.]' : ''}`, {
    note,
  });
}

function fitHistory(
  { turns, summary }: ContextRequest,
  room: number,
): { pieces: Piece[]; turnsLeftOut: number } {
  const opening = tokensOf(summary) <= room ? summary : [];
  let left = room - tokensOf(opening);
  const turnsLeftOut = turns.findLastIndex((turn) => (left -= tokensOf(turn)) < 0) + 1;
  return { pieces: [...opening, ...turns.slice(turnsLeftOut).flat()], turnsLeftOut };
}

function describeOverflow(needed: number, limit: number, files: readonly PlannedFile[]): Problem {
  const sent = files.filter(({ state }) => state === 'full' || state === 'partial');
  const largest = sent.toSorted((a, b) => b.tokens - a.tokens).slice(0, FILES_NAMED);
  const canUntick = tokensOf(sent) >= needed - limit;
  return {
    code: 'CONTEXT_OVERFLOW',
    message: `This would take about ${count(needed, 'token')}, and the model has room for ${limit.toLocaleString('en-US')}.`,
    hint: canUntick
      ? `Untick files worth ${count(needed - limit, 'token')}, or choose a model with a larger window. The model can still read unticked files.`
      : 'Shorten the prompt, remove a page or a selection, or choose a model with a larger window.',
    paths: largest.map(({ path }) => path),
  };
}

function planSection(id: PlannedSection['id'], label: string, pieces: readonly Piece[]): PlannedSection {
  const note = pieces.flatMap((one) => one.note ?? []).join('. ');
  return { id, label, tokens: tokensOf(pieces), ...(note ? { note } : {}) };
}

/** What the user chose comes first, then the conversation, and the maps and the tree take what is left. */
export async function assemble(context: ChatContext, request: ContextRequest): Promise<Assembly> {
  const { limit, target } = context.budget;
  const pages = request.pages.map(pagePiece);
  const prompt = piece('Prompt', request.prompt);
  const instructionTokens = estimatePromptTokens({ sections: [context.instructions], tools: context.tools });
  let background = await context.background(0);

  const smallest = instructionTokens + background.tokens;
  const { picked, files } = await pickFiles(context.source, request.ticked, limit - smallest);
  const [contents, diffs] = [picked.flatMap(({ content }) => content), picked.flatMap(({ diff }) => diff)];
  const chosen = tokensOf([...pages, ...contents, ...diffs, prompt]);
  const spare = limit - smallest - chosen;

  // However long the last turn was, the next prompt is likely to be about it.
  const wanted = Math.max(
    target * SHARES.history,
    tokensOf([...request.summary, ...(request.turns.at(-1) ?? [])]),
  );
  const room = Math.max(0, Math.floor(Math.min(wanted, spare)));
  const { pieces: history, turnsLeftOut } = fitHistory(request, room);

  const others = instructionTokens + chosen + tokensOf(history);
  for (const scale of spare > 0 ? SCALES : []) {
    const larger = await context.background(scale);
    if (others + larger.tokens > limit) continue;
    background = larger;
    break;
  }

  const { symbolMap, tree, summary, preChangeMap } = background;
  const earlier = `${count(turnsLeftOut, 'earlier turn')} will be summarised first`;
  return {
    parts: {
      head: [context.instructions, symbolMap],
      tree: [tree],
      pages,
      review: [...summary, ...preChangeMap],
      files: picked,
      conversation: [...history, prompt],
    },
    sections: [
      { id: 'instructions', label: 'Instructions and tools', tokens: instructionTokens } as const,
      planSection('symbolMaps', 'Symbol maps', [symbolMap, ...preChangeMap]),
      planSection('fileTree', 'File tree', [tree]),
      planSection('urls', 'Web pages', pages),
      planSection('review', 'Review summary', summary),
      planSection('diffs', 'Reverse diffs', diffs),
      planSection('files', 'Ticked files', contents),
      { ...planSection('history', 'Conversation', history), ...(turnsLeftOut > 0 && { note: earlier }) },
      planSection('prompt', 'Prompt', [prompt]),
    ].filter((section) => section.tokens > 0 || 'note' in section),
    files,
    tokens: others + background.tokens,
    history: { room, turnsLeftOut },
    overflow: spare < 0 ? describeOverflow(smallest + chosen, limit, files) : null,
  };
}
