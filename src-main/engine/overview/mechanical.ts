import {
  countMoved,
  type ClassifiedFile,
  type LockChanges,
  type PackageChange,
  type ReviewKind,
} from '#contract/file-kinds.ts';
import type { Chapter } from '#contract/overview.ts';
import { capitalised, count } from '#contract/wording.ts';
import type { DiffedFile } from '../change/index.ts';
import { chapterFile } from './chapter-file.ts';
import { describePackages, nameRemovedPackages, tallyPackages } from './packages.ts';
import { quoted } from './phrases.ts';

/** Hunks that need no reading: all of a file's, or those of its moves. */
export interface MechanicalPart {
  file: DiffedFile;
  hunks: number[];
  classified: ClassifiedFile;
  /** Only for a lock file. */
  lock?: LockChanges | undefined;
}

/** In the order in which the chapter has them: what can still hide a surprise comes first. */
const KINDS: ReviewKind[] = ['lock', 'binary', 'generated', 'moved', 'comments', 'formatting'];

const kindOf = ({ classified: { kind } }: MechanicalPart): ReviewKind =>
  KINDS.includes(kind) ? kind : 'moved';
const packagesIn = (parts: readonly MechanicalPart[]): PackageChange[] =>
  parts.flatMap(({ lock }) => (lock?.kind === 'packages' ? lock.changes : []));

function describeMoves({ file, classified: { moved } }: MechanicalPart): string {
  const arrived = moved.filter(({ tip }) => tip.path === file.path);
  const left = moved.length - arrived.length;
  const isWithin = arrived.every(({ base }) => base.path === file.path);
  const phrases = [
    file.oldPath !== undefined && `renamed from ${quoted(file.oldPath)}`,
    arrived.length > 0 &&
      `${count(arrived.length, 'definition')} ${isWithin ? 'reordered' : 'moved here'}, unchanged`,
    left > 0 && `${count(left, 'definition')} moved out, unchanged`,
  ];
  return phrases.filter(Boolean).join('; ') || 'imports follow what moved';
}

/** Of many packages, those that are added are named among the file's risks. */
function describeLock(changes: readonly PackageChange[]): string {
  if (changes.length <= 2) return describePackages(changes);
  return nameRemovedPackages(changes) || describePackages(changes.filter(({ from }) => from !== null));
}

function noteOn(part: MechanicalPart): string {
  const { lock } = part;
  if (lock?.kind === 'unreadable') return `lock file. ${lock.reason}`;
  if (lock) return describeLock(lock.changes) || 'lock file';
  const kind = kindOf(part);
  if (kind === 'moved') return describeMoves(part);
  if (kind === 'lock') return 'lock file';
  return kind === 'comments' || kind === 'formatting' ? `only ${kind} changed` : kind;
}

function describeKind(kind: ReviewKind, parts: readonly MechanicalPart[]): string {
  const files = count(parts.length, 'file');
  if (kind === 'lock') return tallyPackages(packagesIn(parts)) || count(parts.length, 'lock file');
  if (kind === 'comments' || kind === 'formatting') return `only ${kind} changed in ${files}`;
  if (kind !== 'moved') return count(parts.length, `${kind} file`);
  const definitions = countMoved(parts.map(({ classified }) => classified));
  return definitions > 0
    ? `${count(definitions, 'definition')} moved unchanged`
    : `${files} moved, or follow a move`;
}

/** Null with no parts. */
export function mechanicalChapter(parts: readonly MechanicalPart[]): Chapter | null {
  const sorted = parts.toSorted((a, b) => KINDS.indexOf(kindOf(a)) - KINDS.indexOf(kindOf(b)));
  const phrases = [...Map.groupBy(sorted, kindOf)].map(([kind, alike]) => describeKind(kind, alike));
  if (phrases.length === 0) return null;
  return {
    role: 'mechanical',
    title: capitalised(phrases.join('; ')),
    summary: '',
    isNarrated: false,
    files: sorted.map((part) => chapterFile(part.file, part.hunks, noteOn(part))),
  };
}
