import type { Notice } from '#contract/notify.ts';
import { desktop } from './host.ts';
import { settings } from './settings.svelte.ts';

/** The desktop's main process shows its own. A browser has to be given leave first, in Settings. */
export function notifyInBrowser({ title, body }: Notice, tag: string, onclick?: () => unknown): void {
  const isAllowed = !desktop && 'Notification' in window && Notification.permission === 'granted';
  if (!isAllowed || !settings.current.systemNotifications || document.hasFocus()) return;
  const notification = new Notification(title, { body, tag });
  notification.addEventListener('click', () => {
    window.focus();
    notification.close();
    onclick?.();
  });
}
