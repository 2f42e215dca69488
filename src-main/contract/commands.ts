import type { Settings } from './settings.ts';

export type MenuName = 'File' | 'Review' | 'View' | 'Go' | 'Help';

export interface CommandInfo {
  title: string;
  /** In tinykeys notation, where `$mod` is Cmd on macOS and Ctrl elsewhere. The first is the one shown. */
  keys?: readonly string[];
  menu?: MenuName;
}

/** The one list behind the native menus, the palette, the keys and the shortcut sheet. */
export const COMMANDS = {
  'repo.open': { title: 'Open repository…', keys: ['$mod+o'], menu: 'File' },
  'repo.close': { title: 'Close repository', menu: 'File' },
  'repo.demo': { title: 'Open the demo project', menu: 'File' },
  'file.openInEditor': { title: 'Open in your editor', keys: ['$mod+e'], menu: 'File' },
  'settings.open': { title: 'Settings…', keys: ['$mod+,'], menu: 'File' },
  'settings.editor': { title: 'Choose your editor…' },
  'settings.agents': { title: 'Use a coding agent as the model…' },
  'settings.connectAgent': { title: 'Connect your coding agent…', menu: 'File' },
  'settings.keys': { title: 'Change the keyboard shortcuts…' },

  'review.choose': { title: 'Choose a change…', keys: ['$mod+b'], menu: 'Review' },
  'compare.choose': { title: 'Compare two branches…', keys: ['Shift+b'], menu: 'Review' },
  'compare.swap': { title: 'Swap the compared branches' },
  'compare.close': { title: 'Close the comparison', menu: 'Review' },
  'review.commits': { title: 'Show the commits', menu: 'Review' },
  'file.toggleTick': { title: 'Include this file in the chat, or leave it out', keys: ['x'], menu: 'Review' },
  'review.exit': { title: 'Exit review', menu: 'Review' },

  'viewed.toggleFile': { title: 'Mark this file as viewed, or unviewed', keys: ['v'], menu: 'Review' },
  'viewed.toggleHunk': { title: 'Mark this hunk as viewed, or unviewed', keys: ['Shift+v'], menu: 'Review' },
  'viewed.markAndNext': { title: 'Mark this hunk as viewed and go on', keys: ['m'], menu: 'Review' },
  'viewed.next': { title: 'Next unviewed', keys: ['.'], menu: 'Go' },
  'viewed.previous': { title: 'Previous unviewed', keys: [','], menu: 'Go' },
  'viewed.toggleHidden': { title: 'Hide or show the viewed files', menu: 'View' },
  'viewed.markAll': { title: 'Mark all files as viewed' },
  'viewed.clear': { title: 'Mark all files as unviewed' },
  'viewed.askAboutRest': { title: 'Ask the chat about what is unviewed', menu: 'Review' },
  'viewed.reviewRest': { title: 'Run an AI review of the unviewed files…', menu: 'Review' },
  'branch.check': { title: 'Fetch and check for new commits', menu: 'Review' },
  'branch.update': { title: 'Load the new commits or changes', keys: ['Shift+u'], menu: 'Review' },
  'stack.down': { title: 'Review the branch below in the stack', keys: ['Shift+{'], menu: 'Go' },
  'stack.up': { title: 'Review the branch above in the stack', keys: ['Shift+}'], menu: 'Go' },
  'part.sinceLastReview': { title: 'Show the changes since my last review', keys: ['l'], menu: 'View' },
  'part.whole': { title: 'Show the whole change', keys: ['Shift+a'], menu: 'View' },
  'part.nextCommit': { title: 'Next commit', keys: ['Shift+>'], menu: 'Go' },
  'part.previousCommit': { title: 'Previous commit', keys: ['Shift+<'], menu: 'Go' },

  'run.start': { title: 'Run an AI review…', keys: ['Shift+r'], menu: 'Review' },
  'run.cancel': { title: 'Cancel the AI review', menu: 'Review' },
  'run.saveReport': { title: 'Save the report in the repository', menu: 'Review' },

  'comment.add': { title: 'Comment on these lines', keys: ['c'], menu: 'Review' },
  'comment.suggest': { title: 'Suggest a change to these lines', keys: ['Shift+s'], menu: 'Review' },
  'comment.addToFile': { title: 'Comment on this file', keys: ['Shift+c'], menu: 'Review' },
  'comment.reply': { title: 'Reply to the comment', keys: ['Shift+t'] },
  'comment.resolve': { title: 'Resolve the comment, or reopen it', keys: ['Shift+y'], menu: 'Review' },
  'comment.delete': { title: 'Delete the comment', keys: ['Delete', 'Backspace'] },
  'finding.accept': { title: 'Agree with the finding, or take that back', keys: ['y'], menu: 'Review' },
  'finding.dismiss': { title: 'Dismiss the finding, or reopen it', keys: ['Shift+d'], menu: 'Review' },
  'triage.edit': { title: 'Edit the finding or comment', keys: ['Shift+e'], menu: 'Review' },
  'triage.discuss': { title: 'Ask the model about the finding or comment', keys: ['i'], menu: 'Review' },
  'triage.undo': { title: 'Undo the last action', keys: ['z'], menu: 'Review' },
  'triage.redo': { title: 'Redo', keys: ['Shift+z'] },
  'agent.send': { title: 'Send to agent…', keys: ['Shift+q'], menu: 'Review' },
  'review.finish': { title: 'Finish review…', keys: ['Shift+f'], menu: 'Review' },
  'export.open': { title: 'Export the review…', keys: ['Shift+x'] },
  'export.markdown': { title: 'Save a Markdown report', menu: 'File' },
  'export.patch': { title: 'Save a patch of inline comments', menu: 'File' },
  'export.prompt': { title: 'Copy a prompt for a coding agent', menu: 'File' },

  'pull.choose': { title: 'Choose a pull request…', menu: 'Review' },
  'pull.post': { title: 'Post to the pull request…', menu: 'Review' },
  'pull.show': { title: 'Show the pull request', menu: 'View' },
  'pull.refresh': { title: 'Refresh the pull request' },
  'thread.next': { title: 'Next unresolved thread', keys: ['g'], menu: 'Go' },
  'thread.previous': { title: 'Previous unresolved thread', keys: ['Shift+g'], menu: 'Go' },
  'settings.github': { title: 'GitHub, GitLab and Gitea settings…' },

  'chat.focus': { title: 'Go to the chat', keys: ['$mod+i'], menu: 'Review' },
  'chat.askAboutSelection': { title: 'Ask about the selection', keys: ['a'], menu: 'Review' },
  'chat.reviewNextFiles': { title: 'Ask about the next 5 files', menu: 'Review' },
  'chat.stop': { title: 'Stop the answer' },
  'chat.new': { title: 'New conversation', menu: 'Review' },
  'chat.conversations': { title: 'Show conversations', menu: 'Review' },
  'chat.snippets': { title: 'Show snippets' },
  'chat.inputHistory': { title: 'Search earlier prompts…', keys: ['$mod+Shift+h'] },
  'chat.inspect': { title: 'Inspect the next request…', menu: 'Review' },

  'palette.open': { title: 'Command palette…', keys: ['$mod+k', '$mod+Shift+p'], menu: 'View' },
  'diff.toggleLayout': { title: 'Switch between split and unified', keys: ['u'], menu: 'View' },
  'diff.toggleFolds': { title: 'Unfold or fold unchanged lines', keys: ['e'], menu: 'View' },
  'diff.toggleText': { title: 'Show or hide this file’s text', keys: ['Shift+h'], menu: 'View' },
  'diff.toggleWhitespace': { title: 'Hide or show whitespace changes', keys: ['Shift+w'], menu: 'View' },
  'diff.toggleBlame': { title: 'Show or hide blame on the old side', keys: ['b'], menu: 'View' },
  'overview.show': { title: 'Show the overview', keys: ['Shift+o'], menu: 'View' },
  'overview.showImpact': { title: 'Show the impact graph', keys: ['Shift+i'], menu: 'View' },
  'overview.start': { title: 'Start reading, chapter by chapter', menu: 'View' },
  'overview.readAll': { title: 'Read the whole change in one scroll', menu: 'View' },
  'overview.narrate': { title: 'Have a model write the walkthrough…' },
  'chapter.finish': { title: 'Mark the chapter as viewed and go on', keys: ['f'], menu: 'Review' },
  'chapter.next': { title: 'Next chapter', menu: 'Go' },
  'chapter.previous': { title: 'Previous chapter', menu: 'Go' },
  'graph.zoomIn': { title: 'Zoom in on the graph', keys: ['='] },
  'graph.zoomOut': { title: 'Zoom out of the graph', keys: ['-'] },
  'graph.fit': { title: 'Fit the graph to the window', keys: ['0'] },
  'file.toggleReadingOrder': { title: 'List files in reading order, or by folder', menu: 'View' },
  'findings.show': { title: 'Show findings', menu: 'View' },
  'comments.show': { title: 'Show comments', menu: 'View' },
  'findings.showDismissed': { title: 'Show dismissed findings' },
  'run.show': { title: 'Show the AI review', menu: 'View' },
  'symbol.showChanges': { title: 'Show structural changes', menu: 'View' },
  'symbol.showOutline': { title: 'Show outline', menu: 'View' },
  'symbol.cancelIndexing': { title: 'Cancel indexing' },
  'tab.keep': { title: 'Keep this tab open' },
  'tab.close': { title: 'Close tab', keys: ['w'], menu: 'View' },
  'tab.closeAll': { title: 'Close all tabs', menu: 'View' },
  'pane.toggleFiles': { title: 'Show or hide the file list', keys: ['$mod+Shift+e'], menu: 'View' },
  'pane.togglePanel': { title: 'Show or hide the side panel', keys: ['$mod+j'], menu: 'View' },
  'theme.system': { title: 'Theme: follow the system' },
  'theme.light': { title: 'Theme: light' },
  'theme.dark': { title: 'Theme: dark' },
  'diffColors.blueOrange': { title: 'Diff colours: blue and orange' },
  'diffColors.greenRed': { title: 'Diff colours: green and red' },

  'pane.code': { title: 'Go to the code', menu: 'Go' },
  'pane.next': { title: 'Next pane', keys: ['F6'], menu: 'Go' },
  'pane.previous': { title: 'Previous pane', keys: ['Shift+F6'], menu: 'Go' },
  'file.goTo': { title: 'Go to file…', keys: ['$mod+p'], menu: 'Go' },
  'file.filter': { title: 'Filter files', keys: ['t'], menu: 'Go' },
  'file.next': { title: 'Next file', keys: ['j'], menu: 'Go' },
  'file.previous': { title: 'Previous file', keys: ['k'], menu: 'Go' },
  'diff.nextChange': { title: 'Next change', keys: [']', 'F7'], menu: 'Go' },
  'diff.previousChange': { title: 'Previous change', keys: ['[', 'Shift+F7'], menu: 'Go' },
  'finding.next': { title: 'Next finding', keys: ['n', 'F8'], menu: 'Go' },
  'finding.previous': { title: 'Previous finding', keys: ['p', 'Shift+F8'], menu: 'Go' },
  'comment.next': { title: 'Next comment', keys: ['Shift+n'], menu: 'Go' },
  'comment.previous': { title: 'Previous comment', keys: ['Shift+p'], menu: 'Go' },
  'tab.next': { title: 'Next tab', keys: ['Shift+j'], menu: 'Go' },
  'tab.previous': { title: 'Previous tab', keys: ['Shift+k'], menu: 'Go' },
  'go.back': { title: 'Back', keys: ['$mod+[', 'Alt+ArrowLeft'], menu: 'Go' },
  'go.forward': { title: 'Forward', keys: ['$mod+]', 'Alt+ArrowRight'], menu: 'Go' },
  'diff.find': { title: 'Find in this file…', keys: ['$mod+f', '/'], menu: 'Go' },
  'diff.findNext': { title: 'Next match', keys: ['F3', '$mod+g'] },
  'diff.findPrevious': { title: 'Previous match', keys: ['Shift+F3', '$mod+Shift+g'] },
  'diff.followMove': { title: 'Go to the other end of the moved code', keys: ['Shift+m'], menu: 'Go' },
  'diff.nextInvisible': { title: 'Next invisible character', menu: 'Go' },
  'search.open': { title: 'Search the change…', keys: ['$mod+Shift+f'], menu: 'Go' },
  'search.next': { title: 'Next search result', keys: ['F4'], menu: 'Go' },
  'search.previous': { title: 'Previous search result', keys: ['Shift+F4'], menu: 'Go' },
  'symbol.search': { title: 'Search symbols…', keys: ['s'], menu: 'Go' },
  'symbol.inFile': { title: 'Go to symbol in this file…', keys: ['o', '$mod+Shift+o'], menu: 'Go' },
  'symbol.definition': { title: 'Go to definition', keys: ['d', 'F12'], menu: 'Go' },
  'symbol.references': { title: 'Find references', keys: ['r', 'Shift+F12'], menu: 'Go' },
  'symbol.signature': { title: 'Show signature', keys: ['h'] },

  'help.shortcuts': { title: 'Keyboard shortcuts', keys: ['Shift+?'], menu: 'Help' },
} as const satisfies Record<string, CommandInfo>;

export type CommandId = keyof typeof COMMANDS;

/** The user's keys for a command, or else its own. The first is the one to show. */
export function keysFor(id: CommandId, keybindings?: Settings['keybindings']): readonly string[] {
  const { keys = [] }: CommandInfo = COMMANDS[id];
  return keybindings?.[id] ?? keys;
}

/** Without the ellipsis, which only a menu needs. */
export function plainTitle(id: CommandId): string {
  return COMMANDS[id].title.replace(/…$/, '');
}
