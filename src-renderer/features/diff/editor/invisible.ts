import { Decoration, WidgetType } from '@codemirror/view';
import { codePointName, invisibleKind, type InvisibleKind } from '#contract/invisible.ts';

const SHORT_NAMES: Record<string, string> = { '\f': 'FF', '\r': 'CR', '\x1b': 'ESC' };

const EFFECTS: Record<InvisibleKind, string> = {
  bidirectional: 'changes the order in which the text around it is drawn',
  invisible: 'is invisible',
  space: 'looks like a plain space, and is not one',
};

const titleOf = (char: string): string => `${codePointName(char)} ${EFFECTS[invisibleKind(char)]}`;

class InvisibleWidget extends WidgetType {
  readonly #char: string;

  constructor(char: string) {
    super();
    this.#char = char;
  }

  override eq(other: InvisibleWidget): boolean {
    return other.#char === this.#char;
  }

  override ignoreEvent(): boolean {
    return false;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement('span'), {
      className: 'diff-invisible',
      textContent: SHORT_NAMES[this.#char] ?? codePointName(this.#char),
      title: titleOf(this.#char),
    });
  }
}

/** A space keeps its width. Anything else is replaced by its name, so that it cannot reorder the line. */
export function invisibleMarker(char: string): Decoration {
  return invisibleKind(char) === 'space'
    ? Decoration.mark({ class: 'diff-odd-space', attributes: { title: titleOf(char) } })
    : Decoration.replace({ widget: new InvisibleWidget(char) });
}
