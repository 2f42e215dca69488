import { confirm } from '../../ui/index.ts';
import type { Chat } from '../chat/index.ts';
import type { Runs } from '../review/index.ts';
import { News, setNews } from './news/news.svelte.ts';
import { Parts, setParts } from './parts/parts.svelte.ts';
import { HunkGutter, setHunkGutter } from './hunk-gutter.svelte.ts';
import { setViewedMarks, ViewedMarks } from './marks.svelte.ts';
import { useRestCommands } from './rest.ts';

/** Hands this feature's state down through context. Call it while the workspace's view is being set up. */
export function setUpViewed(chat: Chat, runs: Runs): HunkGutter {
  // A run belongs to the view that started it, and another part or tip gets a new view.
  const mayLeave = async (): Promise<boolean> =>
    !runs.live ||
    confirm({
      title: 'Stop the full review?',
      message: 'It is still reading what is shown now. If you run it again, its answers so far are reused.',
      action: 'Stop and go on',
    });

  const marks = setViewedMarks(new ViewedMarks());
  setParts(new Parts(marks, mayLeave));
  setNews(new News(mayLeave));
  useRestCommands(marks, chat, runs);
  return setHunkGutter(new HunkGutter(marks));
}
