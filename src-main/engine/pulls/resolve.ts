import { AssayError } from '#contract/errors.ts';
import type { Forge, PostedThread } from './forge.ts';

export const threadNotFound = ({ name }: { name: string }): AssayError =>
  new AssayError('THREAD_NOT_FOUND', `${name} does not show this thread to the token, or it was deleted.`, {
    hint: 'Check the token in Settings, then load the threads again.',
  });

export async function resolveThread(
  forge: Forge,
  number: number,
  threadId: PostedThread['id'],
  isResolved: boolean,
): Promise<void> {
  const { words } = forge.kind;
  const thread = (await forge.readThreads(number)).find(({ id }) => id === threadId);
  if (!thread) throw threadNotFound(words);
  if (forge.setResolved) return forge.setResolved(number, thread, isResolved);
  throw new AssayError('FORGE_CANNOT', `${words.name} lets no other program resolve or reopen a thread.`, {
    hint: `Do it on ${words.name}: ${thread.comments[0].url}`,
  });
}
