import Circle from '@lucide/svelte/icons/circle';
import CircleAlert from '@lucide/svelte/icons/circle-alert';
import CircleCheck from '@lucide/svelte/icons/circle-check';
import CircleDashed from '@lucide/svelte/icons/circle-dashed';
import CircleMinus from '@lucide/svelte/icons/circle-minus';
import CircleX from '@lucide/svelte/icons/circle-x';
import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
import type { Icon } from '../../ui/index.ts';

export interface Look {
  icon: Icon;
  color: string;
}

const MUTED = 'var(--text-muted)';

const LOOKS: [statuses: string[], Look][] = [
  [['pass', 'passed', 'met', 'completed'], { icon: CircleCheck, color: 'var(--success)' }],
  // Ended, which is not yet to say passed.
  [['done', 'read'], { icon: CircleCheck, color: MUTED }],
  [['fail', 'failed', 'missing', 'violated', 'critical'], { icon: CircleX, color: 'var(--danger)' }],
  [['conditional', 'warning', 'warnings', 'partly-met'], { icon: TriangleAlert, color: 'var(--warning)' }],
  [['incomplete', 'setup-failed', 'inconclusive', 'unread'], { icon: CircleAlert, color: 'var(--warning)' }],
  [['not-assessed', 'not-run'], { icon: CircleDashed, color: MUTED }],
  [['waiting'], { icon: Circle, color: MUTED }],
];

/** Any other status, such as the reason for dropping a finding, is one that does not count. */
export function lookOf(status: string): Look {
  return LOOKS.find(([statuses]) => statuses.includes(status))?.[1] ?? { icon: CircleMinus, color: MUTED };
}
