import { Command } from 'commander';
import { addDoctorCommand } from './commands/doctor.ts';
import { addCommentsCommand } from './commands/comments.ts';
import { addCompareCommand } from './commands/compare.ts';
import { addGitHubActionCommand } from './commands/github-action.ts';
import { addInboxCommand } from './commands/inbox.ts';
import { addInitCommand } from './commands/init.ts';
import { addMcpCommand } from './commands/mcp.ts';
import { addOpenCommands } from './commands/open.ts';
import { addReviewCommand } from './commands/review.ts';
import { addReviewModeCommands } from './commands/review-mode.ts';
import { addSymbolCommands } from './commands/symbols.ts';

export function createProgram(): Command {
  const program = new Command('assay')
    .description('Review a branch on your own machine.')
    .option('-C <dir>', 'run as if started in this folder')
    .configureHelp({ showGlobalOptions: true })
    // Mistakes are printed in main, in the same form as every other failure.
    .configureOutput({ outputError: () => undefined })
    .exitOverride();

  addOpenCommands(program);
  addReviewCommand(program);
  addCommentsCommand(program);
  addInboxCommand(program);
  addReviewModeCommands(program);
  addSymbolCommands(program);
  addCompareCommand(program);
  addInitCommand(program);
  addDoctorCommand(program);
  addMcpCommand(program);
  addGitHubActionCommand(program);
  return program;
}
