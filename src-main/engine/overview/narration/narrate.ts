import { AssayError } from '#contract/errors.ts';
import type { Narration, NarrationEstimate } from '#contract/overview.ts';
import { count } from '#contract/wording.ts';
import type { Change } from '../../change/index.ts';
import {
  costOf,
  estimatePromptTokens,
  finishTurn,
  runTurn,
  SpendingCap,
  warnIfUnconfined,
  type AnswerStore,
} from '../../models/index.ts';
import { placeHunks, shorten } from './place.ts';
import { buildPrompt, listFiles, type ListedFile, type NarrationInput } from './prompt.ts';

const MOST_FILES = 400;
const TYPICAL_ANSWER = { tokens: 1200, tokensPerFile: 8 };

const keyOf = ({ base, tip }: Change): string => `walkthrough 1 ${base.tree} ${tip.tree}`;

function filesToNarrate({ change, chapters }: NarrationInput): ListedFile[] {
  const files = listFiles(change, chapters);
  if (files.length === 0) {
    throw new AssayError(
      'NOTHING_TO_NARRATE',
      'All of this change is mechanical, so a model has nothing to group.',
      {
        hint: 'Read its one chapter, or ask about it in the chat.',
      },
    );
  }
  if (files.length > MOST_FILES) {
    throw new AssayError(
      'TOO_LARGE_TO_NARRATE',
      `A model can group up to ${MOST_FILES} files, and this change has ${count(files.length, 'file')} to read.`,
      { hint: 'Show one commit, or a few, and narrate those.' },
    );
  }
  return files;
}

export function readNarration(store: AnswerStore, change: Change): Narration | null {
  return store.read<Narration>(keyOf(change));
}

export async function estimateNarration(input: NarrationInput): Promise<NarrationEstimate> {
  const files = filesToNarrate(input);
  const { name, isAgent, price } = input.model.info;
  const inputTokens = estimatePromptTokens((await buildPrompt(input, files)).prompt);
  const outputTokens = TYPICAL_ANSWER.tokens + TYPICAL_ANSWER.tokensPerFile * files.length;
  return {
    model: name,
    isAgent,
    inputTokens,
    costUsd: costOf(price, { inputTokens, outputTokens }),
    warnings: warnIfUnconfined([input.model]),
  };
}

/** A failure leaves an earlier narration as it was. */
export async function narrate(
  store: AnswerStore,
  input: NarrationInput,
  { maxCostUsd, signal }: { maxCostUsd: number; signal: AbortSignal | undefined },
): Promise<Narration> {
  const files = filesToNarrate(input);
  const { prompt, unseenHunks } = await buildPrompt(input, files);
  const { output, problem, usage } = await finishTurn(
    runTurn(input.model, prompt, { signal, cap: new SpendingCap(maxCostUsd) }),
  );
  if (!output) {
    signal?.throwIfAborted();
    const {
      code = 'NARRATION_REFUSED',
      message = 'The model gave no answer.',
      hint = 'Try again.',
    } = problem ?? {};
    throw new AssayError(code, message, { hint });
  }
  const { chapters, mendedHunks } = placeHunks(output, files);
  const narration: Narration = {
    summary: shorten(output.summary),
    chapters: [...chapters, ...input.chapters.filter(({ role }) => role === 'mechanical')],
    model: input.model.info.name,
    usage,
    mendedHunks,
    unseenHunks,
  };
  store.dropOld();
  store.keep(keyOf(input.change), narration);
  return narration;
}
