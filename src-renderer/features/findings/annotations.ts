import type { DismissedFinding, Finding } from '#contract/finding.ts';
import { rendered, type Annotation } from '../diff/index.ts';
import FindingInDiff from './FindingInDiff.svelte';
import { SEVERITY_LOOKS } from './severity.ts';
import SeverityIcon from './SeverityIcon.svelte';

export function findingAnnotation(finding: Finding | DismissedFinding): Annotation {
  const { id, path, side, line, endLine, severity } = finding;
  return {
    id: `finding:${id}`,
    path,
    side,
    line,
    endLine,
    tone: 'reason' in finding ? 'var(--text-muted)' : SEVERITY_LOOKS[severity].color,
    mark: rendered(SeverityIcon, { severity, size: 12 }),
    card: rendered(FindingInDiff, { finding }),
  };
}
