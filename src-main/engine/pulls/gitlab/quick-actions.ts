/** Any word, since GitLab adds quick actions with most releases. A path or a `//` comment does not match. */
const COMMAND_SLASH = /^\/(?=[\p{L}\p{N}_-]+(?:\s|$))/gmu;
const FENCED_BLOCK = /^(`{3,}|~{3,}).*\n[^]*?\n\1[`~]*[ \t]*$/gm;

/**
 * GitLab runs a line such as `/merge` with the rights of whoever posts it. Afterwards no line starts that way, in
 * code or outside it, so nothing depends on how a version of GitLab finds code. The text renders as before.
 */
export function disarmQuickActions(markdown: string): string {
  return (
    markdown
      // GitLab drops these before it looks.
      .replace(/[\r\0]/g, '')
      // Markdown takes a fence's indentation off the lines inside, where a backslash would show.
      .replace(FENCED_BLOCK, (block) =>
        block.search(COMMAND_SLASH) < 0 ? block : ` ${block.replaceAll('\n', '\n ')}`,
      )
      .replace(COMMAND_SLASH, '\\/')
  );
}
