import type { ChangedFile } from '#contract/change.ts';
import type { Layer } from '#contract/finding.ts';
import type { TreeEntry } from '../git/index.ts';

/** What this folder needs of a `Snapshot`. */
export interface FileSource {
  list(): Promise<ReadonlyMap<string, TreeEntry>>;
  read(path: string): Promise<Buffer | null>;
}

export type TouchedFile = Pick<ChangedFile, 'path' | 'oldPath'>;

/** What this folder needs of a `Change`. */
export interface ChangeSource {
  base: FileSource;
  tip: FileSource;
  files: readonly TouchedFile[];
  range: { branch: string };
}

export interface ConfigOptions {
  /** Reads the tip's configuration and conventions, even where the change wrote them. */
  trustConfig?: boolean;
  issue?: string;
  /** A file on disk, which takes the place of the search for requirements. */
  requirementsFile?: string;
  /** Keeps only these rules, by name or id, even disabled ones. An unknown one is an error. */
  rules?: readonly string[];
}

export interface Mode {
  slug: string;
  name: string;
  description: string;
  roleDefinition: string;
  /** A layer that the mode's file leaves out has the built-in instructions. */
  layers: Record<Layer, string>;
}

export interface Rule {
  /** The file's name without its ending. */
  id: string;
  name: string;
  path: string;
  /** An HTML comment that identifies the rule's summary on a pull request. */
  marker: string;
  /** As written: `PROVIDER/ID`, or a bare model id. */
  model: string | null;
  body: string;
  patterns: string[];
  /** The changed files that it applies to. Empty only for a rule that was asked for by name. */
  files: string[];
}

export interface Checklist {
  id: string;
  name: string;
  /** Null for a built-in one. */
  path: string | null;
  /** An id is the checklist's id and the item's position, such as `security-2`. */
  criteria: { id: string; text: string }[];
  /** Empty for one that is turned off. */
  patterns: string[];
  /** The changed files that it applies to. */
  files: string[];
}

export interface ArchitectureDocument {
  path: string;
  kind: 'convention' | 'architecture';
  /** The folder that it governs, with no slash at its end. Empty for the whole repository. */
  folder: string;
  title: string;
  text: string;
}

export interface RequirementsDocument {
  path: string;
  /** Why it applies: given as a file, named for the issue or the branch, always configured, or part of the change. */
  matchedBy: 'file' | 'issue' | 'branch' | 'config' | 'change';
  title: string;
  text: string;
}

export interface ConfiguredCommand {
  name: string;
  command: string;
  /** From the repository's root; empty for the root itself. */
  directory: string;
  timeoutSeconds: number;
}

/** What gates, scanners and coverage need. */
export interface CommandConfig {
  trusted: boolean;
  /** Null means detect them. */
  gates: ConfiguredCommand[] | null;
  /** Null means detect it. */
  setup: string[] | null;
  /** For set-up and detected gates. */
  timeoutSeconds: number;
  scanners: ConfiguredCommand[];
  /** Null means look in the usual places. */
  coverage: string[] | null;
}

/** Everything that the repository says about how to review one change. */
export interface ReviewConfig extends CommandConfig {
  mode: Mode;
  /** By a changed file's path, the `ignore` pattern that leaves it out. */
  ignored: Map<string, string>;
  rules: Rule[];
  checklists: Checklist[];
  /** Conventions first, outermost first. */
  architecture: ArchitectureDocument[];
  requirements: RequirementsDocument[];
  /** Documents that apply, and are too large or not readable text. `notes` says why. */
  unreadDocuments: string[];
  /** For the review's reader, such as which files were read from the base. */
  notes: string[];
}
