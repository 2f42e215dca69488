import type { OpenMode } from '#contract/repo.ts';

/** `choice` is what the reviewer picks, `state` names the result, and `effect` says what happens to the clone. */
export const OPEN_MODES: Record<OpenMode, { choice: string; state: string; effect: string }> = {
  readOnly: {
    choice: 'Leave my files alone',
    state: 'Checkout untouched',
    effect: 'Your branch and files stay as they are. You can still comment, chat and run checks.',
  },
  reviewMode: {
    choice: 'Check out the change',
    state: 'Checked out',
    effect: 'Detaches HEAD and stages the change, so your editor sees it. Exiting puts everything back.',
  },
};
