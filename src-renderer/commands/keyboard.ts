import { matchKeybindingPress, parseKeybinding } from 'tinykeys';
import { COMMAND_IDS, commands } from './registry.svelte.ts';

const TEXT_FIELD = [
  'input:not([type=checkbox], [type=radio], [type=button])',
  'textarea',
  'select',
  '[contenteditable=true]:not([aria-readonly=true])',
].join();

/** A dialog or a menu has the keyboard to itself. */
export function isOverlayOpen(): boolean {
  return document.querySelector('[role=dialog], [role=menu]') !== null;
}

function isTyping({ target, ctrlKey, metaKey, key }: KeyboardEvent): boolean {
  return (
    target instanceof Element && target.matches(TEXT_FIELD) && !ctrlKey && !metaKey && !/^F\d+$/.test(key)
  );
}

/** Escape in a field that has no other use for it. Single-letter keys then work again. */
function leaveField(field: HTMLElement): void {
  field.blur();
  void commands.run('pane.code');
}

/** A component keeps a key for itself by preventing its default. */
export function runCommandFor(event: KeyboardEvent): void {
  // A browser's autofill sends key events that have no key.
  if (!event.key || event.defaultPrevented || event.isComposing || isOverlayOpen()) return;
  if (isTyping(event)) {
    if (event.key === 'Escape' && event.target instanceof HTMLElement) leaveField(event.target);
    return;
  }
  const isPressed = (binding: string): boolean =>
    parseKeybinding(binding).every((press) => matchKeybindingPress(event, press));
  const id = COMMAND_IDS.find((id) => commands.keysOf(id).some(isPressed) && commands.isEnabled(id));
  if (!id) return;
  event.preventDefault();
  void commands.run(id);
}
