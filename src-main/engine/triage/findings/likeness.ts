import { rankOf, type Finding } from '#contract/finding.ts';
import { byPlace } from '#contract/order.ts';
import type { Place } from '../pins.ts';

const SAME_FAULT_OVERLAP = 0.6;

export function bySeverityThenPlace(a: Omit<Finding, 'id'>, b: Omit<Finding, 'id'>): number {
  return rankOf(a) - rankOf(b) || byPlace(a, b);
}

export function overlap(a: Place, b: Place): boolean {
  if (a.path !== b.path || a.side !== b.side) return false;
  if (a.line === null || b.line === null) return a.line === b.line;
  return a.line <= (b.endLine ?? b.line) && b.line <= (a.endLine ?? a.line);
}

export function haveLikeTitles(a: { title: string }, b: { title: string }): boolean {
  const wordsOf = (title: string): Set<string> => new Set(title.toLowerCase().match(/[\p{L}\p{N}]+/gu));
  const [first, second] = [wordsOf(a.title), wordsOf(b.title)];
  const shared = first.intersection(second).size;
  return shared >= SAME_FAULT_OVERLAP * (first.size + second.size - shared);
}
