import { bareName, suggest } from '#contract/suggestions.ts';

const USER_ONLY =
  /(apikeys?|^keys?|keycommand|tokens?|secrets?|password|endpoints?|url|apibase|^providers?|proxy|cafile|webhook)$|^(ntfy|automerge)/;

/** What other tools call the same thing. */
const OTHER_NAMES: Record<string, RegExp> = {
  command: /^(run|cmd|script)$/,
  directory: /^(cwd|dir|folder|workingdirectory)$/,
  ignore: /^(exclude|skip|pathfilters)/,
  paths: /^(globs?|files|include|applyto)$/,
  architecture: /^adrs?$/,
  requirements: /^specs?$/,
  layers: /^(custom|layer)?instructions$/,
};

/** What to tell someone who wrote `key` where only `known` are allowed. */
export function explainUnknownKey(key: string, fullKey: string, known: readonly string[]): string {
  if (USER_ONLY.test(bareName(key))) {
    return `"${fullKey}" cannot be set in a repository. Endpoints, keys, notifications and auto-merge come from your settings, the environment or flags.`;
  }
  const meant = known.find((name) => OTHER_NAMES[name]?.test(bareName(key)));
  return `Unknown key "${fullKey}". ${suggest(meant ?? key, known)}`;
}
