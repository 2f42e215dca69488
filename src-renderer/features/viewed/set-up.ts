import type { Chat } from '../chat/index.ts';
import type { Runs } from '../review/index.ts';
import { News, setNews } from './news/news.svelte.ts';
import { Parts, setParts } from './parts/parts.svelte.ts';
import { HunkGutter, setHunkGutter } from './hunk-gutter.svelte.ts';
import { setViewedMarks, ViewedMarks } from './marks.svelte.ts';
import { useRestCommands } from './rest.ts';

/** Hands this feature's state down through context. Call it while the workspace's view is being set up. */
export function setUpViewed(chat: Chat, runs: Runs): HunkGutter {
  const marks = setViewedMarks(new ViewedMarks());
  setParts(new Parts(marks));
  setNews(new News(marks));
  useRestCommands(marks, chat, runs);
  return setHunkGutter(new HunkGutter(marks));
}
