import type { Finding } from '#contract/finding.ts';
import type { ImpactSource } from '#contract/overview.ts';

const keyOf = ({ path, line }: { path: string; line: number | null }): string => `${line} ${path}`;

/**
 * The changed symbols as the open findings have them, so that the overview never counts a break that was dismissed,
 * muted or ignored. `brokenCount` becomes a number of findings, and a user with none left is an ordinary user.
 */
export function withOpenBreaks(
  sources: readonly ImpactSource[],
  findings: readonly Finding[],
): ImpactSource[] {
  const open = Map.groupBy(
    findings.filter(({ rule }) => rule === 'broken-reference'),
    keyOf,
  );
  return sources
    .map((source) => {
      const breaks = source.breaks.filter((place) => open.has(keyOf(place)));
      const hurt = new Set(breaks.map(({ userId }) => userId));
      const isCertain = (place: (typeof breaks)[number]): boolean =>
        open.get(keyOf(place))?.some(({ severity }) => severity !== 'question') ?? false;
      return {
        ...source,
        breaks,
        brokenCount: breaks.filter(isCertain).length,
        users: source.users.map((user) =>
          (user.link === 'broken' || user.link === 'doubtful') && !hurt.has(user.id)
            ? { ...user, link: user.link === 'broken' ? ('resolved' as const) : ('name-only' as const) }
            : user,
        ),
      };
    })
    .sort((a, b) => Math.sign(b.breaks.length) - Math.sign(a.breaks.length));
}
