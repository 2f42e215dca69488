import { branchLabel } from '#contract/pulls.ts';

/** The words of the open repository's forge, for text that has no pull request at hand. */
class CurrentForge {
  words = $state.raw({ pull: 'pull request', sign: '#' });

  labelOf(branch: string): string {
    return branchLabel(branch, this.words.sign);
  }
}

export const currentForge = new CurrentForge();
