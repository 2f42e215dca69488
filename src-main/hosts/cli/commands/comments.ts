import type { Command } from 'commander';
import { isOpen } from '#contract/comment.ts';
import { AssayError } from '#contract/errors.ts';
import { addRangeOptions, formatOption, rangeOf, type RangeOptions } from '../options.ts';
import { printJson, printResult } from '../output.ts';
import { withSession } from '../session.ts';

interface Options extends RangeOptions {
  all?: boolean;
  format: string;
}

async function list(options: Options, command: Command): Promise<void> {
  await withSession(command, async ({ client, dir, signal }) => {
    const target = { repo: dir, range: await client.tools.range({ repo: dir, range: rangeOf(options) }) };
    const { comments: all, finished } = await client.triage.list({ target }, { signal });
    const comments = options.all ? all : all.filter(isOpen);
    if (options.format === 'json')
      return printJson({ comments, decision: finished?.isCurrent ? finished.decision : null });
    printResult(
      await client.report.renderComments({ comments, finished, resolved: all.length - comments.length }),
    );
  });
}

/** The options of `comments` hold for its subcommands, wherever they are typed. */
function printOutcome(command: Command, outcome: { id: string; status: string }, sentence: string): void {
  if (command.optsWithGlobals<Options>().format === 'json')
    printJson({ id: outcome.id, status: outcome.status });
  else printResult(sentence);
}

async function reply(
  id: string,
  body: string,
  { agent }: { agent?: string },
  command: Command,
): Promise<void> {
  if (/^--[a-z][\w-]*$/.test(body)) {
    throw new AssayError('USAGE', `${body} is not an option of this command, and nothing was sent.`, {
      hint: 'Give the text of the reply in quotes. If it is only the name of an option, put it in backticks.',
    });
  }
  const { branch } = command.optsWithGlobals<Options>();
  const outcome = await withSession(command, ({ client, dir: repo }) =>
    agent === undefined
      ? client.triage.reply({ repo, branch, id, body })
      : client.triage.replyAsAgent({ repo, branch, id, body, agent }),
  );
  printOutcome(command, outcome, `Replied to ${outcome.id}, which is ${outcome.status}.`);
}

async function setStatus(id: string, status: 'open' | 'resolved', command: Command): Promise<void> {
  const { branch } = command.optsWithGlobals<Options>();
  const outcome = await withSession(command, ({ client, dir: repo }) =>
    client.triage.setStatus({ repo, branch, id, status }),
  );
  printOutcome(command, outcome, `Comment ${outcome.id} is ${status}.`);
}

export function addCommentsCommand(program: Command): void {
  const comments = addRangeOptions(program.command('comments'))
    .description('list the open comments on a branch, or answer one')
    .option('--uncommitted', 'place them in the files on disk (default, unless --branch is given)')
    .option('--all', 'include the resolved comments')
    .addOption(formatOption())
    .action(list);
  const add = (name: string, description: string): Command =>
    comments.command(name).description(description).argument('<id>', 'the id of a comment, or how it starts');

  add('reply', 'add a reply to a comment')
    .argument('<text>', 'Markdown')
    .option('--agent <name>', 'reply as this coding agent, and not as yourself')
    // Markdown often starts with a dash.
    .allowUnknownOption()
    .action(reply);
  add('resolve', 'close a comment (for the reviewer only: a coding agent replies instead)').action(
    (id: string, _options: object, command: Command) => setStatus(id, 'resolved', command),
  );
  add('reopen', 'open a resolved comment again').action((id: string, _options: object, command: Command) =>
    setStatus(id, 'open', command),
  );
}
