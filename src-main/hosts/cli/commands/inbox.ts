import { basename } from 'node:path';
import type { Command } from 'commander';
import { describeItem, groupInbox, INBOX_SECTIONS, type InboxItem, type InboxRepo } from '#contract/inbox.ts';
import { printableName } from '#contract/printable.ts';
import { isLeftOver } from '#contract/review-mode.ts';
import { formatOption } from '../options.ts';
import { printJson, printNote, printResult } from '../output.ts';
import { withSession } from '../session.ts';

function describe(item: InboxItem): string {
  const { repo, branch, pull, request } = item;
  const name = pull ? `${pull.forge.sign}${pull.number} ${pull.title}` : branch;
  const facts = [
    request && `asked by ${request.agent}`,
    pull && `by ${pull.author}`,
    ...Object.values(describeItem(item)),
  ];
  return printableName(`  ${basename(repo)}  ${name}  (${facts.filter(Boolean).join(', ')})`);
}

async function printInbox({ format }: { format: string }, command: Command): Promise<void> {
  const isOneRepo = command.optsWithGlobals<{ C?: string }>().C !== undefined;
  const byRoot = new Map<string, InboxRepo>();
  const checkedOut: { repo: string; branch: string }[] = [];
  await withSession(command, async ({ client, dir, signal }) => {
    for await (const read of await client.inbox.refresh(isOneRepo ? { repo: dir } : {}, { signal }))
      byRoot.set(read.root, read);
    for (const repo of byRoot.keys()) {
      // The refresh has reported a repository that cannot be read.
      const review = await client.reviewMode.status({ repo }, { signal }).catch(() => null);
      if (review && isLeftOver(review)) checkedOut.push({ repo, branch: review.range.branch });
    }
  });

  const repos = [...byRoot.values()].sort((one, other) => other.openedAt.localeCompare(one.openedAt));
  for (const { root, exists, problems } of repos) {
    if (!exists) printNote(`${root} has been moved or deleted. If it has moved, open it in its new place.`);
    for (const { message, hint } of problems) printNote(`${root}: ${message} ${hint}`);
  }
  const groups = groupInbox(repos);
  if (format === 'json') {
    const problems = repos.flatMap(({ root, problems }) =>
      problems.map((problem) => ({ repo: root, ...problem })),
    );
    return printJson({ items: groups.flatMap(([, items]) => items), checkedOut, problems });
  }
  const sections = groups.map(([section, items]) =>
    [INBOX_SECTIONS[section], ...items.map(describe)].join('\n'),
  );
  const leftovers = checkedOut.map(({ repo, branch }) => printableName(`  ${repo}  ${branch}`));
  if (leftovers.length > 0)
    sections.unshift(['Still checked out: `assay exit` there puts it back', ...leftovers].join('\n'));
  const wasAllRead = repos.every(({ problems }) => problems.length === 0);
  printResult(
    sections.join('\n\n') ||
      (wasAllRead ? 'Nothing is waiting for you.' : 'Nothing was found in what could be read.'),
  );
}

export function addInboxCommand(program: Command): void {
  program
    .command('inbox')
    .description('list what awaits your review in the recent repositories, or with -C in that one')
    .addOption(formatOption())
    .action(printInbox);
}
