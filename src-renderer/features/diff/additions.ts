import type { Extension } from '@codemirror/state';
import type { Component, Snippet } from 'svelte';
import type { Side } from '#contract/change.ts';
import type { MenuEntry } from '../../ui/index.ts';

/** A component with the props that it is to get. */
export interface Rendered {
  component: Component<Record<string, unknown>>;
  props: Record<string, unknown>;
}

export function rendered<Props extends object>(component: Component<Props>, props: Props): Rendered {
  return { component, props } as unknown as Rendered;
}

/**
 * A card under some lines of a file, with a mark in the gutter. It keeps its state for as long as its id
 * stays, also while it is scrolled out of view.
 */
export interface Annotation {
  id: string;
  /** The tip's path, for a renamed file too. */
  path: string;
  side: Side;
  /** Null for the whole file: the card then goes above it. */
  line: number | null;
  endLine: number | null;
  /** A CSS colour for the bar beside the lines. */
  tone: string;
  mark: Rendered;
  card: Rendered;
}

/** What other features add to the editor. */
export interface EditorAdditions {
  /** For every file. */
  annotations?: readonly Annotation[];
  /** For each CodeMirror editor of a file. `pointAt` gives the side and line of a position in one. */
  extensions?: (path: string) => Extension;
  /** The first entries of the code's context menu. */
  menu?: readonly MenuEntry[];
  /** At the end of a file's header. It gets the path and, where only some are shown, the indexes of the hunks. */
  actions?: Snippet<[path: string, hunks?: number[] | undefined]>;
}
