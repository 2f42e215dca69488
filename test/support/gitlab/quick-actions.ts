import { lexer } from 'marked';

const NAMES = 'approve|assign|close|draft|label|lock|merge|ready|rebase|reopen|target_branch|title|unapprove';
const COMMAND = `^/(?<name>${NAMES})(?: [^\\n]*)?(?:\\s*\\n|(?![^\\n]))`;
const IN_PARAGRAPH = new RegExp(`\`[^]+?\`|(?<![^\\n])${COMMAND}`, 'gim');

/** As GitLab does it: a command is a line of a top-level paragraph, outside code, and is cut from the text. */
export function extractQuickActions(markdown: string) {
  const commands: string[] = [];
  const cut = (found: string, name?: string) => {
    if (name) commands.push(name.toLowerCase());
    return name ? '' : found;
  };
  const whole = markdown.replaceAll('\r', '');
  const rest = lexer(whole).map(({ type, raw }) =>
    type === 'paragraph' ? raw.replace(IN_PARAGRAPH, cut) : raw,
  );
  return { commands, text: (commands.length > 0 ? rest.join('') : whole).trimEnd() };
}
