import { untrack } from 'svelte';
import type { Session } from './session.svelte.ts';

/**
 * Keeps the window in step with a checkout, or with review mode, that was changed in a terminal. While `isBusy`,
 * what is on screen is left alone. Call it while the window is being set up.
 */
export function followCheckout(session: Session, isBusy: () => boolean): void {
  const { disk } = session;
  disk.follow(() => session.workspace?.repo.root);

  $effect(() => {
    // An answer that arrives as the window changes what it shows is dropped, so that asks again too.
    if (!session.workspace || session.dialog || session.exiting) return;
    // A failure here is the repository's, and whatever is done next in it explains that.
    if (disk.changes > 0) untrack(() => void session.readReviewMode().catch(() => undefined));
  });

  let listed: { workspace: unknown; head: string | null | undefined } | undefined;
  $effect(() => {
    const [{ workspace }, { head }] = [session, disk];
    if (!listed || listed.workspace !== workspace || listed.head === undefined) listed = { workspace, head };
    else if (listed.head !== head && !workspace?.whole && !session.dialog && !isBusy())
      session.showCheckout();
  });
}
