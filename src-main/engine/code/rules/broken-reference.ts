import { qualifiedName, type CodeSymbol } from '#contract/symbols.ts';
import { count } from '#contract/wording.ts';
import { splitLines } from '../../git/index.ts';
import { linkDefinitions, type Break } from '../symbols/index.ts';
import { causeOfFile, causeOfSymbol } from './cause.ts';
import type { RuleContext, RuleFinding, RuleResult, StaticRule } from './rule.ts';
import { isIgnored } from './ignored-paths.ts';
import { findOutsourcedModules } from './outsourced-modules.ts';

/** For one cause in one file. The last of them counts the rest. */
const MAX_SHOWN = 10;

interface Wording {
  title: string;
  body: string;
}

const code = (text: string): string => `\`${text}\``;
const nameOf = (symbol: CodeSymbol): string => code(qualifiedName(symbol));
const placeOf = ({ path, line }: CodeSymbol): string => `${path}:${line}`;

function describeGone(was: CodeSymbol, now: CodeSymbol | null, used: string): Wording {
  const name = nameOf(was);
  if (!now) {
    return {
      title: `${name} was removed, but is still used here`,
      body: `The change removes ${name} from ${was.path}. Update this use, or keep the definition.`,
    };
  }
  if (now.name !== was.name) {
    return {
      title: `${name} was renamed to ${code(now.name)}, but the old name is still used here`,
      body: `The change renames ${name} to ${nameOf(now)} (${placeOf(now)}). Use the new name.`,
    };
  }
  if (now.path !== was.path || now.container !== was.container) {
    return {
      title: `${name} was moved, but is still looked for in its old place`,
      body: `The change moves ${name} from ${was.path} to ${nameOf(now)} at ${placeOf(now)}. Take it from there.`,
    };
  }
  const how =
    now.visibility === was.visibility
      ? 'drops the import, include, export, supertype or annotation that led to it'
      : `makes it ${now.visibility}`;
  return {
    title: `${code(used)} can no longer be reached from here`,
    body: `${name} is still defined at ${placeOf(now)}, but the change ${how}. Restore that, or update this use.`,
  };
}

export function describeBreak({ cause, name }: Break): Wording {
  if (cause.kind === 'gone') return describeGone(cause.was, cause.now, name);
  if (cause.kind === 'retyped') {
    return {
      title: `${nameOf(cause.now)} has no member ${code(name)}`,
      body: `The change gives this value the type ${nameOf(cause.now)} (${placeOf(cause.now)}), but it is still used as ${code(cause.was.container ?? '')}.`,
    };
  }
  if (cause.kind === 'call') {
    const { was, now, mismatch } = cause;
    return {
      title: `This call no longer fits ${nameOf(now)}`,
      body: `The change turns ${code(was.signature)} into ${code(now.signature)} (${placeOf(now)}), and this call ${mismatch}.`,
    };
  }
  const { was, now } = cause;
  if (now === was) {
    return {
      title: `${code(name)} no longer leads to ${was}`,
      body: `${was} is still there, but after the change this no longer reaches it. Correct the import.`,
    };
  }
  return {
    title: `${code(name)} was ${now ? 'moved' : 'removed'}, but is still used here`,
    body: now
      ? `The change moves ${was} to ${now}. Import it from there.`
      : `The change deletes ${was}. Update this use, or keep the file.`,
  };
}

function findingOf(found: Break, quote: string, unlisted: number): RuleFinding {
  const { title, body } = describeBreak(found);
  const doubt =
    found.resolution === 'name-only'
      ? 'Only the name links this use to it: is it the same one?'
      : found.doubt;
  const rest = unlisted > 0 ? `The same holds for ${count(unlisted, 'later use')} in this file.` : undefined;
  return {
    severity: doubt ? 'question' : 'critical',
    path: found.path,
    line: found.line,
    title,
    body: [body, doubt, rest].filter(Boolean).join(' '),
    cause: found.cause.kind === 'module' ? causeOfFile(found.cause.was) : causeOfSymbol(found.cause.was),
    ...(found.cause.kind !== 'module' && { definitions: linkDefinitions(found) }),
    symbol: found.within,
    quote,
  };
}

const origin = ({ cause }: Break): string => (cause.kind === 'module' ? cause.was : cause.was.path);

/** Leaves out the breaks whose cause still exists where Assay cannot read it. */
export async function findRealBreaks({ change, symbols }: RuleContext): Promise<Break[]> {
  const breaks = await symbols.breaks();
  const origins = new Set(breaks.map(origin));
  // A file that is deleted and ignored is now made by a build, so its importers still work.
  const built = new Set<string>();
  for (const { path, status } of change.files)
    if (status === 'deleted' && origins.has(path) && (await isIgnored(change.tip, path))) built.add(path);
  const links = change.files.filter(({ kind, tip }) => tip && (kind === 'symlink' || kind === 'submodule'));
  // A folder that became a link, a submodule or a library still has its files, where Assay cannot read them.
  const folders = [...links.map(({ path }) => path), ...(await findOutsourcedModules(change))];
  const isElsewhere = (path: string): boolean =>
    built.has(path) || folders.some((folder) => path.startsWith(`${folder}/`));
  return breaks.filter((one) => !isElsewhere(origin(one)));
}

async function findBrokenReferences(context: RuleContext): Promise<RuleResult> {
  const { change, symbols } = context;
  const breaks = await findRealBreaks(context);
  const findings: RuleFinding[] = [];
  for (const [path, inFile] of Map.groupBy(breaks, (one) => one.path)) {
    const lines = splitLines((await change.tip.readText(path)) ?? '');
    for (const alike of Map.groupBy(inFile, (one) => `${one.name} ${origin(one)}`).values()) {
      alike.slice(0, MAX_SHOWN).forEach((one, index) => {
        const unlisted = index === MAX_SHOWN - 1 ? alike.length - MAX_SHOWN : 0;
        findings.push(findingOf(one, `${one.name} ${lines[one.line - 1] ?? ''}`, unlisted));
      });
    }
  }
  const unread = await symbols.unreadUsers();
  return { findings, skipped: [...symbols.unreadOutside.filter(({ kind }) => kind === 'failed'), ...unread] };
}

export const brokenReference: StaticRule = {
  name: 'broken-reference',
  description: 'Code uses something that this change removed, renamed or altered.',
  followsNames: true,
  run: findBrokenReferences,
};
