import { haveLikeTitles } from '../../triage/index.ts';

interface Titled {
  title: string;
  path: string;
}

/**
 * For each claim that was sent back, the one of `answers` that corrects it, if any does. Different faults often
 * have similar titles, so the closest pairs are made first, and an answer corrects only one claim.
 */
export function matchCorrections<Sent extends Titled, Answer extends Titled>(
  sentBack: readonly Sent[],
  answers: readonly Answer[],
): Map<Sent, Answer> {
  const tests: ((claim: Titled, answer: Titled) => boolean)[] = [
    (claim, answer) => claim.title === answer.title && claim.path === answer.path,
    (claim, answer) => claim.title === answer.title,
    (claim, answer) => claim.path === answer.path && haveLikeTitles(claim, answer),
  ];
  const pairs = new Map<Sent, Answer>();
  const unused = new Set(answers);
  for (const matches of tests) {
    for (const claim of sentBack.filter((one) => !pairs.has(one))) {
      const answer = unused.values().find((one) => matches(claim, one));
      if (!answer) continue;
      pairs.set(claim, answer);
      unused.delete(answer);
    }
  }
  return pairs;
}
