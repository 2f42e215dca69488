import { AssayError } from '#contract/errors.ts';
import { listSome } from '#contract/wording.ts';
import { classifyDocuments, loadArchitecture } from './architecture.ts';
import { ConfigFiles } from './files.ts';
import { FRAMEWORK_FILE, readFramework, type Framework } from './framework.ts';
import { matchPaths } from '../platform/paths/index.ts';
import { describeMisplacedFiles } from './misplaced-files.ts';
import { loadRequirements } from './requirements.ts';
import { chooseRules } from './rules.ts';
import type { ConfigFile } from './schemas.ts';
import type { ChangeSource, ConfigOptions, ConfiguredCommand, ReviewConfig } from './types.ts';

const isInvalid = (error: unknown): error is AssayError =>
  error instanceof AssayError && error.code === 'CONFIG_INVALID';

/** The hint says that the base was read, for someone who has already corrected the file on the branch. */
async function readBase(files: ConfigFiles, change: ChangeSource): Promise<Framework> {
  try {
    return await readFramework(files, change.files);
  } catch (error) {
    if (!isInvalid(error)) throw error;
    throw new AssayError(error.code, error.message, {
      hint: `${error.hint} It was read from the base: add --trust-config to use this change's version.`,
      paths: error.paths,
    });
  }
}

/** A branch that breaks the configuration would stop every review after its merge. */
async function checkTipConfig(tip: ConfigFiles): Promise<string[]> {
  try {
    await readFramework(tip, []);
    return [];
  } catch (error) {
    if (!isInvalid(error)) throw error;
    return [`This change leaves the configuration invalid. ${error.message.replaceAll('\n', ' ')}`];
  }
}

function findUnmatchedPatterns(config: ConfigFile, sides: ConfigFiles[]): string[] {
  return (['ignore', 'requirements', 'architecture', 'conventions'] as const).flatMap((key) => {
    const unmatched = (config[key] ?? []).filter((pattern) => {
      const matches = matchPaths([pattern.replace(/^!/, '')], { anyCase: key !== 'ignore' });
      return !sides.some(({ paths }) => paths.some(matches));
    });
    return unmatched.length > 0
      ? [`Under "${key}" in the configuration, no file matches ${listSome(unmatched)}.`]
      : [];
  });
}

/** A rule or checklist whose `paths` match nothing would otherwise look like one that found nothing. */
function checkScopes({ rules, checklists }: Framework, sides: ConfigFiles[]): string[] {
  return [...rules.filter(({ enabled }) => enabled), ...checklists].flatMap(({ path, patterns }) => {
    if (path === null || patterns.length === 0) return [];
    const matches = matchPaths(patterns);
    if (!sides.some(({ paths }) => paths.some(matches)))
      return [`${path} never applies: no file matches its "paths", ${listSome(patterns)}.`];
    const hasCurlyQuotes = patterns.some((pattern) => /^[“„‘«]/.test(pattern));
    return hasCurlyQuotes ? [`${path} has curly quotes in "paths". They were read as plain ones.`] : [];
  });
}

function withDefaults(commands: ConfigFile['scanners'], config: ConfigFile): ConfiguredCommand[] {
  return commands.map(({ name, command, directory = '', timeoutSeconds = config.timeoutSeconds }) => ({
    name,
    command,
    directory,
    timeoutSeconds,
  }));
}

/**
 * The whole configuration for a change, with defaults where the repository has none. Unless `trustConfig` is
 * set it all comes from the base, which differs from the tip only where the change touches it.
 * Fails with `CONFIG_INVALID`, `RULE_NOT_FOUND` or `REQUIREMENTS_UNREADABLE`.
 */
export async function loadConfig(change: ChangeSource, options: ConfigOptions = {}): Promise<ReviewConfig> {
  const trusted = options.trustConfig ?? false;
  const [base, tip] = await Promise.all([ConfigFiles.of(change.base), ConfigFiles.of(change.tip)]);
  const files = trusted ? tip : base;
  const framework = await (trusted ? readFramework(tip, change.files) : readBase(base, change));
  const { config, mode, ignored, reviewed, checklists } = framework;

  const notes = [...findUnmatchedPatterns(config, [base, tip]), ...checkScopes(framework, [base, tip])];
  const architecture = await loadArchitecture(files, config, reviewed, notes);
  const places = config.requirements;
  const requirements = await loadRequirements({ change, files, tip, places, options, notes });
  const unreadDocuments = [...new Set([...files.unread, ...tip.unread])];

  const kindOf = classifyDocuments(config);
  const touched = [...new Set(change.files.flatMap(({ path, oldPath }) => [oldPath ?? path, path]))].filter(
    (path) => FRAMEWORK_FILE.test(path) || files.used.has(path) || kindOf(path),
  );
  if (touched.length > 0) {
    const used = trusted
      ? 'Its own version was trusted.'
      : "The base's version was used; --trust-config uses the change's.";
    notes.unshift(`This change touches what governs its review (${listSome(touched)}). ${used}`);
  }
  if (!trusted && touched.some((path) => FRAMEWORK_FILE.test(path)))
    notes.push(...(await checkTipConfig(tip)));
  notes.push(...new Set([files, tip].flatMap(describeMisplacedFiles)));

  return {
    trusted,
    mode,
    gates: config.gates ? withDefaults(config.gates, config) : null,
    setup: config.setup ?? null,
    timeoutSeconds: config.timeoutSeconds,
    scanners: withDefaults(config.scanners, config),
    coverage: config.coverage ?? null,
    ignored,
    rules: chooseRules(framework.rules, options.rules),
    checklists: checklists.filter((checklist) => checklist.files.length > 0),
    architecture,
    requirements,
    unreadDocuments,
    notes,
  };
}
