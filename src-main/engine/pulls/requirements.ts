import { pullName } from '#contract/forges.ts';
import type { FetchedPull, PullRequest } from '#contract/pulls.ts';
import type { Forge } from './forge.ts';
import { ifAllowed } from './transport/failures.ts';

export const MOST_ISSUES = 10;
const CLOSING =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+(?:https?:\/\/[^\s/]+\/([\w./-]+?)(?:\/-)?\/issues\/|([\w.-]+\/[\w./-]+)?#)(\d{1,9})\b/gi;

/** A template's instructions, and whatever else a person reading the page would not see. */
const withoutHidden = (markdown: string): string => markdown.replace(/<!--[^]*?(-->|$)/g, '').trim();

/** Issues elsewhere are never read: a description must not bring a private one into a public review. */
export async function readRequirements(
  forge: Forge,
  { number, title, description, repository }: PullRequest,
): Promise<Pick<FetchedPull, 'requirements' | 'notes'>> {
  const text = withoutHidden(description);
  const linked = forge.readLinkedIssues && (await ifAllowed(forge.readLinkedIssues(number)));
  const root = new URL(`${forge.hosted.host.webUrl}/`).pathname.slice(1);
  const references = [
    ...[...text.matchAll(CLOSING)].map(
      ([, inUrl, named, issue]) => `${inUrl?.replace(root, '') ?? named ?? repository}#${issue}`,
    ),
    ...(linked ?? []),
  ];
  const requirements = text
    ? [{ path: pullName(forge.kind.words, number), title, text: `# ${title}\n\n${text}` }]
    : [];
  const notes: string[] = [];
  if (forge.token === null && forge.kind.cannot.includes('anonymous-comments'))
    notes.push(
      `${forge.kind.words.name} shows comments only to a token, so threads and dismissals were not read.`,
    );
  for (const [index, reference] of [...new Set(references.map((one) => one.toLowerCase()))].entries()) {
    const [where, issue] = reference.split('#');
    const isOurs = where === repository.toLowerCase();
    const found = isOurs && index < MOST_ISSUES ? await ifAllowed(forge.readIssue(Number(issue))) : null;
    if (found) {
      requirements.push({
        path: `issue #${issue}`,
        title: found.title,
        text: `# ${found.title}\n\n${withoutHidden(found.body)}`,
      });
    } else {
      const why = !isOurs
        ? 'it is in another repository'
        : index < MOST_ISSUES
          ? 'it could not be read'
          : `only ${MOST_ISSUES} are read`;
      notes.push(`The linked issue ${reference} is not among the requirements: ${why}.`);
    }
  }
  return { requirements, notes };
}
