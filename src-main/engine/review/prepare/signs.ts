import type { Reviewer } from '#contract/review-details.ts';

export const COMMENT = /^\s*(\/\/|\/?\*|#\s)/;

/** Words that tend to stand near a fault of each kind. They say where to start, and are never findings. */
export const SIGNS: Record<Reviewer, Record<string, RegExp>> = {
  security: {
    'runs code or commands': /\b(eval|exec\w*|spawn\w*|system|popen|subprocess|pickle|unserialize)\b/i,
    'query or markup': /\b(select\b.+\bfrom|insert into|delete from|innerHTML|dangerouslySet\w+)\b/i,
    'outside input': /\b(req|request)\.(body|query|params|headers|args|form|url)|\b(redirect|cookie)/i,
    'access or secrets':
      /auth(?!or\b)|permission|password|secret|(access|api|bearer|csrf|refresh|session)_?(token|key)|admin|crypto|md5|sha1\b/i,
    'file path':
      /\b(path|filepath)\.(join|resolve|clean|abs\w*|normali[sz]e)|realpath|symlink|\b(send_?file|extractall|unlink|rmtree)\b/i,
  },
  correctness: {},
  performance: {
    loop: /^\s*(for|while)\b|\.forEach\(/,
    'query or request': /\b(query|execute|fetch\w*|findAll|read(All|File)\w*|\w+Sync)\(/,
    'search or sort': /\.(sort\w*|indexOf|find)\(/,
  },
  maintainability: {
    'unfinished or silenced': /\b(TODO|FIXME|HACK|ts-ignore|eslint-disable|noqa|nolint|as any)\b/,
    'debugging output': /\b(console\.log|debugger|dbg!|breakpoint\()/,
    'new public name': /^\s*(export|pub|public) /,
  },
  reliability: {
    'error path': /\b(catch|except|finally|rescue|recover|unwrap|panic)\b/,
    concurrency: /\b(Promise\.\w+|thread\w*|mutex|lock|go func|setTimeout|setInterval|retry|timeout)\b/i,
    resource: /\b(open|close|connect|commit|rollback|listen)\(/i,
  },
};
