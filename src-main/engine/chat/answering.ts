import { answerText, type AnswerMessage, type AnswerState } from '#contract/chat-message.ts';
import { problemOf } from '#contract/errors.ts';
import type { StopReason } from '#contract/models.ts';
import { count } from '#contract/wording.ts';
import { arrange } from './context/tiers.ts';
import type { Assembly } from './context/assemble.ts';
import { finishTurn, runTurn } from '../models/index.ts';
import type { AnswerWriter } from './answer-writer.ts';
import { checkCitations } from './citations.ts';
import { compact } from './compaction.ts';
import type { Memory } from './conversation-store.ts';
import { assembleQuestion, type Question, type ChatSetup } from './request.ts';

const STATES: Record<StopReason, AnswerState> = {
  done: 'complete',
  cancelled: 'stopped',
  cutOff: 'cutOff',
  stepLimit: 'cutOff',
  refused: 'refused',
  truncated: 'failed',
  windowFull: 'failed',
  capReached: 'failed',
  malformed: 'failed',
  failed: 'failed',
};

export interface AnswerJob {
  setup: ChatSetup;
  question: Question;
  writer: AnswerWriter;
  signal: AbortSignal;
  remember(memory: Memory): void;
}

/** Compacts the history first, if it has outgrown its room. */
async function fitPrompt(job: AnswerJob): Promise<{ assembly: Assembly; memory: Memory }> {
  const { setup, question, writer, signal } = job;
  const { assembly: first, history } = await assembleQuestion(setup, question);
  if (first.history.turnsLeftOut === 0) return { assembly: first, memory: question.memory };

  writer.emit({ type: 'status', text: 'Summarising the earlier conversation' });
  const onUsage = writer.addUsage.bind(writer);
  const compacted = await compact({
    model: setup.model,
    history,
    room: first.history.room,
    signal,
    onUsage,
  });
  const memory = { ...question.memory, compacted: compacted ?? question.memory.compacted };
  const { assembly } = await assembleQuestion(setup, { ...question, memory });
  const { turnsLeftOut } = assembly.history;
  if (turnsLeftOut > 0 && !signal.aborted) {
    writer.addNotice(
      `The model did not see ${count(turnsLeftOut, 'earlier turn')}, which could not be summarised.`,
    );
  }
  return { assembly, memory };
}

async function requestAnswer(job: AnswerJob): Promise<Pick<AnswerMessage, 'state' | 'problem'>> {
  const { setup, writer, signal } = job;
  const { tools } = setup.context;
  const { assembly, memory } = await fitPrompt(job);
  const { pieces, memory: cache } = arrange(assembly.parts, setup.model.info, memory.cache);
  job.remember(memory);
  const end = await finishTurn(runTurn(setup.model, { sections: pieces, tools }, { signal }), (event) => {
    // Only a request that the provider has begun to answer has left anything in its cache.
    if (event.type === 'start') job.remember({ ...memory, cache: { ...cache, sentAt: Date.now() } });
    writer.follow(event, tools);
  });
  return { state: STATES[end.stop], ...(end.problem && { problem: end.problem }) };
}

/** Streams an answer into its writer, and says how it ended. It never throws. */
export async function answer(job: AnswerJob): Promise<Partial<AnswerMessage>> {
  const ending = await requestAnswer(job).catch((error: unknown) => ({
    state: 'failed' as const,
    problem: problemOf(error),
  }));
  const { subject } = job.setup.context.source;
  // The snapshots are gone if the review was closed meanwhile, and the answer is still worth keeping.
  const citations = await checkCitations(subject, answerText(job.writer.answer)).catch(() => []);
  return { ...ending, citations };
}
