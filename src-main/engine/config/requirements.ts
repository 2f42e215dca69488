import { readFile } from 'node:fs/promises';
import { AssayError } from '#contract/errors.ts';
import { toDocument, matchDocuments, readDocuments } from './documents.ts';
import { toConfigText, type ConfigFiles } from './files.ts';
import { isReadme } from './markdown.ts';
import type { ChangeSource, ConfigOptions, RequirementsDocument } from './types.ts';

const USUAL_PLACES = [
  '.framework/{requirements,specs}',
  '{doc,docs}/{requirements,specs,spec,issues,prd,prds}',
  '/{requirements,specs}/**/*.{md,rst,adoc}',
  '.kiro/specs',
  '!*template*.*',
];

const GENERIC_NAME = /^(\.\w+|docs?|requirements|specs?|issues|prds?|design|plan|tasks|readme|index)$/i;

type Reason = RequirementsDocument['matchedBy'];

interface Search {
  change: ChangeSource;
  /** The side that is trusted, and the tip, which has the documents that the change adds. */
  files: ConfigFiles;
  tip: ConfigFiles;
  places: string[] | undefined;
  options: ConfigOptions;
  notes: string[];
}

/** Words between spaces, so that `includes` matches whole ones: 12 is not in 123, and 007 is 7. */
function wordsOf(name: string): string {
  const words = name.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];
  return ` ${words.map((word) => word.replace(/^0+(?=\d)/, '')).join(' ')} `;
}

/** The start of a name, or of a folder's, is an id. A number further in is more often a date or a version. */
function isNamedFor(id: string, path: string): boolean {
  const wanted = wordsOf(id.replace(/^https?:.*\/(?=.)/, ''));
  if (!/^ \d+ $/.test(wanted)) return wanted.trim() !== '' && wordsOf(path).includes(wanted);
  return path.split('/').some((part) => wordsOf(part.replace(/^(issue|gh|spec)/i, '')).startsWith(wanted));
}

function isNamedForBranch(branch: string, path: string): boolean {
  const name = branch.slice(branch.lastIndexOf('/') + 1);
  const id =
    /^(?:(?:issue|gh)[-_]?)?(\d+)(?=[-_]\D|$)/i.exec(name)?.[1] ?? /\b[A-Z]{2,}-\d+/.exec(branch)?.[0];
  if (id !== undefined && isNamedFor(id, path)) return true;
  const parts = path
    .replace(/\.\w+$/, '')
    .split('/')
    .filter((part) => !GENERIC_NAME.test(part));
  return parts.some((part) => {
    const topic = wordsOf(part.replace(/^([a-z]+-)?[\d-]+/i, ''));
    const severalWords = topic.trim().includes(' ');
    return (
      wordsOf(part) === wordsOf(name) ||
      topic === wordsOf(name) ||
      (severalWords && wordsOf(name).includes(topic))
    );
  });
}

async function readGiven(path: string): Promise<RequirementsDocument> {
  const file = await readFile(path).then(toConfigText, (error: NodeJS.ErrnoException) => ({
    unreadable: error.code === 'ENOENT' ? 'does not exist' : `cannot be read (${error.code})`,
  }));
  if ('text' in file && file.text.trim() !== '') return { ...toDocument(path, file.text), matchedBy: 'file' };
  const reason = 'unreadable' in file ? file.unreadable : 'is empty';
  throw new AssayError('REQUIREMENTS_UNREADABLE', `The requirements file ${path} ${reason}.`, {
    hint: 'Give --requirements a text or Markdown file.',
  });
}

/** A document that the change adds is read from the tip: it can only add requirements. */
export async function loadRequirements(search: Search): Promise<RequirementsDocument[]> {
  const { change, files, tip, places, options, notes } = search;
  if (options.requirementsFile !== undefined) return [await readGiven(options.requirementsFile)];

  const existing = new Set(files.paths);
  const inTip = new Set(tip.paths);
  const touched = new Set(change.files.filter(({ path }) => inTip.has(path)).map(({ path }) => path));
  const added = change.files
    .filter(({ path, oldPath }) => !existing.has(oldPath ?? path))
    .map(({ path }) => path);
  const candidates = [...new Set([...files.paths, ...added.filter((path) => inTip.has(path))])].filter(
    matchDocuments(places ?? USUAL_PLACES),
  );
  const { issue } = options;
  const forIssue = new Set(issue === undefined ? [] : candidates.filter((path) => isNamedFor(issue, path)));
  if (issue !== undefined && forIssue.size === 0)
    notes.push(`No requirements document is named for issue ${issue}.`);

  const reasonFor = (path: string): Reason | null => {
    if (forIssue.has(path)) return 'issue';
    if (places?.some((place) => place.replace(/^\.?\//, '') === path)) return 'config';
    if (forIssue.size > 0) return null;
    if (isNamedForBranch(change.range.branch, path)) return 'branch';
    return touched.has(path) && !isReadme(path) ? 'change' : null;
  };

  const documents: RequirementsDocument[] = [];
  for (const path of candidates) {
    const matchedBy = reasonFor(path);
    if (matchedBy === null) continue;
    const [document] = await readDocuments(existing.has(path) ? files : tip, [path], notes);
    if (document) documents.push({ ...document, matchedBy });
  }
  return documents;
}
