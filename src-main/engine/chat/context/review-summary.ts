import { count, shortId } from '#contract/wording.ts';
import { summarize, type Change } from '../../change/index.ts';
import { describeCommit, describeFile, linesWithin, type Source } from '../../models/tools/index.ts';
import { piece, type Piece } from './piece.ts';

function formatList(lines: readonly string[], kept: readonly string[], rest: string): string {
  const more = lines.length - kept.length;
  return [...kept, ...(more > 0 ? [`[${more} more: ${rest}.]`] : [])].join('\n');
}

/** The range, the commits and the changed files. The first two lines are there however few `tokens` are. */
export function reviewSummaryPiece(source: Source, change: Change, tokens: number): Piece {
  const { range, commits, files, additions, deletions } = summarize(change);
  const from = range.base === null ? 'nothing' : shortId(range.base);
  const to = shortId(range.head) + (range.uncommitted ? ' and uncommitted work' : '');

  const subjects = commits.map((commit, index) => `${index + 1}. ${describeCommit(commit)}`);
  const messages = commits.map(({ body }, index) =>
    `${subjects[index]}\n${body.replace(/^(?=.)/gm, '   ')}`.trim(),
  );
  const bodiesFit = linesWithin(messages, tokens / 2).length === commits.length;
  const keptCommits = bodiesFit ? messages : linesWithin(subjects, tokens / 2);

  const fileLines = files.map((file) => {
    const withheld = source.whyWithheld(file.path);
    return `- ${describeFile(file)}${withheld === null ? '' : `, not readable: ${withheld}`}`;
  });
  const keptFiles = linesWithin(fileLines, tokens / 2);

  const text = [
    `# Code review context\n\n## Review: ${range.branch} (${from} → ${to})`,
    `${count(commits.length, 'commit')}, ${count(files.length, 'file')} changed, +${additions} -${deletions}\n`,
    `## Commits\n${formatList(subjects, keptCommits, 'see `git_log`')}\n`,
    `## Changed files\n${formatList(fileLines, keptFiles, 'see `list_files` with `changed`')}`,
  ].join('\n');
  const isWhole = keptCommits.length === commits.length && keptFiles.length === files.length;
  const note = `Lists ${keptCommits.length} of ${count(commits.length, 'commit')} and ${keptFiles.length} of ${count(files.length, 'file')}`;
  return piece('Review summary', text, { note: isWhole ? undefined : note });
}
