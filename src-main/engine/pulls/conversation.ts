import type { PullRequest } from '#contract/pulls.ts';
import type { GitHub } from './client.ts';
import { readMarker, type Marker } from './markers.ts';
import { People, viewerOf } from './people.ts';
import { readThreads, remarkOf, type Remark, type Thread } from './threads.ts';

/** `marker` is null unless its author's word counts. */
export type Note = Remark & { marker: Marker<'summary'> | null };
type Review = Remark & { state: string; marker: Marker<'review'> | null };

/** All that has been said on a pull request, oldest first. */
export interface Conversation {
  people: People;
  threads: Thread[];
  /** Comments on the pull request as a whole. */
  notes: Note[];
  reviews: Review[];
}

export async function readConversation(github: GitHub, { number }: PullRequest): Promise<Conversation> {
  const { api, at } = github;
  const people = new People(github, await viewerOf(github));
  const [threads, notes, reviews] = await Promise.all([
    readThreads(github, number, people),
    api.paginate(api.rest.issues.listComments, { ...at, issue_number: number, per_page: 100 }),
    api.paginate(api.rest.pulls.listReviews, { ...at, pull_number: number, per_page: 100 }),
  ]);
  const marked = async <Of extends 'summary' | 'review'>(
    remark: Remark,
    kind: Of,
  ): Promise<Remark & { marker: Marker<Of> | null }> => {
    const marker = readMarker(remark.body, kind);
    return { ...remark, marker: marker && (await people.mayMark(remark)) ? marker : null };
  };
  return {
    people,
    threads,
    notes: await Promise.all(notes.map((note) => marked(remarkOf(note), 'summary'))),
    reviews: await Promise.all(
      reviews.map(async (review) => ({ ...(await marked(remarkOf(review), 'review')), state: review.state })),
    ),
  };
}

/** By name, what the last run to write each summary left in it, whoever posted that run. */
export function latestSummaries({ notes }: Conversation): Map<string, Marker<'summary'>> {
  const writtenAt = ({ log }: Marker<'summary'>): number => Date.parse(log[0]?.at ?? '') || 0;
  const markers = notes.flatMap(({ marker }) => marker ?? []).sort((a, b) => writtenAt(a) - writtenAt(b));
  return new Map(markers.map((marker) => [marker.name, marker]));
}
