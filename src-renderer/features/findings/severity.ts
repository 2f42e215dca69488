import CircleQuestionMark from '@lucide/svelte/icons/circle-question-mark';
import Lightbulb from '@lucide/svelte/icons/lightbulb';
import OctagonX from '@lucide/svelte/icons/octagon-x';
import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
import type { Severity } from '#contract/finding.ts';
import type { Icon } from '../../ui/index.ts';

/** Each has a shape and a word, so that it can be told apart without colour. */
export const SEVERITY_LOOKS: Record<Severity, { word: string; icon: Icon; color: string }> = {
  critical: { word: 'Critical', icon: OctagonX, color: 'var(--danger)' },
  warning: { word: 'Warning', icon: TriangleAlert, color: 'var(--warning)' },
  suggestion: { word: 'Suggestion', icon: Lightbulb, color: 'var(--accent)' },
  question: { word: 'Question', icon: CircleQuestionMark, color: 'var(--text-muted)' },
};
