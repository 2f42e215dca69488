export type Ecosystem = 'npm' | 'cargo' | 'go' | 'python' | 'ruby' | 'php';

export interface PackageSource {
  /** `download`: a registry, or an archive at an address. `local`: a folder or a file of the project. */
  kind: 'download' | 'git' | 'local';
  /** Empty where the lock file leaves the address to the package manager's settings. */
  urls: string[];
}

export interface LockedPackage {
  name: string;
  /** Empty for a local package that has none. */
  version: string;
  source: PackageSource;
  /** By what was hashed, or how: a file's name, or an algorithm. Only hashes with one key can be compared. */
  hashes: Record<string, string>;
  /** Null where the format does not say. */
  hasInstallScript: boolean | null;
}

export interface Lock {
  packages: LockedPackage[];
  /** What each manifest asked for when the lock was written: ranges by name, by the manifest's relative folder. */
  requested?: Map<string, Record<string, string>>;
  /** Names that an override or another package stands in for, so that no manifest's range applies to them. */
  replaced?: string[];
}

export const LOCAL: PackageSource = { kind: 'local', urls: [] };

/** Leaves out the addresses that are missing or empty. */
export function sourceAt(kind: PackageSource['kind'], ...urls: (string | null | undefined)[]): PackageSource {
  return { kind, urls: urls.flatMap((url) => url || []) };
}

/** As Python compares them: `Flask_Login` is `flask-login`. */
export function normalisePythonName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, '-');
}
