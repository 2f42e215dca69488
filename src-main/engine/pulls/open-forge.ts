import type { PullRequest } from '#contract/pulls.ts';
import type { Forge } from './forge.ts';
import type { HostedRepo } from './hosts/host.ts';
import { FORGE_KINDS } from './registry.ts';
import { invalidAnswer } from './transport/failures.ts';
import { Transport, type TransportOptions } from './transport/transport.ts';

/** Adds what holds for every forge: posted text is made safe, and the ids that git is given are commit ids. */
export function openForge(hosted: HostedRepo, options: TransportOptions): Forge {
  const kind = FORGE_KINDS.find((one) => one === hosted.host.kind);
  if (!kind) throw new Error(`${hosted.host.kind.words.name} is not among the kinds of forge.`);
  const { token, signal, proxyEnv } = options;
  const api = kind.connect(new Transport(hosted, options, kind.explainFailure));
  const makeSafe = (markdown: string): string => kind.makeSafe?.(markdown) ?? markdown;
  const { sign, pull: pullWord } = kind.words;

  async function getPull(number: number): Promise<PullRequest> {
    const refusal = (): Error =>
      invalidAnswer(hosted, `What came back for ${sign}${number} is not a ${pullWord}.`);
    // An answer of another shape fails where the forge reads a field that it lacks.
    const pull = await api.getPull(number).catch((error: unknown) => {
      throw error instanceof TypeError ? refusal() : error;
    });
    if (![pull.head, pull.base].every((id) => /^[0-9a-f]{40,64}$/.test(id))) throw refusal();
    return pull;
  }

  return {
    ...api,
    ...{ kind, hosted, token, signal, proxyEnv, makeSafe, getPull },
    createReview: (pull, event, body, comments) =>
      api.createReview(
        pull,
        event,
        makeSafe(body),
        comments.map((comment) => ({ ...comment, body: makeSafe(comment.body) })),
      ),
    editThread: (number, thread, body) => api.editThread(number, thread, makeSafe(body)),
    createReply: (number, thread, body) => api.createReply(number, thread, makeSafe(body)),
    createNote: (number, body) => api.createNote(number, makeSafe(body)),
    editNote: (number, id, body) => api.editNote(number, id, makeSafe(body)),
  };
}
