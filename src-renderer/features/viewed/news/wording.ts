import { printableName } from '#contract/printable.ts';
import type { BranchNews, DiskNews } from '#contract/viewed.ts';
import { count, listSome } from '#contract/wording.ts';

/** `uncommitted`: files were edited on top of the commits under review. */
export type CurrentNews = ({ kind: 'branch' } & BranchNews) | ({ kind: 'disk' | 'uncommitted' } & DiskNews);

export interface NewsWords {
  title: string;
  detail: string;
  action: string;
}

function describeBranch({ ref, commits, rewritten }: BranchNews): string {
  if (!rewritten) return `${ref} has ${count(commits, 'new commit')}.`;
  return commits > 0
    ? `${ref} was rewritten, with ${count(commits, 'new commit')}.`
    : `${ref} was moved back to an earlier commit.`;
}

export function describeNews(news: CurrentNews): NewsWords {
  if (news.kind === 'branch') {
    const detail = 'Your marks and comments follow the code.';
    return { title: describeBranch(news), detail, action: 'Load the new commits' };
  }
  if (news.checkedOut !== null) {
    const detail = 'Your marks and comments stay with the branch that you made them on.';
    return { title: `${news.checkedOut} is checked out now.`, detail, action: 'Load the changes' };
  }
  const [files, detail] = [count(news.paths.length, 'file'), listSome(news.paths.map(printableName))];
  return news.kind === 'disk'
    ? { title: `${files} changed on disk.`, detail, action: 'Load the changes' }
    : { title: `Uncommitted changes in ${files}.`, detail, action: 'Include them' };
}
