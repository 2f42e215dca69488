import type { ForgeWords } from '#contract/forges.ts';
import { client, Resource, settings } from '../../client/index.ts';

export const PLAIN_WORDS: Omit<ForgeWords, 'kind'> = { name: 'the server', pull: 'pull request', sign: '#' };

/** The words of a repository's forge, or plain ones while it has none. Call it while a component is being set up. */
export function followForgeWords(repo: () => string): () => typeof PLAIN_WORDS {
  const repository = new Resource((signal) => {
    void settings.current;
    return client.pulls.repository({ repo: repo() }, { signal });
  });
  return () => repository.value?.forge ?? PLAIN_WORDS;
}
