import type { Finding } from '#contract/finding.ts';
import { canBeMuted, type Mute, type MuteScope, type TriageStep } from '#contract/triage.ts';
import type { Change } from '../../change/index.ts';
import type { Database } from '../../platform/store/index.ts';
import { TriageLog } from '../triage-log.ts';

const subjectOf = ({ rule, path }: MuteScope): string => JSON.stringify([rule, path]);

export function isMutedBy(finding: Finding, { rule, path }: MuteScope): boolean {
  const isFolder = path === '' || path.endsWith('/');
  const isInside = isFolder ? finding.path.startsWith(path) : finding.path === path;
  return isInside && finding.rule === rule && canBeMuted(finding);
}

/** The rules that the reviewer has turned off, on every branch of a change's repository. */
export class Mutes {
  readonly #log: TriageLog;

  constructor(db: Database, change: Change) {
    this.#log = new TriageLog(db, change);
  }

  /** Oldest first. */
  list(): Mute[] {
    return [...this.#log.states<Mute>('mute').values()];
  }

  add({ rule, path }: MuteScope, who: string): TriageStep {
    const mute: Mute = { rule, path, who, at: new Date().toISOString() };
    return this.#log.append('mute', subjectOf(mute), 'mute', mute);
  }

  lift(scope: MuteScope): TriageStep {
    return this.#log.append('mute', subjectOf(scope), 'unmute', null);
  }
}
