import type { ChangedFile } from '#contract/change.ts';
import type { Quote } from '#contract/chat-message.ts';
import { printableName } from '#contract/printable.ts';
import type { Commit } from '#contract/repo.ts';
import { fenceFor, shortId } from '#contract/wording.ts';
import { estimateTokens } from '../tokens.ts';

/** In a fence that nothing inside can close. */
export function fenced(text: string, language = ''): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text.replace(/\n$/, '')}\n${fence}`;
}

export function numbered(lines: readonly string[], first = 1): string[] {
  return lines.map((line, offset) => `${first + offset}\t${line.replace(/\r$/, '')}`);
}

/** With an absolute date, since a relative one would spoil the cache every day. */
export function describeCommit({ id, subject, author, date }: Commit): string {
  return `${shortId(id)} ${subject} (${author}, ${date.slice(0, 10)})`;
}

/** "src/a.ts (renamed from a.ts, +3 -1)". */
export function describeFile(file: ChangedFile): string {
  const { path, oldPath, status, kind, additions, deletions, base, tip } = file;
  const facts = [
    oldPath === undefined ? status : `renamed from ${printableName(oldPath)}`,
    ...(kind === 'text' ? [] : [kind]),
    ...(base && tip && base.mode !== tip.mode ? [`mode ${base.mode} to ${tip.mode}`] : []),
    ...(additions === null ? [] : [`+${additions} -${deletions}`]),
  ];
  return `${printableName(path)} (${facts.join(', ')})`;
}

export function describeQuote({ path, side, first, last, symbol }: Quote): string {
  const place = `${printableName(path)}:${first}${last > first ? `-${last}` : ''}${side === 'base' ? ' (base)' : ''}`;
  return symbol === undefined ? `Selected, ${place}` : `${symbol}, ${place}`;
}

/** As many of `lines`, from the first, as take at most `tokens`. */
export function linesWithin(lines: readonly string[], tokens: number): string[] {
  let left = tokens;
  const over = lines.findIndex((line) => (left -= estimateTokens(`${line}\n`)) < 0);
  return lines.slice(0, over < 0 ? undefined : over);
}
