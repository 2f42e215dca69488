import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const PARENT_VARIABLE = 'TEST_TEMP_PARENT';

/** A runner's global set-up: one parent folder for the whole run, removed at its end. */
export default function setUpTempParent() {
  const parent = mkdtempSync(join(tmpdir(), 'assay-tests-'));
  process.env[PARENT_VARIABLE] = parent;
  // Without it, every process that a test starts strips the types from the source and compiles it again.
  process.env.NODE_COMPILE_CACHE ??= resolve('node_modules/.cache/compiled-for-tests');
  return () => rmSync(parent, { recursive: true, force: true, maxRetries: 3 });
}

export function tempDir(name = 'dir') {
  return realpathSync.native(mkdtempSync(join(process.env[PARENT_VARIABLE] ?? tmpdir(), `${name}-`)));
}
