import { AssayError } from '#contract/errors.ts';
import type { Chapter } from '#contract/overview.ts';
import { printable } from '#contract/printable.ts';
import { count } from '#contract/wording.ts';
import { chapterFile } from '../chapter-file.ts';
import type { Answer, ListedFile } from './prompt.ts';

const LONGEST_TITLE = 120;
const LONGEST_SUMMARY = 1200;
/** With less of the change placed than this, the chapters would be more the mending's than the model's. */
const LEAST_PLACED_SHARE = 0.5;

/** A hunk, or a file that has none. `claims` are the indexes of the chapters that name it. */
interface Slot {
  listed: ListedFile;
  hunk: number | undefined;
  claims: { byHunk: number[]; byFile: number[] };
}

export function shorten(text: string, longest = LONGEST_SUMMARY): string {
  const line = printable(text.replace(/\s+/g, ' ').trim());
  return line.length > longest ? `${line.slice(0, longest - 1).toWellFormed()}…` : line;
}

function slotsOf(listed: ListedFile): Slot[] {
  const hunks = listed.hunks.length > 0 ? listed.hunks : [undefined];
  return hunks.map((hunk) => ({ listed, hunk, claims: { byHunk: [], byFile: [] } }));
}

/** Naming a hunk outranks naming its file, which then means the rest of the file. */
const claimsOn = ({ claims: { byHunk, byFile } }: Slot): number[] => [
  ...new Set(byHunk.length > 0 ? byHunk : byFile),
];

/**
 * Turns a model's answer into chapters that hold each hunk of `files` exactly once. An unknown id is dropped, and a
 * hunk that is named twice stays where it came first. One that is left out joins the rest of its file, or else a
 * last chapter that says so. Throws where too little was placed.
 */
export function placeHunks(
  answer: Answer,
  files: readonly ListedFile[],
): { chapters: Chapter[]; mendedHunks: number } {
  const slotsById = new Map(files.map((listed) => [listed.id, slotsOf(listed)]));
  const written = answer.chapters.filter(({ title }) => title.trim() !== '');
  const namedIn = written.map(({ parts }, chapter) =>
    parts.map((part) => {
      const [, id = '', number] = /^(F\d+)(?:\.(\d+))?$/.exec(part.trim().toUpperCase()) ?? [];
      for (const { hunk, claims } of slotsById.get(id) ?? []) {
        if (number === undefined) claims.byFile.push(chapter);
        else if (hunk === Number(number) - 1) claims.byHunk.push(chapter);
      }
      return id;
    }),
  );

  const slots = [...slotsById.values()].flat();
  const placed = slots.filter((slot) => claimsOn(slot).length > 0).length;
  if (placed < slots.length * LEAST_PLACED_SHARE) {
    throw new AssayError(
      'NARRATION_REFUSED',
      `The model placed only ${placed} of ${count(slots.length, 'hunk')} in a chapter, so its answer was not used.`,
      { hint: 'Try again, or choose another model in Settings.' },
    );
  }

  const unplaced = written.length;
  const byChapter = new Map(
    [...slotsById].map(([id, own]) => {
      const fallback = own.flatMap(claimsOn)[0] ?? unplaced;
      return [id, Map.groupBy(own, (slot) => claimsOn(slot)[0] ?? fallback)];
    }),
  );
  const filesOf = (chapter: number, ids: Iterable<string>): Chapter['files'] =>
    [...new Set(ids)].flatMap((id) => {
      const own = byChapter.get(id)?.get(chapter) ?? [];
      const listed = own[0]?.listed;
      const hunks = own.flatMap(({ hunk }) => hunk ?? []);
      if (!listed) return [];
      const { file, note, movedLines } = listed;
      // The note and the moved lines are those of all that was listed of the file.
      return hunks.length === listed.hunks.length
        ? { ...chapterFile(file, hunks, note), ...(movedLines > 0 && { movedLines }) }
        : chapterFile(file, hunks, '');
    });

  const chapters: Chapter[] = [
    ...written.map(({ role, title, summary }, chapter) => ({
      role,
      title: shorten(title, LONGEST_TITLE),
      summary: shorten(summary),
      isNarrated: true,
      files: filesOf(chapter, namedIn[chapter] ?? []),
    })),
    {
      role: 'separate',
      title: 'Left out by the model',
      summary: '',
      isNarrated: false,
      files: filesOf(unplaced, slotsById.keys()),
    },
  ];
  return {
    chapters: chapters.filter((chapter) => chapter.files.length > 0),
    mendedHunks: slots.filter((slot) => claimsOn(slot).length !== 1).length,
  };
}
