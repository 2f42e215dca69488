import { posix } from 'node:path';
import type { PlannedCommand } from '#contract/gates.ts';
import { listSome } from '#contract/wording.ts';
import type { Change, Snapshot } from '../change/index.ts';
import type { CommandConfig, ConfiguredCommand } from '../config/index.ts';
import { detectProjects, projectsIn, type FoundProject } from './detect/index.ts';
import type { ProjectGate } from './detect/project.ts';
import { quoted } from './process/shell.ts';

export interface Gate extends ConfiguredCommand {
  source: 'detected' | 'configured';
  probe?: string;
  /** The only set-up that it needs. Left out, it needs all of them. */
  language?: string;
  /** The parts of `command` that the change removed or rewrote. */
  restored: string[];
  /** What runs on the base. Null where the base has no such gate. */
  onBase: Pick<ProjectGate, 'command' | 'probe'> | null;
}

export interface SetupStep {
  command: string;
  directory: string;
  /** Left out for a configured step, which every command needs. */
  language?: string;
  installedAt?: string[];
}

export interface Plan {
  gates: Gate[];
  setup: Record<'base' | 'tip', SetupStep[]>;
  notes: string[];
}

interface Detected extends ProjectGate {
  project: FoundProject;
}

async function detectGatesByKey(snapshot: Snapshot): Promise<Map<string, Detected>> {
  const projects = await detectProjects(snapshot);
  return new Map(
    projects.flatMap((project) =>
      project.gates.map((gate) => [`${project.id}:${gate.kind}`, { ...gate, project }]),
    ),
  );
}

/** The base's commands that the tip removed or rewrote, except those of a deleted workspace member. */
function findDroppedCommands(
  base: Detected,
  tip: Detected | undefined,
  tipFiles: ReadonlyMap<string, unknown>,
): string[] {
  if (!base.scripts) return base.command === tip?.command ? [] : [base.command];
  return base.scripts
    .filter(({ folder, text }) => !tip?.scripts?.some((kept) => kept.folder === folder && kept.text === text))
    .filter(
      ({ folder }) =>
        folder === '' || tipFiles.has(posix.join(base.project.directory, folder, 'package.json')),
    )
    .map(({ folder, text }) =>
      folder === '' ? `(${text})` : `(cd ${quoted(folder)} && npm exec -c ${quoted(text)})`,
    );
}

function nameFor({ kind, project }: Detected, taken: Gate[]): string {
  const folder = project.directory.replace(/\W+/g, '_');
  const plain = folder === '' ? kind : `${folder}-${kind}`;
  return taken.some(({ name }) => name === plain) ? `${project.language}-${plain}` : plain;
}

/** A branch can add a gate. Unless it is trusted, it cannot drop or rewrite one: the base's runs as well. */
async function detectedGates(
  { base, tip }: Pick<Change, 'base' | 'tip'>,
  { trusted, timeoutSeconds }: Pick<CommandConfig, 'trusted' | 'timeoutSeconds'>,
): Promise<Gate[]> {
  const [before, after, tipFiles] = await Promise.all([
    detectGatesByKey(base),
    detectGatesByKey(tip),
    tip.list(),
  ]);
  const gates: Gate[] = [];
  for (const [key, gate] of new Map([...(trusted ? [] : before), ...after])) {
    const [was = null, is] = [before.get(key), after.get(key)];
    const restored = was && !trusted ? findDroppedCommands(was, is, tipFiles) : [];
    const command = [...restored, ...(is ? [is.command] : [])].join(' && ');
    if (command === '') continue;
    const { directory, language } = gate.project;
    const found = { name: nameFor(gate, gates), command, directory, timeoutSeconds, language };
    gates.push({ ...found, source: 'detected', probe: gate.probe, restored, onBase: was });
  }
  return gates;
}

/** A configured command that was also detected, such as `npm test`, keeps the detected gate's probe and base scripts. */
function configuredGate(gate: ConfiguredCommand, detected: Gate[]): Gate {
  const plain = (command = ''): string => command.replace(/^(npm|pnpm|yarn) run /, '$1 ');
  const sameCommand = detected.find(
    ({ onBase, directory }) => directory === gate.directory && plain(onBase?.command) === plain(gate.command),
  );
  const restored = sameCommand?.restored.filter((command) => command !== gate.command) ?? [];
  const probe = sameCommand?.onBase?.probe;
  const command = [...restored, gate.command].join(' && ');
  return {
    ...gate,
    command,
    source: 'configured',
    probe,
    language: sameCommand?.language,
    restored,
    onBase: { ...gate, probe },
  };
}

async function planSetup(snapshot: Snapshot, config: CommandConfig, gates: Gate[]): Promise<SetupStep[]> {
  if (config.setup) return config.setup.map((command) => ({ command, directory: '' }));
  const folders = new Set(['', ...[...gates, ...config.scanners].map(({ directory }) => directory)]);
  const projects = (await Promise.all([...folders].map((folder) => projectsIn(snapshot, folder)))).flat();
  const served = new Set(
    projects.flatMap(({ language, members = [] }) => members.map((folder) => `${language}:${folder}`)),
  );
  return projects
    .filter(({ id }) => !served.has(id))
    .flatMap(({ language, directory, setup, installedAt }) =>
      setup.map((command) => ({ command, directory, language, installedAt })),
    );
}

export async function planGates(change: Change, config: CommandConfig): Promise<Plan> {
  const detected = await detectedGates(change, config);
  const gates = config.gates?.map((gate) => configuredGate(gate, detected)) ?? detected;
  const rewritten = gates.filter(({ restored }) => restored.length > 0).map(({ name }) => name);
  const note = `This change removes or rewrites a gate (${listSome(rewritten)}), so the base's command counts too. --trust-config uses only the change's.`;
  const [base, tip] = await Promise.all([
    planSetup(change.base, config, gates),
    planSetup(change.tip, config, gates),
  ]);
  return { gates, setup: { base, tip }, notes: rewritten.length > 0 ? [note] : [] };
}

/** What `runGates` may run, for the reviewer to agree to. Set-up runs only in a temporary checkout. */
export async function plannedCommands(change: Change, config: CommandConfig): Promise<PlannedCommand[]> {
  const { gates, setup } = await planGates(change, config);
  const checks: PlannedCommand[] = [
    ...gates.map(({ name, command }) => ({ kind: 'gate' as const, name, command })),
    ...config.scanners.map(({ name, command }) => ({ kind: 'scanner' as const, name, command })),
  ];
  const steps = setup.tip.map(({ command }) => ({ kind: 'setup' as const, name: 'set-up', command }));
  return checks.length > 0 ? [...steps, ...checks] : [];
}

/** The gates of one snapshot, as a configuration would list them. */
export async function detectGates(snapshot: Snapshot): Promise<Omit<ConfiguredCommand, 'timeoutSeconds'>[]> {
  const gates = await detectedGates({ base: snapshot, tip: snapshot }, { trusted: true, timeoutSeconds: 0 });
  return gates.map(({ name, command, directory }) => ({ name, command, directory }));
}
